import { type ChildProcess, fork } from 'node:child_process'
import { once } from 'node:events'
import { expect, it } from 'vitest'
import { createWorld, MINUTE } from '../world.ts'

const RACER = new URL('racer.ts', import.meta.url)
const PROGRAMS = ['codex', 'codex', 'codex', 'workbuddy', 'workbuddy', 'dsh', 'dsh', 'claude-code']

async function replyOf(racer: ChildProcess): Promise<unknown> {
  const [reply] = await once(racer, 'message')
  return reply
}

it('lets exactly one of eight processes at a file, 100 times over', { timeout: 120_000 }, async () => {
  const world = await createWorld()
  const racers = PROGRAMS.map((program, index) =>
    fork(RACER, [world.home, world.project, program, `racer-${index}`], {
      execArgv: ['--conditions=@agent-sync/source'],
    }),
  )
  const exits = racers.map((racer) => once(racer, 'exit'))
  const crash = Promise.race(exits).then(() => ['a racer has exited'])
  const replies = () => Promise.race([Promise.all(racers.map(replyOf)), crash])
  try {
    expect(await replies()).toEqual(PROGRAMS.map(() => 'ready'))
    for (let round = 0; round < 100; round++) {
      // The last winner never wrote, so the file is free again after a minute.
      world.advance(2 * MINUTE)
      for (const racer of racers) racer.send(world.now())
      const verdicts = await replies()
      expect(verdicts.map(String).sort(), `round ${round}`).toEqual(['pass', ...Array<string>(7).fill('stop')])
    }
  } finally {
    for (const racer of racers) racer.kill()
    await Promise.all(exits)
  }
})
