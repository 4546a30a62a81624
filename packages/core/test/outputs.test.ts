import { record, search } from '@agent-sync/core'
import { describe, expect, it } from 'vitest'
import { bytesOnDisk } from './disk-bytes.ts'
import { createWorld, type World } from './world.ts'

const output = 'walrus by the door'

type Way = (world: World, command: string, exitCode: number) => unknown

const live =
  (sourceId?: string): Way =>
  (world, command, exitCode) => {
    const call = { kind: 'command', key: 'c', ts: world.now() } as const
    record(world.sync, world.dsh(), [{ ...call, status: 'running', command }], { sourceId })
    record(world.sync, world.dsh(), [{ ...call, status: 'done', exitCode, output }], { sourceId })
  }

describe.each<[string, Way]>([
  [
    'in one batch',
    (world, command, exitCode) => world.codex().does((s) => s.prompt('Go').run(command, { output, exitCode })),
  ],
  [
    'after its call',
    async (world, command, exitCode) => {
      const agent = world.workbuddy().does((session) => session.prompt('Go').start(command))
      await world.catchUp()
      agent.does((session) => session.finish({ output, exitCode }))
    },
  ],
  ['from a hook', live('hook')],
  ['from DSH', live()],
])('an output that comes %s', (_, arrive) => {
  it.each([
    ['cat notes.txt', 0, false],
    ['cd src && sed -n 1,9p a.ts | head; git diff', 0, false],
    ['cat .env && npm test', 0, false],
    ['cat .env missing', 1, false],
    ['cat missing', 1, true],
    ['npm test | tail -5', 0, true],
  ])('of `%s` with exit %i is kept: %s', async (command, exitCode, isKept) => {
    const world = await createWorld()
    await arrive(world, command, exitCode)
    await world.catchUp()
    expect((await search(world.sync, world.user, { query: 'walrus' })).hits).toHaveLength(Number(isKept))
    expect(bytesOnDisk(world).includes('walrus')).toBe(isKept)
  })
})

it('keeps no output of a call that it has not seen', async () => {
  const world = await createWorld()
  record(world.sync, world.dsh(), [{ kind: 'command', key: 'c', ts: world.now(), status: 'done', output }])
  expect(bytesOnDisk(world)).not.toContain('walrus')
})
