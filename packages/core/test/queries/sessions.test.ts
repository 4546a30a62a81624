import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { createFeed, exportEnvelopes, listProjects, listSessions, status } from '@agent-sync/core'
import { EnvelopeSchema } from '@agent-sync/contract/schema'
import { describe, expect, it } from 'vitest'
import { createWorld, HOUR, type World } from '../world.ts'

function startIn(world: World, folders: Record<string, string>): void {
  for (const [title, cwd] of Object.entries(folders))
    world.codex({ cwd }).does((session) => session.prompt(title).read('README.md'))
}

async function titlesFrom(world: World, cwd: string): Promise<string[]> {
  await world.catchUp()
  const { sessions } = listSessions(world.sync, { ...world.user, cwd }, { limit: 20 })
  return sessions.map(({ title }) => title).sort()
}

describe('a project', () => {
  it('is a repository with its subfolders, worktrees and other spellings, but no repository inside it', async () => {
    const world = await createWorld()
    const link = join(world.home, 'link')
    symlinkSync(world.project, link, 'junction')
    const folders = { link, root: world.project, sub: join(world.project, 'src'), worktree: world.addWorktree('w') }
    startIn(world, { ...folders, nested: world.addProject('shop/vendor'), other: world.addProject('shop2') })
    for (const cwd of Object.values(folders)) expect(await titlesFrom(world, cwd)).toEqual(Object.keys(folders))
  })

  it('is, without git, a folder with those under it, and never the home folder', async () => {
    const world = await createWorld({ git: false })
    const sub = world.addProject('shop/data', { git: false })
    startIn(world, { root: world.project, sub, other: world.addProject('shop2', { git: false }), home: world.home })
    expect(await titlesFrom(world, world.project)).toEqual(['root', 'sub'])
    expect(await titlesFrom(world, sub)).toEqual(['root', 'sub'])
    expect(await titlesFrom(world, world.home)).toEqual(['home'])
  })

  it.each(['/Volumes/Data', '/private/tmp', '/mnt/d', '/mnt/c/Users/me', '//nas/share', 'd:', 'c:/users/me'])(
    'is a folder under %s, and never that one',
    async (key) => {
      const { isBroad } = (await createWorld()).sync.disk
      expect([key, `${key}/shop`].map(isBroad)).toEqual([true, false])
    },
  )

  it('shows of a visitor only what it did there', async () => {
    const world = await createWorld()
    world
      .workbuddy({ cwd: world.addProject('blog') })
      .does((session) =>
        session.prompt('Blog work').edit(join(world.project, 'cart.ts')).edit('post.md').conclude('Done'),
      )
    await world.catchUp()
    expect(status(world.sync, world.user, { limit: 5 }).sessions).toMatchObject([
      { title: '', cwd: '', latest: { kind: 'edit', text: join(world.project, 'cart.ts') } },
    ])
  })

  it('is seen by a chat in a scratch folder that last worked in it', async () => {
    const world = await createWorld()
    const blog = world.addProject('blog')
    startIn(world, { 'Shop work': world.project, 'Blog work': blog })
    const chat = world.workbuddy({ cwd: world.addProject('scratch', { git: false }) })
    const seen = async () => (await world.call(chat.caller, 'agent_target')).text.match(/\w+ work"/g)

    chat.does((session) => session.prompt('Hello'))
    expect(await seen()).toBeNull()
    chat.does((session) => session.edit(join(blog, 'post.md')))
    expect(await seen()).toContain('Blog work"')
    chat.does((session) => session.edit(join(world.project, 'cart.ts')))
    expect(new Set(await seen())).toEqual(new Set(['Shop work"']))
  })
})

describe('status', () => {
  it('tells idle from working, folds sub-agents in, and counts the projects', async () => {
    const world = await createWorld()
    world.workbuddy().does((session) => session.prompt('Abandoned'))
    const parent = world.codex().does((session) => session.prompt('Delegating'))
    world.advance(HOUR)
    world.codex({ parent }).does((session) => session.prompt('Part').edit('part.ts'))
    await world.catchUp()

    expect(status(world.sync, world.user, { limit: 5 }).sessions).toMatchObject([
      { title: 'Delegating', activity: 'working', subagents: 1, latest: { text: 'part.ts' } },
      { title: 'Abandoned', activity: 'idle' },
    ])
    expect(status(world.sync, world.user, { limit: 1 }).more).toBe(true)
    expect(listProjects(world.sync)).toMatchObject([{ path: world.project, sessions: 2 }])
  })

  it('puts first a session whose sub-agent acted last', async () => {
    const world = await createWorld()
    const parent = world.codex().does((session) => session.prompt('Delegating'))
    world.workbuddy().does((session) => session.prompt('Later'))
    world.codex({ parent }).does((session) => session.prompt('Part'))
    await world.catchUp()
    expect(status(world.sync, world.user, { limit: 1 }).sessions).toMatchObject([{ title: 'Delegating' }])
  })
})

describe('export', () => {
  it('gives valid envelopes, each once, of the project, of a session or of all', async () => {
    const world = await createWorld()
    const codex = world.codex().does((session) => session.prompt('A').edit('a.ts').run('make').conclude('Done'))
    world.workbuddy().does((session) => session.prompt('B'))
    startIn(world, { C: world.addProject('blog') })
    await world.catchUp()
    const prompts = (request: object) =>
      [...exportEnvelopes(world.sync, world.user, request)].flatMap((envelope) =>
        envelope.kind === 'prompt' ? envelope.text : [],
      )

    expect(prompts({})).toEqual(['A', 'B'])
    expect(prompts({ all: true })).toEqual(['A', 'B', 'C'])
    expect(prompts({ session: codex.sessionId })).toEqual(['A'])
    expect(prompts({ participants: ['workbuddy'] })).toEqual(['B'])
    const all = [...exportEnvelopes(world.sync, world.user, { all: true })]
    expect(new Set(all.map((envelope) => EnvelopeSchema.parse(envelope).id)).size).toBe(all.length)
  })
})

describe('the feed', () => {
  it('gives what starts and ends, once each, and no history that is only now indexed', async () => {
    const world = await createWorld()
    world.codex().does((session) => session.prompt('History').run('make old'))
    world.advance(HOUR)
    const feed = createFeed(world.sync, world.user, {})
    const commands = async () => (await world.catchUp(), feed().filter(({ kind }) => kind === 'command'))

    const agent = world.workbuddy().does((session) => session.prompt('Build').start('make new'))
    expect(await commands()).toMatchObject([{ command: 'make new', status: 'running' }])
    expect(await commands()).toEqual([])
    agent.does((session) => session.finish({ exitCode: 2 }))
    expect(await commands()).toMatchObject([{ command: 'make new', exitCode: 2 }])
  })

  it('stays with the session that it was given, and its later sub-agents', async () => {
    const world = await createWorld()
    const parent = world.codex().does((session) => session.prompt('Fix the cart'))
    await world.catchUp()
    const feed = createFeed(world.sync, world.user, { session: 'cart' })
    world.codex().does((session) => session.prompt('Another cart'))
    world.codex({ parent }).does((session) => session.prompt('Part'))
    await world.catchUp()
    expect(feed().filter(({ kind }) => kind === 'prompt')).toMatchObject([{ text: 'Part' }])
  })
})
