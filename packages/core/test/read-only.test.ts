import { chmodSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { heartbeat, refreshInbox } from '@agent-sync/core'
import { describe, expect, it, onTestFinished } from 'vitest'
import { bytesOnDisk } from './disk-bytes.ts'
import { createWorld, type World } from './world.ts'

/** Root and Windows write whatever the mode says. */
const MODES_BIND = (process.getuid?.() ?? 0) !== 0

async function indexedWorld(): Promise<World> {
  const world = await createWorld()
  world.codex().does((session) => session.prompt('Fix the cart').edit('cart.ts'))
  await world.catchUp()
  world.close(world.sync)
  return world
}

async function expectAnswersOnly(world: World): Promise<void> {
  const before = bytesOnDisk(world)
  const reading = [
    ['agent_watch'],
    ['agent_target'],
    ['agent_chat'],
    ['agent_handoff'],
    ['agent_write', { action: 'check', paths: ['cart.ts'] }],
  ] as const
  for (const [name, args] of reading)
    expect((await world.call(world.dsh(), name, args)).text, name).toMatch(/cart[^]*may be behind/)

  const writing = [
    ['agent_target', { session: 'codex' }],
    ['agent_handoff', { takeOver: true }],
    ['agent_write', { action: 'note', text: 'Hello' }],
    ['agent_write', { action: 'claim', paths: ['src'] }],
    ['sync_mode', { mode: 'off' }],
  ] as const
  for (const [name, args] of writing)
    expect((await world.call(world.dsh(), name, args)).data, name).toMatchObject({ error: { code: 'store-read-only' } })
  expect((await world.call(world.dsh(), 'sync_mode')).data).toMatchObject({ mode: 'both' })
  refreshInbox(world.sync)
  heartbeat(world.sync, 'dsh')
  expect(bytesOnDisk(world) === before).toBe(true)
}

describe('a data folder that cannot be written', () => {
  it('still answers, says that it may be behind, and refuses changes', async () => {
    const world = await indexedWorld()
    await world.restart({ readOnly: true })
    await expectAnswersOnly(world)
  })

  it.runIf(MODES_BIND)('is noticed from its permissions', async () => {
    const world = await indexedWorld()
    for (const name of readdirSync(world.folder)) chmodSync(join(world.folder, name), 0o400)
    chmodSync(world.folder, 0o500)
    onTestFinished(() => chmodSync(world.folder, 0o700))
    await world.restart()
    await expectAnswersOnly(world)
  })

  it('answers from the session files when it cannot even be created', async () => {
    const world = await indexedWorld()
    await world.restart({ host: { baseDir: join(world.writeFile('file', ''), 'data') } })
    expect((await world.call(world.dsh(), 'agent_chat')).text).toContain('Fix the cart')
    const { text } = await world.call(world.dsh(), 'agent_write', { action: 'note', text: 'Hello' })
    expect(text).toMatch(/Cannot write.*AGENT_SYNC_HOME/)
  })

  it('answers nothing rather than show a project that has since been excluded', async () => {
    const world = await indexedWorld()
    world.configure({ exclude: ['shop'] })
    await expect(world.open({ readOnly: true })).rejects.toThrow(/"exclude".*agent-sync index/)
  })
})
