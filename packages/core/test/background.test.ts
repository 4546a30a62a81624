import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { exportEnvelopes, heartbeat, lastHeartbeat, startBackground, status } from '@agent-sync/core'
import type { BackgroundOptions } from '@agent-sync/core/internal'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { textUnder } from './disk-bytes.ts'
import { createWorld, HOUR, MINUTE, type World } from './world.ts'

const FAST = { pollMs: 10, pushMs: 10 }
const eventually = (check: () => void) => vi.waitFor(check, { timeout: 30_000, interval: 10 })
const stored = (world: World) => JSON.stringify([...exportEnvelopes(world.sync, world.user, {})])

function start(world: World, options: Partial<BackgroundOptions> = {}) {
  const seen = { looks: 0, errors: [] as string[] }
  const background = startBackground(world.sync, {
    onChange: () => seen.looks++,
    onError: (where, error) => seen.errors.push(`${where}: ${String(error)}`),
    ...options,
  })
  onTestFinished(() => background.close())
  return seen
}

describe('the background', () => {
  it('reads history, follows appends and new files, and keeps the inbox fresh', async () => {
    const world = await createWorld({ config: FAST })
    world.advance(-48 * HOUR)
    world.workbuddy().does((session) => session.prompt('History').read('README.md'))
    world.advance(48 * HOUR)
    const codex = world.codex().does((session) => session.prompt('Live').read('README.md'))
    const seen = start(world)
    await eventually(() => expect(stored(world)).toMatch(/History.*Live/))

    codex.does((session) => session.edit('appended.ts'))
    world.workbuddy().does((session) => session.prompt('Newcomer').read('README.md'))
    await eventually(() => expect(stored(world)).toMatch(/appended\.ts.*Newcomer/))
    await eventually(() => expect(textUnder(join(world.folder, 'inbox'))).toContain('appended.ts'))
    expect(seen.errors).toEqual([])
  })

  it('is hurried by a change, however long its pause', async () => {
    const world = await createWorld({ config: { pollMs: HOUR } })
    const codex = world.codex().does((session) => session.prompt('Live').read('README.md'))
    const seen = start(world)
    await eventually(() => expect(seen.looks).toBeGreaterThanOrEqual(2))
    await eventually(() => {
      codex.does((session) => session.say('Appended'))
      expect(stored(world)).toContain('Appended')
    })
  })

  it('reads nothing while watch is off, and starts when it is switched on', async () => {
    const world = await createWorld({ config: { ...FAST, watch: false } })
    world.codex().does((session) => session.prompt('Live').read('README.md'))
    const seen = start(world)
    await eventually(() => expect(seen.looks).toBeGreaterThan(3))
    expect(stored(world)).toBe('[]')
    world.configure(FAST)
    await eventually(() => expect(stored(world)).toContain('Live'))
  })

  it('follows for a command that asks, even so', async () => {
    const world = await createWorld({ config: { ...FAST, watch: false } })
    world.codex().does((session) => session.prompt('Live').read('README.md'))
    start(world, { alwaysWatch: true })
    await eventually(() => expect(stored(world)).toContain('Live'))
  })

  it('reports a lasting fault once, and carries on when it is mended', async () => {
    const world = await createWorld({ config: FAST })
    world.writeFile(join(world.folder, 'config.json'), '{')
    const seen = start(world)
    await eventually(() => expect(seen.errors.length).toBe(2))
    world.codex().does((session) => session.prompt('Live').read('README.md'))
    world.configure(FAST)
    await eventually(() => expect(stored(world)).toContain('Live'))
    expect(seen.errors).toEqual([
      expect.stringMatching(/^\w+: .*not valid JSON/),
      expect.stringMatching(/not valid JSON/),
    ])
  })

  it.each([0, 1, 10])('lets its process end when closed after %i looks', async (looks) => {
    const world = await createWorld({ config: { pollMs: 10, pushMs: HOUR } })
    world.codex().does((session) => session.prompt('Live').read('README.md'))
    const script = `
      import { openSync, startBackground } from '@agent-sync/core'
      import { codex } from '@agent-sync/parser-codex'
      const sync = await openSync({ adapters: [codex], machine: ${JSON.stringify(world.machine)} })
      const { promise, resolve } = Promise.withResolvers()
      let left = ${looks}
      const background = startBackground(sync, { onChange: () => --left || resolve(), onError: console.error })
      if (left > 0) await promise
      await background.close()
      sync.close()
      console.log(process.getActiveResourcesInfo().includes('Timeout'))`
    const args = ['--conditions=@agent-sync/source', '--input-type=module', '--eval', script]
    const result = await promisify(execFile)(process.execPath, args, { cwd: import.meta.dirname, timeout: 50_000 })
    expect(result).toEqual({ stdout: 'false\n', stderr: '' })
  })
})

describe('a heartbeat', () => {
  it('is stored once in five minutes by all processes together, and is no session', async () => {
    const world = await createWorld()
    const other = await world.open()
    const startedAt = world.now()
    expect(lastHeartbeat(world.sync, 'dsh')).toBeUndefined()
    for (let minute = 0; minute < 12; minute++) {
      for (const sync of [world.sync, other]) heartbeat(sync, 'dsh')
      world.advance(MINUTE)
    }
    expect([...exportEnvelopes(world.sync, world.user, { all: true })]).toHaveLength(3)
    expect(lastHeartbeat(other, 'dsh')).toBe(startedAt + 10 * MINUTE)
    expect(status(world.sync, world.user, { all: true, limit: 5 }).sessions).toEqual([])
  })
})
