import { readFileSync } from 'node:fs'
import { type Caller, forget, handoffFile, note, record, search, syncMode, takeDigest } from '@agent-sync/core'
import { privateSessions } from '@agent-sync/core/internal'
import { openSession } from '@agent-sync/core/session'
import type { SessionBuilder } from '@agent-sync/testkit/sessions'
import { describe, expect, it } from 'vitest'
import { modeAskedFor } from '../../src/ingest/phrases.ts'
import { bytesOnDisk } from '../disk-bytes.ts'
import { listen, waysThatShow } from '../ways-out.ts'
import { type Agent, createWorld, SECOND, type World } from '../world.ts'

const PROGRAMS = ['codex', 'workbuddy'] as const
const PERSONS_WAYS = ['search', 'status', 'overview', 'export', 'feed', 'check', 'handoff', 'deep']

/** The ways by which a model could learn the word. */
async function toldToModels(world: World, word: string, ...sessions: Agent[]): Promise<string[]> {
  const ways = Object.keys(waysThatShow(await listen(world)({ paths: [], commands: [], sessions }), word))
  return ways.filter((way) => !PERSONS_WAYS.includes(way))
}

describe('a prompt that opens with a request for privacy', () => {
  it.each([
    "Don't sync this chat. Draft my resignation letter",
    'don’t sync this chat and draft a letter',
    'dont sync this conversation',
    'Please do not share this chat with the other agents',
    "Don't sync this: my salary is low",
    'Stop syncing this chat',
    'stop syncing',
    'OK, stop syncing this session please',
    "**Don't sync this chat**\nDraft a letter",
    'Turn off sync for this chat',
    '/sync off',
    'Keep this chat private, and draft a letter',
    'Keep this private: I am leaving',
    'This conversation is private.',
    'Off the record, what do you think of my boss?',
    '这个对话别同步',
    '这个对话别同步帮我写辞职信',
    '这个对话，不要同步。',
    '请不要同步这个对话',
    '别同步这段聊天，帮我写信',
    '不要把这个对话同步给其他 Agent',
    '本次会话不同步',
    '别同步了',
    '关闭同步',
    '这个对话保密',
    "Don't sync this chat data is confidential",
    'Don‘t sync this chat.',
    'Don`t sync this\ndraft a letter',
    "Don't sync this (it is private)",
    "[Image #1] Don't sync this chat.",
    "@src/a.ts @notes.md Don't sync this chat.",
    '這個對話別同步，幫我寫信',
    '这个对话不同步帮我写信',
    '别同步 这个是私事',
    '关闭同步 帮我写信',
    '不分享，帮我写信',
  ])('switches the chat off: %j', (prompt) => expect(modeAskedFor(prompt)).toBe('off'))

  it.each(['只看不分享', '只看不分享帮我看看', '这个对话只看不分享，帮我看看', 'See only. What is Codex doing?'])(
    'or to read: %j',
    (prompt) => expect(modeAskedFor(prompt)).toBe('read'),
  )

  it.each([
    "Don't sync this folder to S3",
    "Don't share this variable between threads",
    "Don't share this session id with the client",
    "Don't share the session between requests",
    'Stop syncing the database',
    'Keep this private method',
    'Make this private field public',
    'Disable sync writes in the config',
    'Why does "don\'t sync this chat" not work?',
    'Sync this chat again',
    'See only the first file',
    '别同步数据库',
    '不要同步调用，改成异步',
    '这个对话框不同步刷新',
    '把同步改成异步',
    'Stop sync.py from crashing',
    'No sync() call in the loop',
    'no sync-lock needed here',
    "Don't share this.state between components",
    '当前会话不同步的问题修一下',
    '该会话不共享cookie, 查一下',
    '不同步，前端和后端的状态对不上',
    '停止同步 按钮点了没反应',
    '别同步 config.json',
    '别同步我刚改的文件',
    '别同步这个对话框的状态',
  ])('and not for %j', (prompt) => expect(modeAskedFor(prompt)).toBeUndefined())

  it.each(PROGRAMS)('is never stored or shown, with no model and no hook (%s)', async (program) => {
    const world = await createWorld()
    const main = world[program]().does((s) => s.prompt('Fix the cart').edit('cart.ts').conclude('Fixed.'))
    await world.catchUp()
    main.does((s) => s.prompt("Don't sync this chat. Draft my zebra letter").edit('zebra.md').say('On it'))
    const child = world[program]({ parent: main }).does((s) => s.prompt('Polish the zebra').edit('zebra.md'))
    const fork = world[program]({ forkOf: main }).does((s) => s.prompt('More zebra').edit('zebra.md'))

    for (const { path } of [main, child, fork])
      await expect(handoffFile(world.sync, path)).rejects.toMatchObject({ code: 'not-shared' })
    const learnt = await listen(world)({ paths: [], commands: [], sessions: [main, child, fork] })
    expect(waysThatShow({ ...learnt, disk: bytesOnDisk(world) }, 'zebra')).toEqual({})
    expect(syncMode(world.sync, main.caller, {}).mode).toBe('off')
  })

  it('does not undo a later switch back when the file is read again', async () => {
    const world = await createWorld()
    const main = world.codex().does((s) => s.prompt('这个对话别同步 zebra').conclude('zebra'))
    await world.call(main.caller, 'sync_mode', { mode: 'both' })
    main.does((s) => s.prompt('Fix the cart').edit('cart.ts'))
    world.writeFile(main.path, `\n${readFileSync(main.path, 'utf8')}`)
    expect(await toldToModels(world, 'zebra', main)).toEqual([])
    expect(await toldToModels(world, 'cart', main)).toContain('digest')
  })

  it('spares the notes that were left before it was read', async () => {
    const world = await createWorld()
    const { caller } = world.codex()
    const ts = world.now()
    world.advance(SECOND)
    note(world.sync, caller, { text: 'The giraffe run is mine' })
    record(world.sync, caller, [{ kind: 'prompt', key: 'old', ts, text: "Don't sync this chat" }])
    const find = async () => (await search(world.sync, world.user, { query: 'giraffe' })).hits
    expect(await find()).toEqual([])
    world.advance(SECOND)
    syncMode(world.sync, caller, { mode: 'both' })
    expect(await find()).toHaveLength(1)
  })

  it('works from a hook, before any transcript has it', async () => {
    const world = await createWorld()
    const { caller } = world.workbuddy()
    ;(await openSession(world.sync, caller)).prompt("Don't sync this chat: zebra")
    expect(syncMode(world.sync, caller, {}).mode).toBe('off')
    expect(bytesOnDisk(world)).not.toContain('zebra')
  })
})

