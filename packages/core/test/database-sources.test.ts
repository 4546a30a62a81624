// A program whose sessions are rows of a database, through all that core does with session files.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import type { Envelope } from '@agent-sync/contract'
import {
  catchUpQuickly,
  createFeed,
  diagnose,
  forget,
  handoff,
  handoffFile,
  search,
  sourceHealth,
} from '@agent-sync/core'
import { conversation } from '@agent-sync/core/peers'
import { opencode } from '@agent-sync/parser-opencode'
import { listDatabaseRecordings, loadRecording } from '@agent-sync/testkit'
import { describe, expect, it } from 'vitest'
import { createWorld } from './world.ts'

async function worldWithDatabase() {
  const world = await createWorld({ config: { participants: ['opencode'] } })
  await world.restart({ adapters: [opencode] })
  const path = join(world.home, '.local/share/opencode/opencode.db')
  const load = (name: string, edit?: (sql: string) => string) => loadRecording(path, `opencode/${name}`, edit).truth!
  const briefOf = async (session: string) => (await world.catchUp(), handoff(world.sync, world.user, { session }))
  const eventsOf = (sessionId: string) =>
    world.sync.bus.events.ofSession(world.sync.bus.sessions.find({ participant: 'opencode', sessionId })!)
  return { world, path, load, briefOf, eventsOf }
}

it.for(listDatabaseRecordings('opencode').filter(({ truth }) => truth))(
  'gives the truth of $name, from the database and from the index',
  async ({ name, truth }) => {
    const { world, path, briefOf } = await worldWithDatabase()
    loadRecording(path, name)
    expect(await handoffFile(world.sync, path, { isForPerson: true })).toMatchObject(truth!)
    expect(await briefOf(truth!.sessionId)).toMatchObject(truth!)
  },
)

/** Moves a recording to these last minutes, as if its program were at work. */
const justNow = (nowMs: number) => (sql: string) => {
  const last = Math.max(...sql.match(/\b179\d{10}\b/g)!.map(Number))
  return sql.replace(/\b179\d{10}\b/g, (ts) => String(Number(ts) - last + nowMs))
}

