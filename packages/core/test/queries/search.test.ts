import { appendFileSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { record, search } from '@agent-sync/core'
import type { SearchRequest } from '@agent-sync/core/internal'
import { leakedSecrets, listRecordings, SECRETS } from '@agent-sync/testkit'
import { describe, expect, it } from 'vitest'
import { createWorld, HOUR, type World } from '../world.ts'

async function find(world: World, request: SearchRequest) {
  await world.catchUp()
  return (await search(world.sync, world.user, request)).hits
}

describe('search', () => {
  it.each([
    '购物',
    '物车',
    '车',
    'Redis',
    '用redis缓存',
    'UserName',
    'api/cart',
    'cart.ts',
    '"a OR b*"',
    '(',
    'NEAR(',
    '%',
  ])('finds %s', async (query) => {
    const world = await createWorld()
    const text = '给购物车用Redis缓存: getUserName in src/api/cart.ts, "a OR b*" NEAR( 100%'
    world.codex().does((session) => session.prompt('Other').conclude(text))
    expect(await find(world, { query })).toMatchObject([{ participant: 'codex', kind: 'answer', text }])
  })

  it('shows a late match in its context', async () => {
    const world = await createWorld()
    world
      .codex()
      .does((session) => session.prompt(`${'filler '.repeat(500)}the needle lies here ${'filler '.repeat(500)}`))
    expect((await find(world, { query: 'needle' }))[0]!.text).toMatch(/^….*the needle lies here.*…$/)
  })
})

describe.each([
  ['codex', 'code-mode'],
  ['codex', 'direct'],
  ['codex', 'legacy'],
  ['workbuddy', 'cli'],
  ['workbuddy', 'legacy'],
] as const)('a deep search of %s %s', (program, dialect) => {
  const output = `${'noise\n'.repeat(2000)}准确率 Accuracy 0.93 on the test set\n${'noise\n'.repeat(2000)}`
  const start = (world: World, more = {}) => world[program]({ dialect: dialect as 'legacy', ...more })

  it.each(['accuracy 0.93', '准确', '准确率 test'])(
    'finds "%s" in tool output, with its time and context',
    async (query) => {
      const world = await createWorld()
      const agent = start(world).does((session) => session.prompt('Train'))
      world.advance(HOUR)
      const ranAt = world.now()
      agent.does((session) => session.run('python train.py', { output }))

      expect(await find(world, { query })).toEqual([])
      const hits = await find(world, { query, deep: true })
      expect(hits).toMatchObject([{ participant: program, sessionId: agent.sessionId, kind: 'output' }])
      expect(hits[0]!.text).toMatch(/noise.*准确率 Accuracy 0.93 on the test set.*noise/)
      expect(hits[0]!.ts).toSatisfy((ts: number) => ts >= ranAt && ts <= world.now())
    },
  )

  it('narrows output by time and by the kind of its call', async () => {
    const world = await createWorld()
    start(world).does((session) => session.prompt('Train').run('python train.py', { output }))
    const count = async (filter: SearchRequest) =>
      (await find(world, { query: 'accuracy', deep: true, ...filter })).length
    expect(await count({ kinds: ['command'] })).toBe(1)
    expect(await count({ kinds: ['prompt'] })).toBe(0)
    expect(await count({ sinceTs: world.now() })).toBe(0)
  })

  it("reads its sub-agents' files too", async () => {
    const world = await createWorld()
    const parent = start(world).does((session) => session.prompt('Train'))
    const child = start(world, { parent }).does((session) => session.prompt('Run it').run('python t.py', { output }))
    parent.does((session) => session.conclude('Done'))
    const hits = await find(world, { query: 'accuracy', deep: true, session: parent.sessionId })
    expect(hits).toMatchObject([{ sessionId: child.sessionId }])
  })
})

describe('a deep search', () => {
  it('shows no secret, and does not confirm a guess at one', async () => {
    const world = await createWorld()
    world.workbuddy().does((session) => {
      session.prompt('Show the settings')
      for (const { text } of SECRETS) session.run('printenv', { output: `marker ${text}` })
      session.run('printenv', { output: 'DB_PASSWORD=hunter2hunter2' })
    })
    const hits = await find(world, { query: 'marker', deep: true, limit: 200 })
    expect(hits).toHaveLength(SECRETS.length)
    expect(leakedSecrets(JSON.stringify(hits))).toEqual([])
    expect(await find(world, { query: 'PASSWORD=hunt', deep: true })).toEqual([])
  })

  it('ties a real code-mode script to the commands that it ran', async () => {
    const world = await createWorld()
    const text = readFileSync(
      listRecordings('codex').find(({ path }) => path.endsWith('-codemode.jsonl'))!.path,
      'utf8',
    )
    const session = /"id":"([\w-]+)"/.exec(text)![1]!
    world.writeFile(join(world.home, `.codex/archived_sessions/rollout-2027-01-02T00-00-00-${session}.jsonl`), text)
    const hits = await find(world, { session, deep: true, kinds: ['command'], query: 'tools.exec_command' })
    expect(new Set(hits.map(({ kind }) => kind))).toEqual(new Set(['input']))
  })

  it('finds Chinese that the file writes as escapes', async () => {
    const world = await createWorld()
    const agent = world.workbuddy().does((session) => session.prompt('Train'))
    const lines = agent.builder.run('make', { output: '准确率很高' }).take()
    appendFileSync(
      agent.path,
      lines.replaceAll(/\p{Lo}/gu, (char) => `\\u${char.charCodeAt(0).toString(16)}`),
    )
    expect(await find(world, { query: '准确', deep: true })).toMatchObject([{ kind: 'output' }])
  })

  it('gives what the store has of a DSH session, or of one whose file is gone', async () => {
    const world = await createWorld()
    const failure = { status: 'done', exitCode: 1, command: 'make', output: '链接失败' } as const
    record(world.sync, world.dsh(), [{ kind: 'command', key: 'c', ts: world.now(), ...failure }])
    const codex = world.codex().does((session) => session.prompt('修复链接'))
    await world.catchUp()
    rmSync(codex.path)

    expect(await find(world, { query: '链接', deep: true, session: 'dsh' })).toMatchObject([
      { text: '[exit 1] make → 链接失败' },
    ])
    expect(await find(world, { query: '链接', deep: true, session: 'codex' })).toMatchObject([{ text: '修复链接' }])
  })
})

it("gives a common word's newest deep hits, however many are asked for or filtered out", async () => {
  const world = await createWorld()
  const codex = world.codex()
  codex.does((session) => session.prompt('Build').edit('a.ts', { after: 'common first edit' }))
  for (let n = 0; n < 40; n++)
    codex.does((session) => session.run('make', { output: `common run-${n}.\n${'filler\n'.repeat(8000)}` }))
  const request = { query: 'common', deep: true, session: 'codex' }
  const runsIn = async (limit: number) =>
    (await find(world, { ...request, limit })).flatMap(({ text }) => /run-(\d+)/.exec(text)?.[1] ?? []).map(Number)

  expect(await runsIn(3)).toEqual([39, 38, 37])
  expect(await runsIn(100)).toEqual(Array.from({ length: 40 }, (_, n) => 39 - n))
  expect(await find(world, { ...request, kinds: ['edit'] })).toMatchObject([
    { text: expect.stringContaining('first edit') },
  ])
})
