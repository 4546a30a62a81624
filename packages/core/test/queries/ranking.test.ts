import { record, search } from '@agent-sync/core'
import type { SearchRequest } from '@agent-sync/core/internal'
import { describe, expect, it } from 'vitest'
import { createWorld, HOUR, type World } from '../world.ts'
import { CHINESE_SESSIONS } from './chinese-sessions.ts'

function note(world: World, texts: string[], caller = world.dsh()) {
  const drafts = texts.map(
    (text, n) => ({ kind: 'note', key: `${world.now()}:${n}`, ts: world.now() + n, text }) as const,
  )
  record(world.sync, caller, drafts)
  world.advance(texts.length)
}

async function find(world: World, request: SearchRequest) {
  return (await search(world.sync, world.user, request)).hits.map(({ text }) => text)
}

describe('a ranked search', () => {
  const texts = [
    'We dropped Redis: one server is enough',
    'Redis is running',
    'Copied the retries to getUserName',
    'café 42',
  ]

  it.each<[string, number[]]>([
    ['Why did we drop Redis?', [0, 1]],
    ['redis zebra servers', [0, 1]],
    ['copying', [2]],
    ['retry', [2]],
    ['runs', [1]],
    ['user', [2]],
    ['getUser', [2]],
    ['CAFÉ', [3]],
    ['is', [1, 0]],
    ['"server is  enough" running', [0]],
    ['“redis is”', [1]],
    ['"enough server"', []],
    ['zebra', []],
    ['*: AND NOT "', []],
  ])('answers %s', async (query, expected) => {
    const world = await createWorld()
    note(world, texts)
    expect(await find(world, { query })).toEqual(expected.map((index) => texts[index]))
  })

  it('puts a hit that holds every word before those that repeat one, and equals newest first', async () => {
    const world = await createWorld()
    note(world, ['the cache has a timeout of its own', 'cache cache cache', 'timeout A', 'timeout B'])
    const found = await find(world, { query: 'cache timeout' })
    expect([found[0], found.slice(2)]).toEqual(['the cache has a timeout of its own', ['timeout B', 'timeout A']])
  })

  it('puts words that stand as they were typed first', async () => {
    const world = await createWorld()
    note(world, ['the proxy said connection refused again', 'refused connection'])
    expect((await find(world, { query: 'connection refused' }))[0]).toBe('the proxy said connection refused again')
  })

  it('needs every word with exact, and gives the newest first', async () => {
    const world = await createWorld()
    note(world, ['cache timeout', 'cache', 'a long text on the timeout of the cache'])
    expect(await find(world, { query: 'cache timeout', exact: true })).toEqual([
      'a long text on the timeout of the cache',
      'cache timeout',
    ])
  })

  it("names each hit's session, shows its match, and says which words no hit holds", async () => {
    const world = await createWorld()
    const output = `port ${'noise '.repeat(120)}port 80 refused the connection ${'noise '.repeat(100)}`
    world.codex().does((session) => session.prompt('Deploy the shop').run('./deploy.sh', { output }))
    await world.catchUp()
    expect(await search(world.sync, world.user, { query: 'which port refused the zebra?' })).toMatchObject({
      hits: [
        { title: 'Deploy the shop', text: expect.stringMatching(/deploy\.sh.*….*port 80 refused the connection/) },
      ],
      missing: ['zebra'],
    })
  })

  it('reaches past its bound for words that stand together, a phrase, or a small project', async () => {
    const world = await createWorld()
    const other = world.addProject('blog')
    note(world, ['alpha and beta', 'gamma alpha delta'])
    note(world, ['alpha in the blog'], world.dsh('session-blog', { cwd: other }))
    world.advance(HOUR)
    note(
      world,
      Array.from({ length: 4400 }, (_, n) => (n % 2 ? 'delta alpha gamma' : 'beta')),
    )

    expect((await find(world, { query: 'alpha beta' }))[0]).toBe('alpha and beta')
    expect(await find(world, { query: '"alpha delta"' })).toEqual(['gamma alpha delta'])
    const { hits } = await search(world.sync, { ...world.user, cwd: other }, { query: 'alpha zebra' })
    expect(hits).toMatchObject([{ text: 'alpha in the blog' }])
  })

  it('answers Chinese questions', async () => {
    const world = await createWorld()
    const agents = CHINESE_SESSIONS.map(([, ...turns]) =>
      world
        .codex()
        .does((session) => turns.forEach((text, n) => (n % 2 ? session.conclude(text) : session.prompt(text)))),
    )
    await world.catchUp()
    const ranks: number[] = []
    for (const [index, [query]] of CHINESE_SESSIONS.entries()) {
      const { hits } = await search(world.sync, world.user, { query })
      ranks.push([...new Set(hits.map(({ sessionId }) => sessionId))].indexOf(agents[index]!.sessionId))
    }
    expect(ranks.filter((rank) => rank < 0 || rank >= 5)).toEqual([])
  })
})