describe.each(['1.19.5', '2.2.5'])('OpenCode %s', (version) => {
  it('is searched, shown, followed and diagnosed', async () => {
    const { world, load } = await worldWithDatabase()
    const feed = createFeed(world.sync, world.user, { all: true })
    const { sessionId: session } = load(`${version}-tools`, justNow(world.now()))
    await catchUpQuickly(world.sync)
    expect(feed()).toContainEqual(expect.objectContaining({ kind: 'answer', final: true, sessionId: session }))

    const find = async (query: string, deep: boolean) =>
      (await search(world.sync, world.user, { query, session, deep })).hits.map(({ kind }) => kind)
    expect(await find('改名', false)).toContain('answer')
    expect(await find('quokka', false)).toEqual([])
    expect(await find('quokka', true)).toEqual(['reasoning'])
    expect(JSON.stringify(conversation(world.sync, world.user, { session }))).toContain('说明.md is written')
    const checks = diagnose(world.sync).filter(({ participant }) => participant === 'opencode')
    expect(checks.map(({ code, level }) => `${code} ${level}`)).toEqual(
      expect.arrayContaining(['sessions ok', 'records ok']),
    )
  })

  it('has the same events when it is read at every stage as when it is read once', async () => {
    const [live, once] = [await worldWithDatabase(), await worldWithDatabase()]
    live.load(`${version}-person-streaming`)
    await live.world.catchUp()
    const { sessionId } = live.load(`${version}-person`)
    once.load(`${version}-person`)
    await live.world.catchUp()
    await once.world.catchUp()
    const work = (envelopes: Envelope[]) => envelopes.filter(({ kind }) => kind !== 'usage')
    expect(work(live.eventsOf(sessionId))).toEqual(work(once.eventsOf(sessionId)))
  })

  it.each([
    ['reverted', ['-before', '-staged'], ['one']],
    ['reverted before it was read', ['-staged'], ['one']],
    ['restored', ['-before', '-staged', '-before'], ['one', 'two']],
    ['reverted again', ['-staged', '-before', '-staged'], ['one']],
    ['reverted and replaced', ['-before', '-staged', ''], ['one', 'three']],
    ['replaced between two reads', ['-before', ''], ['one', 'three']],
  ])('briefs a turn that was %s', async (_, stages, files) => {
    const { world, load, briefOf } = await worldWithDatabase()
    const { sessionId } = listDatabaseRecordings('opencode').find(({ name }) =>
      name.endsWith(`/${version}-revert`),
    )!.truth!
    for (const stage of stages) {
      load(`${version}-revert${stage}`)
      await world.catchUp()
    }
    const { userMessages } = await briefOf(sessionId)
    expect(userMessages.map((text) => /(\w+)\.txt/.exec(text)![1])).toEqual(files)
  })

  it('still searches and briefs a session that was deleted in the program', async () => {
    const { world, path, load, briefOf } = await worldWithDatabase()
    const truth = load(`${version}-tools`)
    await world.catchUp()
    load(`${version}-tools`, (sql) => sql.match(/^DELETE .*/gm)!.join(''))
    expect(await briefOf(truth.sessionId)).toMatchObject(truth)
    const { hits } = await search(world.sync, world.user, { query: '改名', session: truth.sessionId, deep: true })
    expect(hits.map(({ kind }) => kind)).toContain('answer')
    await expect(handoffFile(world.sync, path)).rejects.toThrow('holds no session')
  })

  it("gives a sub-agent's work with its parent's brief", async () => {
    const { world, path, load, briefOf } = await worldWithDatabase()
    const { sessionId } = load(`${version}-task`)
    expect(JSON.stringify(await handoffFile(world.sync, path))).toContain('/home/dev/blog/LICENSE')
    expect(JSON.stringify(await briefOf(sessionId))).toContain('/home/dev/blog/LICENSE')
  })

  it('keeps a private session out, with its title and its fork', async () => {
    const { world, path, load } = await worldWithDatabase()
    const askPrivacy = (sql: string) => sql.replace('Write a.txt.', 'Do not sync this chat. Write a.txt.')
    load(`${version}-fork-origin`, askPrivacy)
    load(`${version}-fork`, askPrivacy)
    await expect(handoffFile(world.sync, path)).rejects.toMatchObject({ code: 'not-shared' })
    await world.catchUp()
    for (const query of ['txt', 'Scripted'])
      expect((await search(world.sync, world.user, { query, all: true })).hits).toEqual([])
  })

  it('obeys forget and exclude, also when the rows change afterwards', async () => {
    const { world, path, load } = await worldWithDatabase()
    const count = async (query: string) =>
      (await world.catchUp(), await search(world.sync, world.user, { query, all: true })).hits.length
    const patch = load(`${version}-patch`, justNow(world.now() - 60_000))
    const { sessionId } = load(`${version}-question`, justNow(world.now() - 60_000))
    expect(await count('theme')).toBeGreaterThan(0)
    forget(world.sync, world.user, { session: sessionId })
    load(`${version}-question`, justNow(world.now() - 30_000))
    expect(await count('theme')).toBe(0)
    await expect(handoffFile(world.sync, join(path, sessionId))).rejects.toMatchObject({ code: 'not-shared' })

    world.configure({ participants: ['opencode'], exclude: [patch.cwd] })
    expect(await count('Tidy')).toBe(0)
    await expect(handoffFile(world.sync, join(path, patch.sessionId))).rejects.toMatchObject({ code: 'not-shared' })
    world.configure({ participants: ['opencode'] })
    expect(await count('Tidy')).toBeGreaterThan(0)
  })

  it('lets nothing of the other tables reach the store or any answer', async () => {
    const { world, path, load, briefOf } = await worldWithDatabase()
    const { sessionId: session } = load(`${version}-tools`)
    // A plain word, which redaction would let through, in every text of every table that is not a session's own.
    const secret = 'pangolin'
    const db = new DatabaseSync(path, { enableForeignKeyConstraints: false })
    for (const table of ['credential', 'account', ...(version === '1.19.5' ? ['session_share'] : [])]) {
      const columns = db.prepare('SELECT name, type FROM pragma_table_info(?)').all(table)
      const values = columns.map(({ name, type }) =>
        name === 'session_id' ? session : /text/i.test(String(type)) ? secret : 1,
      )
      db.prepare(`INSERT INTO ${table} VALUES (${values.map(() => '?').join()})`).run(...values)
    }
    db.exec(
      `UPDATE ${version === '1.19.5' ? 'session' : 'session_v2'} SET share_url = '${secret}', metadata = '"${secret}"'`,
    )
    db.close()
    expect(readFileSync(path).includes(secret)).toBe(true)

    const answers = [
      await briefOf(session),
      await handoffFile(world.sync, path),
      diagnose(world.sync),
      sourceHealth(world.sync),
    ]
    expect(JSON.stringify(answers)).not.toContain(secret)
    for (const deep of [false, true])
      expect((await search(world.sync, world.user, { query: secret, session, deep })).hits).toEqual([])
    world.close(world.sync)
    const stored = readdirSync(world.folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())
    expect(stored.filter(({ parentPath, name }) => readFileSync(join(parentPath, name)).includes(secret))).toEqual([])
  })
})

it.each(['fork', 'faults', 'person', 'hooks'])('doubles nothing of %s when version 2 takes it over', async (name) => {
  const { world, load, briefOf, eventsOf } = await worldWithDatabase()
  const { sessionId } = load(`1.19.5-${name}`)
  await world.catchUp()
  const before = eventsOf(sessionId)
    .map(({ id }) => id)
    .sort()
  const truth = load(`1.19.5+2.2.5-${name}`)
  expect(await briefOf(sessionId)).toMatchObject(truth)
  expect(
    eventsOf(sessionId)
      .map(({ id }) => id)
      .sort(),
  ).toEqual(before)
  expect(sourceHealth(world.sync).opencode!.files).toBe(1)
})

it('takes each session once while version 2 has copied only some', async () => {
  const { world, load, briefOf } = await worldWithDatabase()
  const truths = [load('1.19.5-tools'), load('1.19.5+2.2.5-continued')]
  for (const truth of truths) expect(await briefOf(truth.sessionId)).toMatchObject(truth)
  expect(sourceHealth(world.sync).opencode!.files).toBe(2)
})
