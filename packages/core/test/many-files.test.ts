// Beside many session files, a question about one project is answered without a look at the old files of others.
import { cpSync, mkdirSync, readdirSync, renameSync, rmSync, utimesSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { openSession } from '@agent-sync/core/session'
import { afterEach, describe, expect, it, vi } from 'vitest'
import { type Agent, createWorld, HOUR, type World } from './world.ts'

const DAY = 24 * HOUR
const LONG_AGO = new Date(Date.now() - 100 * DAY)

afterEach(() => void vi.useRealTimers())

function dateBack(folder: string): void {
  for (const name of ['', ...readdirSync(folder, { recursive: true, encoding: 'utf8' })])
    utimesSync(join(folder, name), LONG_AGO, LONG_AGO)
}

async function crowded() {
  const world = await createWorld()
  const blog = world.addProject('blog')
  const started = (agent: Agent) => agent.does((s) => s.prompt('An old task').conclude('Done'))
  world.advance(-100 * DAY)
  const old = { codex: started(world.codex()), workbuddy: started(world.workbuddy()) }
  const empty = world.codex()
  world.writeFile(empty.path, '')
  const [far] = Array.from({ length: 510 }, () => started(world.codex({ cwd: blog })))
  world.advance(100 * DAY)
  for (const program of ['.codex', '.workbuddy']) dateBack(join(world.home, program))
  await world.catchUp()
  const found = async (args: object = {}) =>
    (await world.call(world.dsh(), 'agent_chat', { query: 'quince', ...args })).text.includes('The quince')
  return { world, old, empty, far: far!, found }
}

const speaks = (agent: Agent) => agent.does((s) => s.prompt('The quince').conclude('Done'))

function longAgo(world: World): Agent {
  world.advance(-400 * DAY)
  const agent = speaks(world.codex())
  world.advance(400 * DAY)
  return agent
}

describe('beside many files', () => {
  it.each<[string, (scene: Awaited<ReturnType<typeof crowded>>) => unknown]>([
    ['a new session', ({ world }) => speaks(world.codex())],
    ['an old session that resumes', ({ old }) => speaks(old.codex)],
    ['a file that was empty', ({ empty }) => speaks(empty)],
    ["an old session's new sub-agent", ({ world, old }) => speaks(world.workbuddy({ parent: old.workbuddy }))],
    [
      'a session that was archived before it was seen',
      ({ world }) => {
        const { path } = speaks(world.codex())
        mkdirSync(join(world.home, '.codex/archived_sessions'))
        renameSync(path, join(world.home, '.codex/archived_sessions', basename(path)))
      },
    ],
    [
      'a file that is copied into an old folder',
      ({ world, old }) => {
        const { path } = longAgo(world)
        cpSync(path, join(dirname(old.codex.path), basename(path)), { preserveTimestamps: true })
        rmSync(path)
      },
    ],
    ['folders that are restored with their times', ({ world }) => dateBack(join(longAgo(world).path, '../../..'))],
  ])("this project's answer holds %s", async (_, happen) => {
    const scene = await crowded()
    happen(scene)
    expect(await scene.found()).toBe(true)
  })

  it.each(['codex', 'workbuddy'] as const)(
    'a hook finds a new %s session, and one whose file was empty',
    async (program) => {
      const { world } = await crowded()
      const empty = world[program]()
      const folder = dirname(world.writeFile(empty.path, ''))
      const [hourAgo, hits] = [
        new Date(Date.now() - HOUR),
        () => world.sync.bus.allEvents.search({ text: 'quince', limit: 9 }),
      ]
      utimesSync(folder, hourAgo, hourAgo)
      await world.catchUp()
      for (const [index, agent] of [empty, world[program]()].entries()) {
        speaks(agent)
        await openSession(world.sync, world.dsh(), { otherFiles: 1 })
        expect(hits()).toHaveLength(index + 1)
      }
    },
  )

  it("finds a new session in a project's folder that is the oldest of a thousand", async () => {
    const { world, old, found } = await crowded()
    const projects = join(old.workbuddy.path, '../..')
    for (let index = 0; index < 500; index++) mkdirSync(join(projects, `project-${index}/session`), { recursive: true })
    utimesSync(projects, LONG_AGO, LONG_AGO)
    await world.catchUp()
    speaks(world.workbuddy())
    expect(await found()).toBe(true)
  })

  it("another project's old session is checked when it is asked for", async () => {
    const { world, far, found } = await crowded()
    speaks(far)
    await found()
    expect(world.sync.bus.allEvents.search({ text: 'quince', limit: 1 })).toEqual([])
    expect(await found({ fileTarget: far.sessionId })).toBe(true)
  })

  it('so is that of a project whose path is asked about', async () => {
    const { world, far } = await crowded()
    far.does((s) => s.prompt('Go on').edit('post.md'))
    const paths = [join(far.caller.cwd, 'post.md')]
    expect((await world.call(world.dsh(), 'agent_write', { action: 'check', paths })).text).toContain('Conflict with')
  })

  it.each<[string, (world: World, far: Agent) => unknown]>([
    ['its first hook', (world, far) => openSession(world.sync, far.caller, { transcriptPath: far.path })],
    ['a question about all projects', (world) => world.call(world.dsh(), 'agent_target', { all: true })],
    ['half a day', () => vi.setSystemTime(Date.now() + 13 * HOUR)],
  ])('an old session that comes from elsewhere shows after %s', async (_, happen) => {
    const { world, far, found } = await crowded()
    far.does((s) => s.prompt('Go on').edit(join(world.project, 'The quince.md')))
    await happen(world, far)
    expect(await found()).toBe(true)
  })
})
