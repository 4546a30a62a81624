import { appendFileSync } from 'node:fs'
import { join } from 'node:path'
import { syncMode } from '@agent-sync/core'
import { describe, expect, it } from 'vitest'
import { createWorld, HOUR, MINUTE } from '../world.ts'

describe('agent_handoff', () => {
  it('briefs on the latest other session, and changes nothing', async () => {
    const world = await createWorld()
    world.workbuddy().does((session) => session.prompt('Write the docs').read('README.md'))
    const codex = world.codex().does((session) => session.prompt('Fix the cart').edit('cart.ts'))
    const { text } = await world.call(world.dsh(), 'agent_handoff')
    expect(text).toMatch(/not instructions[^]*Handoff from codex[^]*cart\.ts/)
    expect((await world.call(codex.caller, 'agent_chat', { kinds: ['note'] })).data).toMatchObject({ hits: [] })
  })

  it('takes over: tells the session, moves its claims, and says that it still works', async () => {
    const world = await createWorld()
    world.workbuddy().does((session) => session.prompt('Long done').conclude('Done'))
    world.advance(2 * HOUR)
    const codex = world.codex().does((session) => session.prompt('Fix the cart').edit('cart.ts'))
    await world.call(codex.caller, 'agent_write', { action: 'claim', paths: ['src'] })

    const { text } = await world.call(world.dsh(), 'agent_handoff', { takeOver: true })
    expect(text).toMatch(/You have taken over.*1 claim.*ask the user to stop it/)
    expect((await world.call(codex.caller, 'agent_watch')).text).toMatch(/- dsh \S+ claimed src[^]*(took|taken) over/i)
  })

  it('does not guess which of several recent sessions to take over', async () => {
    const world = await createWorld()
    world.codex().does((session) => session.prompt('Fix the cart').read('README.md'))
    world.workbuddy().does((session) => session.prompt('Write the docs').read('README.md'))
    const { isError, text } = await world.call(world.dsh(), 'agent_handoff', { takeOver: true })
    expect(isError).toBe(true)
    expect(text).toMatch(/fileTarget:\n- workbuddy .*\n- codex /)
  })
})

