import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { forget, note, refreshInbox } from '@agent-sync/core'
import type { SessionBuilder } from '@agent-sync/testkit/sessions'
import { describe, expect, it } from 'vitest'
import { bytesOnDisk } from '../disk-bytes.ts'
import { listen, waysThatShow } from '../ways-out.ts'
import { type Agent, createWorld, HOUR, type World } from '../world.ts'

const workOn = (word: string) => (session: SessionBuilder) =>
  session
    .prompt(`All about ${word}`)
    .edit(`${word}.ts`)
    .run(`make ${word}`, { exitCode: 1, output: word })
    .conclude(word)

async function index(world: World): Promise<void> {
  await world.catchUp()
  refreshInbox(world.sync)
  expect(bytesOnDisk(world)).toContain('zebra')
}

/** Checks the disk at once, and every way out after the files have been rewritten and so read again. */
async function expectForgotten(world: World, sessions: Agent[]): Promise<void> {
  expect(waysThatShow({ disk: bytesOnDisk(world) }, 'zebra')).toEqual({})
  for (const { path } of sessions) {
    const text = readFileSync(path, 'utf8')
    rmSync(path)
    writeFileSync(path, `\n${text}`)
  }
  await world.restart()
  const learnt = await listen(world)({ paths: [], commands: ['make zebra'], sessions })
  expect(waysThatShow({ ...learnt, disk: bytesOnDisk(world) }, 'zebra')).toEqual({})
  expect(learnt.export).toContain('All about kept')
}

describe.each(['codex', 'workbuddy'] as const)('forgetting %s', (program) => {
  it('removes a session with its sub-agents, and its copy in a fork, for good', async () => {
    const world = await createWorld()
    const main = world[program]().does(workOn('zebra'))
    const child = world[program]({ parent: main }).does(workOn('zebra'))
    const fork = world[program]({ forkOf: main }).does(workOn('kept'))
    note(world.sync, main.caller, { text: 'A zebra note' })
    await index(world)

    const { events, scrubbed } = forget(world.sync, world.user, { session: main.sessionId })
    expect([events > 8, scrubbed]).toEqual([true, true])
    main.does(workOn('zebra'))
    const lateChild = world[program]({ parent: main }).does(workOn('zebra'))
    await expectForgotten(world, [main, child, fork, lateChild])
  })

  it('removes all before a date, indexed or not, for good', async () => {
    const world = await createWorld()
    const main = world[program]().does(workOn('zebra'))
    await index(world)
    const unread = world[program]().does(workOn('zebra'))
    world.advance(HOUR)
    const beforeTs = world.now()
    main.does(workOn('kept'))

    forget(world.sync, world.user, { beforeTs })
    await expectForgotten(world, [main, unread])
  })
})

describe('forget', () => {
  it('takes an id, and no title word, program name or single letter', async () => {
    const world = await createWorld()
    const { sessionId } = world.codex().does(workOn('zebra'))
    await world.catchUp()
    for (const session of ['zebra', 'codex', sessionId.slice(0, 1), ''])
      expect(() => forget(world.sync, world.user, { session })).toThrow(/agent-sync sessions/)
  })

  it('does not silence the future when given a later date', async () => {
    const world = await createWorld()
    forget(world.sync, world.user, { beforeTs: world.now() + 24 * HOUR })
    world.codex().does(workOn('kept'))
    expect((await world.call(world.dsh(), 'agent_chat')).text).toContain('kept')
  })

  it('removes the notes of an excluded project, which were only hidden', async () => {
    const world = await createWorld()
    note(world.sync, world.dsh(), { text: 'A zebra note' })
    world.configure({ exclude: ['shop'] })
    await world.catchUp()
    forget(world.sync, world.user, { session: 'session-main' })
    expect(bytesOnDisk(world)).not.toContain('zebra')
  })
})
