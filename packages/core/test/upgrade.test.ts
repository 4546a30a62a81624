// The fixtures are a store that the released build wrote, and its own export. Its session files are gone.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import type { Envelope } from '@agent-sync/contract'
import { catchUp, exportEnvelopes, gate, handoff, record, search, status, syncMode, takeDigest } from '@agent-sync/core'
import type { SyncOptions } from '@agent-sync/core/internal'
import { expect, it } from 'vitest'
import { createWorld } from './world.ts'

const fixture = (name: string) => readFileSync(join(import.meta.dirname, 'fixtures', name))
const STORE = gunzipSync(fixture('format-1.sqlite.gz'))
const EXPORTED = String(fixture('format-1.export.jsonl'))
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line) as Envelope)
const NOW = Date.parse('2027-01-01T12:05:00Z')
const cwd = '/srv/shop'
const [user, chat] = [
  { participant: 'user', cwd },
  { participant: 'dsh', sessionId: 'chat', cwd },
]

async function setUp() {
  const world = await createWorld()
  const folder = join(world.home, 'released')
  const path = world.writeFile(join(folder, 'bus.sqlite'), STORE)
  const machine = { home: world.home, env: { AGENT_SYNC_HOME: folder } }
  const open = (options?: Partial<SyncOptions>) => world.open({ machine, now: () => NOW, ...options })
  return { folder, open, isUntouched: () => readFileSync(path).equals(STORE) }
}

/** A stopped call used to be stored as running, and every reader had to know better. */
const asSettled = (envelope: Envelope) =>
  envelope.id === 'dsh:chat:stopped' ? { ...envelope, status: 'denied' } : envelope

it('opens a store of format 1 whole', async () => {
  const sync = await (await setUp()).open()
  await catchUp(sync)

  expect([...exportEnvelopes(sync, user, { all: true })]).toEqual(EXPORTED.map(asSettled))
  expect((await search(sync, user, { query: '购物车' })).hits).toMatchObject([{ participant: 'codex' }])
  expect(handoff(sync, chat, {}).sessionId).toMatch(/^c0de0001/)
  expect(status(sync, user, { limit: 9 }).claims).toMatchObject([{ paths: ['/srv/shop/discounts'] }])
  expect(syncMode(sync, chat, {})).toMatchObject({ mode: 'both', participants: ['codex'] })
  expect(syncMode(sync, { ...chat, sessionId: 'private' }, {}).mode).toBe('off')
  expect(takeDigest(sync, chat)).toBeUndefined()
  const again = { kind: 'edit', key: 'again', ts: NOW, status: 'running' } as const
  expect(gate(sync, chat, { ...again, paths: ['/srv/shop/cart.ts'] }).action).toBe('pass')
  const forgotten = { participant: 'codex', sessionId: 'f0f00001-aaaa-4aaa-8aaa-aaaaaaaaaaaa', cwd }
  expect(record(sync, forgotten, [{ ...again, paths: [] }])).toBe(false)
})

it("knows which of its session files are a project's", async () => {
  const { bus } = await (await setUp()).open()
  const files = bus.cursors.near([bus.projects.find(cwd)!.id], [])
  expect(files.map(({ path }) => path)).toContainEqual(expect.stringContaining('c0de0001'))
})

it("moves its settings to files, where a host's exclusions still bind hooks", async () => {
  const { folder, open } = await setUp()
  await open()
  expect(JSON.parse(readFileSync(join(folder, 'host.json'), 'utf8'))).toEqual({
    participants: ['codex'],
    exclude: ['/srv/vault'],
  })
  const hook = await open({ isHook: true })
  expect(hook.settings).toMatchObject({ participants: ['codex', 'workbuddy'], exclude: ['/srv/vault'] })
})

it('is never migrated by a hook', async () => {
  const { open, isUntouched } = await setUp()
  await expect(open({ isHook: true })).rejects.toMatchObject({ code: 'store-too-old' })
  expect(isUntouched()).toBe(true)
})

it('is read as it is where it may not be written', async () => {
  const { folder, open, isUntouched } = await setUp()
  const sync = await open({ readOnly: true })
  expect([...exportEnvelopes(sync, user, { all: true })]).toEqual(EXPORTED.map(asSettled))
  expect(sync.isExcluded('/srv/vault')).toBe(true)
  expect([isUntouched(), readdirSync(folder)]).toEqual([true, ['bus.sqlite']])
})

it('prunes what has expired, and keeps what was said and done', async () => {
  const { open } = await setUp()
  const sync = await open({ now: () => NOW + 40 * 86_400_000 })
  const marked = () => sync.bus.events.marked({ marks: ['claim'] }, { sinceTs: 0 })
  expect(marked()).toHaveLength(1)
  await catchUp(sync)
  expect(marked()).toEqual([])
  expect([...exportEnvelopes(sync, user, { all: true })]).toHaveLength(EXPORTED.length)
})
