import type { Draft } from '@agent-sync/contract'
import { listSessions, record, search, status } from '@agent-sync/core'
import { describe, expect, it } from 'vitest'
import { bytesOnDisk } from '../disk-bytes.ts'
import { createWorld, type World } from '../world.ts'

/** A session that works in each folder in turn, on a branch of its own. */
function journey(world: World, folders: string[]): Draft[][] {
  return folders.map((cwd, n) => {
    world.advance(10)
    const [at, branch] = [{ ts: world.now(), cwd }, `branch${n}`]
    return [
      { ...at, kind: 'session', key: n > 0 ? `move:${n}` : 'session', branch, moved: n > 0 || undefined },
      { ...at, kind: 'prompt', key: `p${n}`, text: `request${n}` },
      { ...at, kind: 'answer', key: `a${n}`, text: 'Done', final: true },
    ]
  })
}

async function seenFrom(world: World, cwd: string) {
  await world.catchUp()
  const user = { ...world.user, cwd }
  const { hits } = await search(world.sync, user, { kinds: ['prompt'] })
  const { sessions } = listSessions(world.sync, user, { limit: 9 })
  return { requests: hits.map(({ text }) => text).sort(), places: sessions.map(({ cwd, branch }) => [cwd, branch]) }
}

describe('a session that moves', () => {
  it.each(['in order', 'end first'])(
    'lives in its latest folder, and is a visitor where it was: read %s',
    async (order) => {
      const world = await createWorld()
      const blog = world.addProject('blog')
      const stays = journey(world, [world.project, world.project, blog])
      for (const drafts of order === 'in order' ? stays : stays.toReversed()) record(world.sync, world.dsh(), drafts)

      expect(await seenFrom(world, blog)).toEqual({
        requests: ['request0', 'request1', 'request2'],
        places: [[blog, 'branch2']],
      })
      expect(await seenFrom(world, world.project)).toEqual({ requests: ['request0', 'request1'], places: [['', null]] })
    },
  )

  it('shows nothing of a stay in an excluded project', async () => {
    const world = await createWorld({ config: { exclude: ['~/work/secret'] } })
    record(world.sync, world.dsh(), journey(world, [world.project, world.addProject('secret')]).flat())
    expect(await seenFrom(world, world.project)).toEqual({
      requests: ['request0'],
      places: [[world.project, 'branch0']],
    })
    expect(bytesOnDisk(world)).not.toMatch(/request1|branch1/)
  })

  it.each(['before', 'after'])('stays hidden if it began in a project that was excluded %s', async (when) => {
    const config = { exclude: ['~/work/secret'] }
    const world = await createWorld(when === 'before' ? { config } : {})
    const cwd = world.addProject('secret')
    record(world.sync, world.dsh('session-main', { cwd }), journey(world, [cwd, world.project]).flat())
    world.configure(config)
    expect(await seenFrom(world, world.project)).toEqual({ requests: [], places: [] })
  })
})

it("takes no machine's prompt for a title or a request", async () => {
  const world = await createWorld()
  const [start] = journey(world, [world.project])
  const automatic = (key: string, ts: number) =>
    ({ kind: 'prompt', key, ts, text: 'Heartbeat', automatic: true }) as const
  record(world.sync, world.dsh(), [automatic('first', world.now() - 1), ...start!, automatic('last', world.now() + 1)])
  world.advance(2)
  expect(status(world.sync, world.user, { limit: 9 }).sessions).toMatchObject([
    { title: 'request0', request: 'request0', latest: { text: 'Done' } },
  ])
})