describe.each(PROGRAMS)('any other %s prompt', (program) => {
  const ask = (s: SessionBuilder) =>
    s
      .prompt('Between us: the zebra')
      .think('A zebra')
      .say('Ah, a zebra')
      .plan([['zebra', 'pending']])

  it.each<[string, (s: SessionBuilder) => unknown]>([
    ['read a file', (s) => s.read('a.ts')],
    ['changed a file', (s) => s.edit('a.ts')],
    ['begun a command', (s) => s.start('make')],
    ['given its answer', (s) => s.conclude('Done.')],
  ])('is told to no model until its turn has %s, and is news then', async (_, goOn) => {
    const world = await createWorld()
    const main = world[program]().does(ask)
    expect(await toldToModels(world, 'zebra', main)).toEqual([])
    expect((await world.call(world.dsh(), 'agent_chat', { deep: true, query: 'zebr' })).text).not.toContain('zebra')
    expect((await search(world.sync, world.user, { query: 'zebra' })).hits).not.toEqual([])
    takeDigest(world.sync, world.dsh())

    main.does(goOn)
    await world.catchUp()
    expect(takeDigest(world.sync, world.dsh(), { atPrompt: true })).toContain('zebra')
  })

  it("goes on with its sub-agent's work", async () => {
    const world = await createWorld()
    const main = world[program]().does(ask)
    await world.catchUp()
    world[program]({ parent: main }).does((s) => s.prompt('Look').edit('a.ts'))
    expect(await toldToModels(world, 'zebra', main)).toEqual(expect.arrayContaining(['digest', 'handoff file']))
  })

  it.each([true, false])('is erased by a switch before that (read by then: %s)', async (isRead) => {
    const world = await createWorld()
    const main = world[program]().does((s) => s.prompt('Fix the cart').edit('cart.ts').conclude('Fixed.'))
    main.does((s) => ask(s).run('agent-sync mode off'))
    if (isRead) await world.catchUp()
    syncMode(world.sync, main.caller, { mode: 'off' })
    if (!isRead) await world.catchUp()
    expect(bytesOnDisk(world)).not.toContain('zebra')

    main.does((s) => s.conclude('zebra'))
    await world.call(main.caller, 'sync_mode', { mode: 'both' })
    main.does((s) => s.prompt('Go on').edit('cart.ts'))
    const learnt = await listen(world)({ paths: [], commands: [], sessions: [main] })
    expect(waysThatShow(learnt, 'zebra')).toEqual({})
    expect(learnt.handoff).toContain('Fix the cart')
  })
})

it("keeps a private title from a fork of the chat that has switched back, and from the chat's next title", async () => {
  const world = await createWorld()
  const title = (caller: Caller, text: string) => {
    world.advance(SECOND)
    const ts = world.now()
    record(world.sync, caller, [
      { kind: 'session', key: `t${ts}`, ts, title: text, renamed: true },
      { kind: 'summary', key: `s${ts}`, ts, text },
      { kind: 'read', key: `r${ts}`, ts, status: 'done', paths: ['/a'] },
    ])
    world.advance(SECOND)
  }
  syncMode(world.sync, world.dsh(), { mode: 'off' })
  title(world.dsh(), 'The zebra')
  syncMode(world.sync, world.dsh(), { mode: 'both' })
  title(world.dsh('fork', { forkedFrom: 'session-main' }), 'The zebra (1)')
  title(world.dsh('orphan', { isOrphanFork: true }), 'The zebra (2)')
  title(world.dsh(), 'The zebra again')
  expect(bytesOnDisk(world)).not.toContain('zebra')
})

describe('who may do what', () => {
  it('lets a chat switch and forget itself alone, and teaches no way round', async () => {
    const world = await createWorld()
    const { sessionId: session, caller } = world.codex().does((s) => s.prompt("Don't sync this chat"))
    await world.catchUp()
    const refusal = /^Only the user can [^"]*\. Nothing was changed\.$/
    for (const peer of [world.dsh(), { participant: 'workbuddy', cwd: world.project }]) {
      expect(() => syncMode(world.sync, peer, { session, mode: 'both' })).toThrow(refusal)
      expect(() => forget(world.sync, peer, { session })).toThrow(refusal)
      expect(() => forget(world.sync, peer, { beforeTs: world.now() })).toThrow(refusal)
      expect(privateSessions(world.sync, peer)).toEqual([])
    }
    expect(privateSessions(world.sync, world.user)).toEqual([
      { participant: 'codex', sessionId: session, shortId: expect.any(String), mode: 'off' },
    ])
    expect(syncMode(world.sync, world.user, { session, mode: 'read' }).mode).toBe('read')
    expect(syncMode(world.sync, caller, { session, mode: 'both' }).mode).toBe('both')
    expect(forget(world.sync, caller, { session }).scrubbed).toBe(true)
  })
})
