// What an agent does in a session: turns of reading, searching, editing and testing.
import type { SessionBuilder } from '@agent-sync/testkit/sessions'
import type { Random } from './random.ts'
import type { Writer } from './text.ts'

export interface Habits {
  /** The mean size of what a call returns. */
  outputBytes: number
  /** The mean size of a prompt, a remark or a thought. */
  proseBytes: number
  callsPerTurn: number
  /** The share of calls that reasoning comes before. */
  thinking: number
  /** The share of builds and test runs that fail. */
  failures: number
}

/** Hosts cut what a call returns. */
const MAX_OUTPUT_BYTES = 60_000

export function createWork(session: SessionBuilder, habits: Habits, random: Random, write: Writer) {
  const outputBytes = () => Math.min(random.size(habits.outputBytes), MAX_OUTPUT_BYTES)
  const prose = (times = 1) => write.prose(random.size(habits.proseBytes * times))

  const read = () => session.read(write.path(), write.code(outputBytes()))

  function search(): void {
    const command = random.pick([
      `rg -n "${write.name()}|${write.name()}" src packages`,
      `git diff --stat && git diff -- ${write.path()}`,
      `sed -n '${1 + random.below(200)},420p' ${write.path()}`,
      `grep -rn ${write.name()} --include='*.ts' . | head -200`,
    ])
    session.run(command, {
      output: command.includes(' -n "') ? write.matches(outputBytes()) : write.code(outputBytes()),
    })
  }

  function edit(): void {
    const [before, after] = [write.code(random.size(habits.proseBytes)), write.code(random.size(2 * habits.proseBytes))]
    session.edit(write.path(), { before, after, fails: random.chance(0.05) })
  }

  function test(): void {
    const command = random.pick([
      `pnpm vitest run ${write.path()} -t ${write.name()}`,
      'npx tsc --noEmit -p . 2>&1 | tail -n 400',
      'CI=1 npm run build && npm test',
      `node --input-type=module <<'EOF'\n${write.code(random.size(2 * habits.proseBytes))}\nEOF`,
    ])
    const fails = random.chance(habits.failures)
    const output = fails ? write.failingLog(outputBytes()) : write.passingLog(outputBytes())
    session.run(command, { exitCode: fails ? 1 : 0, output, durationMs: 100 + random.size(4000) })
  }

  function plan(): void {
    const steps = (['completed', 'in_progress', 'pending'] as const).map((status) => [write.prose(1), status] as const)
    session.plan(steps)
  }

  const calls = [read, read, read, search, search, search, edit, edit, test, test]

  return function turn(): void {
    session.prompt(prose())
    if (random.chance(0.2)) plan()
    for (let left = 1 + random.below(2 * habits.callsPerTurn - 1); left > 0; left--) {
      if (random.chance(habits.thinking)) session.think(prose())
      if (random.chance(0.25)) session.say(prose(0.5))
      random.pick(calls)()
    }
    session.conclude(prose(4))
  }
}
