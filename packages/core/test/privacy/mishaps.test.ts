// Privacy under a wrong clock, broken settings, and paths that are spelled or reached in other ways.
import { mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { claim, diagnose, forget, takeDigest } from '@agent-sync/core'
import { openSession } from '@agent-sync/core/session'
import type { SessionBuilder } from '@agent-sync/testkit/sessions'
import { describe, expect, it } from 'vitest'
import { bytesOnDisk } from '../disk-bytes.ts'
import { listen, waysThatShow } from '../ways-out.ts'
import { type Agent, createWorld, HOUR, MINUTE, type World } from '../world.ts'

const workOn = (word: string) => (s: SessionBuilder) => s.prompt(`About ${word}`).edit(`${word}.ts`).conclude(word)
const editOf = (world: World, name: string) => ({
  call: { kind: 'edit' as const, status: 'running' as const, paths: [join(world.project, name)] },
  callId: `call-${name}`,
})

async function leaks(world: World, ...sessions: Agent[]) {
  const learnt = await listen(world)({ paths: [], commands: [], sessions })
  return waysThatShow({ ...learnt, disk: bytesOnDisk(world) }, 'zebra')
}

describe('a clock that ran 8 hours ahead and is corrected', () => {
  async function ahead() {
    const world = await createWorld()
    world.advance(8 * HOUR)
    const peer = world.codex().does(workOn('earlier'))
    await world.catchUp()
    return { world, peer, correct: () => world.advance(-8 * HOUR + MINUTE) }
  }

  it('silences no digest', async () => {
    const { world, peer, correct } = await ahead()
    takeDigest(world.sync, world.dsh())
    correct()
    peer.does(workOn('later'))
    await world.catchUp()
    expect(takeDigest(world.sync, world.dsh())).toContain('concluded: "later"')
  })

  it.each([0, 9 * HOUR])('opens no private stretch, if that is read %i ms later', async (laterMs) => {
    const { world, peer, correct } = await ahead()
    await world.call(peer.caller, 'sync_mode', { mode: 'off' })
    peer.does(workOn('zebra'))
    correct()
    peer.does(workOn('zebra'))
    world.advance(laterMs)
    await world.call(peer.caller, 'sync_mode', { mode: 'both' })
    peer.does(workOn('later'))
    expect(await leaks(world, peer)).toEqual({})
    expect((await world.call(world.dsh(), 'agent_chat', { query: 'later' })).text).toContain('About later')
  })

  it('leaves nothing after `forget`, and does not keep new work out', async () => {
    const { world, peer, correct } = await ahead()
    peer.does(workOn('zebra'))
    await world.catchUp()
    correct()
    forget(world.sync, world.user, { beforeTs: world.now() })
    world.advance(MINUTE)
    peer.does(workOn('later'))
    expect(await leaks(world, peer)).toEqual({})
    expect((await world.call(world.dsh(), 'agent_chat')).text).toContain('About later')
  })

  it('is not silenced by a `forget` of meanwhile', async () => {
    const { world, peer, correct } = await ahead()
    peer.does(workOn('zebra'))
    await world.catchUp()
    forget(world.sync, world.user, { beforeTs: world.now() })
    correct()
    await world.catchUp()
    peer.does(workOn('later'))
    expect(await leaks(world, peer)).toEqual({})
    expect((await world.call(world.dsh(), 'agent_chat')).text).toContain('About later')
  })
})

it.each(['{"exclude": ["vault"', '', '// nothing\n'])(
  'with %j in config.json, claims and exclusions hold',
  async (text) => {
    const world = await createWorld({ config: { exclude: ['vault'] } })
    const vault = world.addProject('vault')
    world.codex({ cwd: vault }).does(workOn('zebra'))
    const peer = world.codex().does(workOn('cart'))
    await world.catchUp()
    claim(world.sync, peer.caller, { paths: ['api'] })
    world.writeFile(join(world.folder, 'config.json'), text)
    const sync = await world.restart({ toleratesBadSettings: true })

    const session = await openSession(sync, world.workbuddy().caller)
    expect(session.beforeCall(editOf(world, 'api/a.ts')).action).toBe('stop')
    expect(session.news()).toMatch(
      /^<agent-sync>\nTell the user .*config\.json is (not valid JSON|empty).*\n<\/agent-sync>$/,
    )
    expect(session.news()).toBeUndefined()
    expect(sync.isExcluded(vault)).toBe(true)
    expect((await world.call(peer.caller, 'agent_write', { action: 'release' })).isError).toBe(false)
    expect(session.beforeCall(editOf(world, 'api/b.ts')).action).toBe('pass')
    expect((await world.call(peer.caller, 'sync_mode', { mode: 'off' })).data).toMatchObject({ mode: 'off' })
    expect((await world.call(world.dsh(), 'agent_chat', { all: true })).isError).toBe(true)
    expect(bytesOnDisk(world)).not.toContain('zebra')
  },
)

it('forgets a queued warning that quotes the forgotten session, and the damaged file that a repair kept', async () => {
  const world = await createWorld({ config: { gate: 'warn' } })
  const peer = world.codex().does((s) => s.prompt('About zebra').edit('cart.ts'))
  const session = await openSession(world.sync, world.workbuddy().caller)
  session.beforeCall(editOf(world, 'cart.ts'), { takesContext: false })
  world.writeFile(join(world.folder, 'bus-damaged-2027.sqlite'), 'zebra')

  forget(world.sync, world.user, { session: peer.sessionId })
  expect(bytesOnDisk(world)).not.toContain('zebra')
  expect(session.news()).toBeUndefined()
  expect(readdirSync(world.folder).join()).not.toContain('damaged')
})

describe('an excluded project', () => {
  it.each([
    'python acme/zebra.py',
    'git -C acme log -p zebra',
    'make -C acme zebra',
    'cd acme && make zebra',
    'cd .. && wc work/acme/zebra*',
    'npm --prefix=./acme run zebra',
    'bash -c "cat acme/zebra.md"',
    'tar czf zebra.tgz acme',
    'python $HOME/work/acme/zebra.py',
  ])('is not reached by a relative path: %s', async (command) => {
    const world = await createWorld({ config: { exclude: ['~/work/acme'] } })
    world.addProject('acme')
    const agent = world.workbuddy({ cwd: join(world.home, 'work') })
    agent.does((s) =>
      s.prompt('Report').run(command, { exitCode: 1, output: 'A zebra' }).run('make acmes').conclude('Done'),
    )
    expect(await leaks(world, agent)).toEqual({})
    expect(bytesOnDisk(world)).toContain('make acmes')
  })

  it('is covered when it is only linked into an excluded folder', async () => {
    const world = await createWorld({ config: { exclude: ['~/private/*'] } })
    mkdirSync(join(world.home, 'private'))
    symlinkSync(world.project, join(world.home, 'private', 'shop'), 'junction')
    expect((await world.restart()).isExcluded(join(world.project, 'a.ts'))).toBe(true)
  })

  it('covers a submodule of its worktree', async () => {
    const world = await createWorld({ config: { exclude: ['~/work/shop'] } })
    const submodule = join(world.addWorktree('tree'), 'vendor/lib')
    mkdirSync(submodule, { recursive: true })
    world.git(submodule, 'init', '--quiet')
    expect((await world.restart()).isExcluded(join(submodule, 'a.ts'))).toBe(true)
  })

  it('stays hidden when its worktree is removed and the setting is edited', async () => {
    const world = await createWorld({ config: { exclude: ['~/work/shop', 'other'] } })
    const worktree = world.addWorktree('tree')
    const agent = world.codex({ cwd: worktree }).does(workOn('zebra'))
    await world.catchUp()
    rmSync(worktree, { recursive: true })
    for (const exclude of [['~/work/shop'], ['~/work/shop', 'third']]) {
      world.configure({ exclude })
      await world.restart()
      expect(await leaks(world, agent)).toEqual({})
    }
  })

  it('is named by `doctor` when its pattern matches nothing', async () => {
    const world = await createWorld({ config: { exclude: ['~/work/shop/*', '~/work/sh*', '~/wrok/shop', 'valut'] } })
    const named = diagnose(world.sync).filter(({ code }) => code === 'exclude')
    expect(named.map(({ message }) => /pattern "(.*)"/.exec(message)![1])).toEqual(['~/wrok/shop', 'valut'])
  })
})
