import { appendFileSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { SyncError } from '@agent-sync/contract'
import { diagnose, diagnoseFailure, recordFault, recordFiring } from '@agent-sync/core'
import type { Check, DiagnoseOptions } from '@agent-sync/core/internal'
import { expect, it } from 'vitest'
import { createWorld, HOUR, MINUTE, type World } from '../world.ts'

async function examine(world: World, options?: DiagnoseOptions): Promise<Check[]> {
  const { problems } = await world.catchUp()
  const checks = diagnose(world.sync, { problems, ...options })
  expect(checks.filter(({ level, fix }) => level === 'problem' && !fix)).toEqual([])
  return checks
}

const problemsOf = (checks: Check[]) => checks.filter(({ level }) => level === 'problem').map(({ code }) => code)
const find = (checks: Check[], wanted: string) => checks.find(({ code }) => code === wanted)

it('finds nothing wrong with sound sessions, and says where it looked for the others', async () => {
  const world = await createWorld()
  world.codex().does((session) => session.prompt('Fix it').edit('a.js').conclude('Fixed.'))

  const checks = await examine(world)

  expect(problemsOf(checks)).toEqual([])
  expect(checks).toContainEqual(expect.objectContaining({ participant: 'codex', code: 'records', level: 'ok' }))
  expect(checks).toContainEqual(
    expect.objectContaining({ participant: 'workbuddy', message: expect.stringContaining('.workbuddy-ai') }),
  )
})

it('names unknown record types, and a recent session that yields nothing', async () => {
  const world = await createWorld()
  world.codex().does((session) => session.prompt('Fix it').conclude('Fixed.'))
  const { path } = world.codex().does(() => {})
  appendFileSync(
    path,
    `${JSON.stringify({ timestamp: new Date(world.now()), type: 'turn_v9', payload: {} })}\n`.repeat(5),
  )

  const checks = await examine(world)
  expect(find(checks, 'records')!.message).toContain('turn_v9 (5)')
  expect(find(checks, 'silent-session')).toMatchObject({ level: 'problem', message: expect.stringContaining(path) })

  world.advance(8 * 24 * HOUR)
  expect(problemsOf(await examine(world))).toEqual([])
})

it('does not take a private session for one that is not understood', async () => {
  const world = await createWorld()
  const agent = world.codex().does(() => {})
  await world.call(agent.caller, 'sync_mode', { mode: 'off' })
  agent.does((session) => session.prompt('Hush').edit('a.js').conclude('Done.'))

  expect(find(await examine(world), 'silent-session')).toBeUndefined()
})

it('calls hooks dead only when a session began after they were installed', async () => {
  const world = await createWorld()
  world.advance(-MINUTE)
  world.codex().does((session) => session.prompt('Fix it'))
  const since = (codex: number) => examine(world, { hookedSince: { codex } })

  expect(find(await since(world.now() + 1), 'firing')!.level).toBe('note')
  expect(problemsOf(await since(world.now() - HOUR))).toEqual(['firing'])
  recordFiring(world.folder, 'codex')
  expect(find(await since(world.now() - HOUR), 'firing')!.level).toBe('ok')
})

it("shows a hook's fault without its secret, as a problem until a hook runs well", async () => {
  const world = await createWorld()
  recordFault(world.folder, 'codex', 'PreToolUse hook', new Error('no way into https://me:hunter2hunter2@example.com'))
  const fault = find(await examine(world), 'fault')!
  expect(fault).toMatchObject({ level: 'problem', message: expect.stringContaining('PreToolUse hook failed') })
  expect(fault.message).not.toContain('hunter2')

  recordFiring(world.folder, 'codex')
  const later = new Date(Date.now() + 1000)
  utimesSync(join(world.folder, 'health/codex.fired'), later, later)
  expect(find(await examine(world), 'fault')!.level).toBe('note')
})

it('names the cure for a store that will not open', () => {
  const checks = diagnoseFailure(new SyncError('store-damaged', 'Damaged.'), [], { home: '/nowhere', env: {} })
  expect(checks).toMatchObject([{ code: 'store-damaged', fix: expect.stringContaining('--repair') }])
})
