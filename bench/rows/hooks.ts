import assert from 'node:assert/strict'
import { availableParallelism } from 'node:os'
import { execa, execaSync } from 'execa'
import { type Bench, type Group, indexedHomes, prints } from '../support/bench.ts'
import type { Home } from '../support/home.ts'
import { assertNoFault, callEvent, editOf, promptEvent } from '../support/hooks.ts'
import { inside, type Job } from '../support/measure.ts'
import { startSession } from '../support/peer.ts'
import type { Figure } from '../support/report.ts'
import { timeJobs } from './commands.ts'

/** More would use up the session's budget for digests. */
const CALLS_PER_SESSION = 24
const CROWD = 30

export const hooks: Group = {
  title: 'A hook with news to catch up on',
  async *figures(bench) {
    for await (const home of indexedHomes(bench, 'small', 'usual', 'year')) {
      yield* timeHooks(bench, home)
      yield await countPassesInCrowd(bench, home)
    }
  },
}

/** Before each run, a peer tests and edits. The hook has to read that to give the right answer. */
function timeHooks(bench: Bench, home: Home): AsyncGenerator<Figure> {
  const peer = startSession(home)
  let own = startSession(home)
  let edited = ''
  let calls = 0

  const hook = (event: (id: string) => string, check: (output: string) => void): Job => ({
    command: [bench.cli, 'hook', 'codex'],
    prepare() {
      if (++calls % CALLS_PER_SESSION === 0) own = startSession(home)
      own.does((steps) => steps.say('Working on it.'))
      edited = peer.works()
      return event(`call_${calls}`)
    },
    check(output) {
      check(output)
      assertNoFault(home)
    },
  })
  const lint = (id: string) => ({ id, tool: 'Bash', command: `npm run lint -- src/${id}` })
  const passes = (output: string) => assert.equal(output, '{}')

  return timeJobs(bench, home, 1.5, {
    'Before an edit, which it stops': hook((id) => callEvent(own, 'PreToolUse', editOf(id, edited)), prints('"deny"')),
    'Before a command, which passes': hook((id) => callEvent(own, 'PreToolUse', lint(id)), passes),
    'After a command': hook((id) => callEvent(own, 'PostToolUse', lint(id)), prints('{')),
    'At a prompt, with a digest': hook(() => promptEvent(own), prints('src/news-')),
    'After a command, with a note': hook((id) => {
      execaSync(bench.cli, ['note', `Mind ${id}`, '--to', own.sessionId], inside(home))
      return callEvent(own, 'PostToolUse', lint(id))
    }, prints('Mind call_')),
  })
}

/** New sessions all reach for one claimed file at once, while every core is kept busy. */
export async function countPassesInCrowd(bench: Bench, home: Home): Promise<Figure> {
  await execa(bench.cli, ['claim', 'claimed.ts'], inside(home))
  const spin = () => execa('node', ['-e', 'for (;;);'], { reject: false, timeout: 120_000 })
  const spinners = Array.from({ length: availableParallelism() }, spin)
  const isStopped = async () => {
    const input = callEvent(startSession(home), 'PreToolUse', editOf('call_1', 'claimed.ts'))
    return (await execa(bench.cli, ['hook', 'codex'], { ...inside(home), input })).stdout.includes('"deny"')
  }
  const stops: boolean[] = []
  try {
    for (let run = 0; run < bench.runs; run++)
      stops.push(...(await Promise.all(Array.from({ length: CROWD }, isStopped))))
  } finally {
    for (const spinner of spinners) spinner.kill()
  }
  const passed = { value: stops.filter((stop) => !stop).length, unit: `of ${stops.length} pass`, target: 0 }
  return { work: `${CROWD} hooks at once under a claim, all cores busy`, corpus: home.name, quantities: [passed] }
}