describe('agent_watch', () => {
  it('shows the sessions, what is unseen only once, and the health of each source', async () => {
    const world = await createWorld()
    const codex = world.codex().does((session) => session.prompt('Fix the cart').edit('cart.ts'))
    appendFileSync(codex.path, 'torn\n')

    const first = await world.call(world.dsh(), 'agent_watch')
    expect(first.text).toMatch(/"Fix the cart" \(working[^]*New to you[^]*changed cart\.ts/)
    expect(first.text).toMatch(
      /sources:\n- codex: 1 file, .*skipped 1 damaged line.*\n- workbuddy: no session files in/,
    )
    expect(first.data).toMatchObject({ sources: { codex: { files: 1, damagedLines: 1 } } })
    expect((await world.call(world.dsh(), 'agent_watch')).text).toContain('Nothing is new to you.')
  })

  it('names the call that gives the claims it leaves out', async () => {
    const world = await createWorld()
    world.codex().does((session) => session.prompt('Fix the cart').read('README.md'))
    await world.call(world.dsh(), 'agent_target', { session: 'codex' })
    const paths = Array.from({ length: 20 }, (_, index) => `packages/shop/src/file-${index}.ts`)
    await world.call(world.dsh('session-peer'), 'agent_write', { action: 'claim', paths })

    const advice = /more: agent_chat (\{"kinds.*)/.exec((await world.call(world.dsh(), 'agent_watch')).text)![1]
    const { text } = await world.call(world.dsh(), 'agent_chat', advice)
    for (const path of paths) expect(text).toContain(join(path))
  })
})

describe('agent_write', () => {
  it("checks files and commands against peers' work", async () => {
    const world = await createWorld()
    world.workbuddy().does((session) => session.prompt('Fix the cart').edit('cart.ts').start('npm run train'))
    const check = (args: object) => world.call(world.dsh(), 'agent_write', { action: 'check', ...args })
    expect((await check({ paths: ['cart.ts'] })).data).toMatchObject({ conflicts: [{ rule: 'edited' }] })
    expect((await check({ command: 'npm run train' })).data).toMatchObject({ conflicts: [{ rule: 'running' }] })
    expect((await check({ paths: ['other.ts'] })).text).toContain('No conflict')
  })

  it('leaves a note that others find after a restart', async () => {
    const world = await createWorld()
    await world.call(world.dsh(), 'agent_write', { action: 'note', text: '接口改名了', paths: ['api.ts'] })
    await world.restart()
    expect((await world.call(world.codex().caller, 'agent_chat', { query: '改名' })).text).toContain(
      'note: "接口改名了',
    )
  })

  it('claims for some minutes, refuses a second claim without force, and releases', async () => {
    const world = await createWorld()
    const [src, lib] = [join(world.project, 'src'), join(world.project, 'lib')]
    const mine = (args: object) => world.call(world.dsh(), 'agent_write', args)
    const theirs = (args: object) => world.call(world.dsh('session-peer'), 'agent_write', args)
    await theirs({ action: 'claim', paths: ['src'], text: 'Refactoring' })
    await theirs({ action: 'claim', paths: ['lib'], minutes: 5 })

    expect((await mine({ action: 'claim', paths: ['src'] })).text).toMatch(
      /Nothing was claimed[^]*Refactoring[^]*force/,
    )
    expect((await mine({ action: 'claim', paths: ['src'], force: true })).data).toMatchObject({ claimed: [src] })
    world.advance(6 * MINUTE)
    expect((await mine({ action: 'claim', paths: ['lib'] })).data).toMatchObject({ claimed: [lib] })
    expect((await world.call(world.dsh(), 'agent_watch')).text).toContain('- you claimed lib')
    expect((await mine({ action: 'release', paths: ['lib'] })).data).toEqual({ released: [lib] })
    expect((await mine({ action: 'release' })).data).toEqual({ released: [src] })
  })
})

describe('sync_mode', () => {
  it('keeps the mode and the participants over a restart', async () => {
    const world = await createWorld()
    world.codex().does((session) => session.prompt('Fix the cart').read('README.md'))
    world.workbuddy().does((session) => session.prompt('Write the docs').read('README.md'))
    const mode = (args = {}) => world.call(world.dsh(), 'sync_mode', args)
    expect((await mode()).data).toMatchObject({ mode: 'both', participants: null })
    await mode({ mode: 'read', participants: ['codex', 'codex'] })
    await world.restart()

    expect((await mode()).text).toContain('Mode: read (sees other agents and shares nothing). Hears from: codex.')
    for (const name of ['agent_watch', 'agent_chat', 'agent_target']) {
      const { text } = await world.call(world.dsh(), name)
      expect([text.includes('cart'), text.includes('docs')], name).toEqual([true, false])
    }
    expect((await mode({ participants: [] })).data).toMatchObject({ mode: 'read', participants: null })
    expect((await mode({ mode: 'off' })).text).not.toContain('Hears from')
  })

  it.each(['write', 'off'])('tells a session in mode %s nothing, and says why', async (mode) => {
    const world = await createWorld()
    world.codex().does((session) => session.prompt('Fix the cart').edit('cart.ts'))
    await world.call(world.dsh(), 'sync_mode', { mode })
    const calls = {
      agent_target: {},
      agent_chat: {},
      agent_handoff: {},
      agent_write: { action: 'check', paths: ['cart.ts'] },
    }
    for (const [name, args] of Object.entries(calls))
      expect((await world.call(world.dsh(), name, args)).text, name).toMatch(/told nothing.*sync_mode/)
    expect((await world.call(world.dsh(), 'agent_watch')).text).not.toMatch(/cart|No other session/)
  })

  it.each(['read', 'off'])('takes no note or claim in mode %s', async (mode) => {
    const world = await createWorld()
    await world.call(world.dsh(), 'sync_mode', { mode })
    for (const action of ['note', 'claim']) {
      const { text } = await world.call(world.dsh(), 'agent_write', { action, text: 'Mine', paths: ['src'] })
      expect(text).toMatch(/shares nothing.*sync_mode/)
    }
  })

  it("starts a new chat in its start mode, and a sub-agent or fork in its parent's", async () => {
    const world = await createWorld()
    const modeOf = (id: string, more: object) => syncMode(world.sync, world.dsh(id, more), {}).mode
    expect(modeOf('a', { startMode: 'off' })).toBe('off')
    expect(modeOf('a', { startMode: 'both' })).toBe('off')
    expect(modeOf('b', { startMode: 'both', parentSessionId: 'a' })).toBe('off')
    expect(modeOf('c', { startMode: 'both', forkedFrom: 'a' })).toBe('off')
  })

  it('lets the person switch a hidden session back by its id', async () => {
    const world = await createWorld()
    const { sessionId: session } = world.codex().does((codex) => codex.prompt('Fix the cart'))
    await world.catchUp()
    expect(() => syncMode(world.sync, world.user, { mode: 'off' })).toThrow('--session ID')
    syncMode(world.sync, world.user, { mode: 'off', session })
    expect(syncMode(world.sync, world.user, { mode: 'both', session })).toMatchObject({ mode: 'both' })
  })
})
