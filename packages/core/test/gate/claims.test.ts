import { join } from 'node:path'
import { check, claim, release, syncMode, takeDigest } from '@agent-sync/core'
import { renderCheck, renderClaim } from '@agent-sync/core/internal'
import { describe, expect, it } from 'vitest'
import { createWorld, MINUTE, SECOND } from '../world.ts'
import { actionOf, bash, write } from './calls.ts'

async function twoSessions() {
  const world = await createWorld()
  const peer = world.codex().does((s) => s.prompt('Fix the cart'))
  await world.catchUp()
  return { world, peer, me: world.dsh(), path: (name: string) => join(world.project, name) }
}

describe('a claim', () => {
  it('is refused whole when a part overlaps that of a peer, and says whose and why', async () => {
    const { world, peer, me } = await twoSessions()
    claim(world.sync, peer.caller, { paths: ['src/*.ts'], text: 'renaming', minutes: 10 })
    const result = claim(world.sync, me, { paths: ['docs', 'src'] })
    expect(result.claimed).toEqual([])
    expect(renderClaim(result, world.project)).toMatch(
      /codex .* claimed src.\*.ts .* another 10 min. Its reason: "renaming"/,
    )
    expect(await actionOf(world, peer.caller, write('docs/a.md'))).toBe('pass')
  })

  it('can be taken with force, and then stops its old holder, who is told', async () => {
    const { world, peer, me } = await twoSessions()
    claim(world.sync, peer.caller, { command: 'make deploy' })
    expect(renderClaim(claim(world.sync, me, { command: 'make deploy', force: true }), '')).toContain(
      'Taken from codex',
    )
    await world.restart()
    expect(await actionOf(world, peer.caller, bash('make deploy'))).toBe('stop')
    expect(takeDigest(world.sync, peer.caller)).toContain('claimed `make deploy` until')
  })

  it('is renewed by claiming again, for less time too', async () => {
    const { world, peer, me } = await twoSessions()
    claim(world.sync, me, { paths: ['a.ts'], minutes: 120 })
    claim(world.sync, me, { paths: ['a.ts'], minutes: 45 })
    world.advance(44 * MINUTE)
    expect(await actionOf(world, peer.caller, write('a.ts'))).toBe('stop')
    world.advance(MINUTE)
    expect(await actionOf(world, peer.caller, write('a.ts'))).toBe('pass')
  })

  it('tells a session in mode `write` nothing of the claim in its way', async () => {
    const { world, peer, me } = await twoSessions()
    claim(world.sync, peer.caller, { paths: ['src'], text: 'renaming' })
    syncMode(world.sync, me, { mode: 'write' })
    expect(claim(world.sync, me, { paths: ['src'] })).toMatchObject({ claimed: [], conflicts: [] })
  })

  it.each([{}, { paths: ['a'], minutes: 0 }, { paths: ['a'], minutes: 3000 }, { paths: ['/'] }, { paths: ['~'] }])(
    'refuses %j',
    async (request) => {
      const { world, me } = await twoSessions()
      expect(() => claim(world.sync, me, request)).toThrow(expect.objectContaining({ code: 'bad-argument' }))
    },
  )
})

describe('a release', () => {
  it("ends the caller's claims on or under its targets", async () => {
    const { world, me, path } = await twoSessions()
    claim(world.sync, me, { paths: ['src/a.ts', 'src/b.css', 'docs'], command: 'npm run migrate' })
    const released = (request: Parameters<typeof release>[2]) => release(world.sync, me, request).released
    expect(released({ paths: ['docs/a.md'] })).toEqual([])
    expect(released({ paths: ['src/*.ts'] })).toEqual([path('src/a.ts')])
    expect(released({ paths: ['src'] })).toEqual([path('src/b.css')])
    expect(released({ command: 'time npm run migrate' })).toEqual(['npm run migrate'])
    expect(released({})).toEqual([path('docs')])
  })

  it("takes force to end a peer's claim", async () => {
    const { world, peer, me, path } = await twoSessions()
    claim(world.sync, peer.caller, { paths: ['src', 'docs'] })
    expect(release(world.sync, me, { paths: ['src'] }).released).toEqual([])
    expect(release(world.sync, me, { paths: ['src/a.ts'], force: true }).released).toEqual([path('src')])
    await world.restart()
    expect(await actionOf(world, me, write('src/a.ts'))).toBe('pass')
  })
})

describe('a takeover', () => {
  it('moves the claims, tells the other session, and survives a restart', async () => {
    const { world, peer, me } = await twoSessions()
    peer.does((s) => s.edit('src/cart.ts'))
    claim(world.sync, peer.caller, { paths: ['src'] })
    await world.call(me, 'agent_handoff', { fileTarget: peer.sessionId, takeOver: true })
    await world.restart()
    expect(await actionOf(world, me, write('src/cart.ts'))).toBe('pass')
    expect(await actionOf(world, peer.caller, write('src/tax.ts'))).toBe('stop')
    expect(takeDigest(world.sync, peer.caller)).toContain("has taken over this session's work")
  })

  it('reaches a session in another project', async () => {
    const { world, peer } = await twoSessions()
    const far = world.dsh('far', { cwd: world.addProject('blog') })
    await world.call(far, 'agent_handoff', { fileTarget: peer.sessionId, takeOver: true })
    expect(takeDigest(world.sync, peer.caller)).toContain("has taken over this session's work")
  })
})

describe('a check', () => {
  it('reports what the gate would let pass, every time, and uses up no stop', async () => {
    const { world, peer } = await twoSessions()
    peer.does((s) => s.edit('a.ts').edit('a.ts').edit('b.ts').run('make', { durationMs: SECOND }))
    const me = world.workbuddy().does((s) => s.prompt('Go').read('a.ts')).caller
    await world.catchUp()
    const rules = () =>
      check(world.sync, me, { paths: ['a.ts', 'b.ts'], command: 'make' }).conflicts.map(({ rule }) => rule)
    expect(rules()).toEqual(['edited', 'edited', 'edited', 'repeated'])
    expect(rules()).toHaveLength(4)
    expect(await actionOf(world, me, write('b.ts'))).toBe('stop')
    expect(await actionOf(world, peer.caller, write('a.ts'))).toBe('pass')
  })

  it('takes folders and globs, from the person too', async () => {
    const { world, peer, path } = await twoSessions()
    peer.does((s) => s.edit('src/ui/cart.ts'))
    await world.catchUp()
    const subjects = (target: string) =>
      check(world.sync, world.user, { paths: [target] }).conflicts.map((c) => c.subject)
    for (const target of ['.', 'src', 'src/**/*.ts']) expect(subjects(target)).toEqual([path('src/ui/cart.ts')])
    expect(renderCheck(check(world.sync, world.user, { paths: ['**/*.css'] }))).toMatch(/^No conflict/)
  })

  it('does not say "no conflict" to a session that is told nothing', async () => {
    const { world, me } = await twoSessions()
    syncMode(world.sync, me, { mode: 'off' })
    expect(() => check(world.sync, me, { paths: ['a'] })).toThrow(expect.objectContaining({ code: 'not-shared' }))
  })
})
