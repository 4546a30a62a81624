// A law: whatever people do and in whatever order, nothing private comes out or stays on the disk.
import { join } from 'node:path'
import { type Caller, forget, record } from '@agent-sync/core'
import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { bytesOnDisk } from '../disk-bytes.ts'
import { listen } from '../ways-out.ts'
import { type Agent, createWorld, HOUR, SECOND, type World } from '../world.ts'

const STEPS = [
  'work',
  'work',
  'phrase',
  'hint',
  'off',
  'read',
  'both',
  'both',
  'fork',
  'subagent',
  'rename',
  'exclude',
  'forget',
  'forget all',
  'clock ahead',
  'clock back',
  'catch up',
  'restart',
] as const

interface Chat {
  caller: Caller
  /** Absent for a DSH chat. */
  agent?: Agent
  isPrivate: boolean
  isForgotten: boolean
  title?: string
  markers: string[]
}

function createStage(world: World) {
  const vault = world.addProject('vault')
  const secrets = new Set<string>()
  const chats: Chat[] = []
  let count = 0
  let isExcluded = false

  function addChat(start: Agent | Caller, origin?: Chat): Chat {
    const [caller, agent] = 'builder' in start ? [start.caller, start] : [start]
    const chat = { caller, agent, isPrivate: origin?.isPrivate ?? false, isForgotten: false, markers: [] }
    chats.push(chat)
    return chat
  }

  function marker(chat: Chat, isSecret = false): string {
    const word = `marker${count++}x`
    chat.markers.push(word)
    if (isSecret || chat.isPrivate || chat.isForgotten || (isExcluded && chat.caller.cwd === vault)) secrets.add(word)
    return word
  }

  function ask(chat: Chat, text: string): void {
    const ts = world.now()
    if (chat.agent) chat.agent.does((s) => s.prompt(text).say(text))
    else record(world.sync, chat.caller, [{ kind: 'prompt', key: `p${count++}`, ts, text }])
    world.advance(SECOND)
  }

  function finish({ agent, caller }: Chat, word: string): void {
    const [ts, path] = [world.now(), join(caller.cwd, `${word}.ts`)]
    if (agent) agent.does((s) => s.edit(path).run(`make ${word}`, { exitCode: 1, output: word }).conclude(word))
    else
      record(world.sync, caller, [
        { kind: 'edit', key: `e${count++}`, ts, status: 'done', paths: [path] },
        { kind: 'answer', key: `a${count++}`, ts: ts + 1, text: word, final: true },
      ])
    world.advance(SECOND)
  }

  function work(chat: Chat, opening = 'About'): void {
    const word = marker(chat)
    ask(chat, `${opening} ${word}`)
    finish(chat, word)
  }

  function rename(chat: Chat, title: string): void {
    chat.title = title
    if (!chat.agent)
      record(world.sync, chat.caller, [{ kind: 'session', key: `t${count++}`, ts: world.now(), title, renamed: true }])
  }

  async function setMode(chat: Chat, mode: string): Promise<void> {
    await world.call(chat.caller, 'sync_mode', { mode })
    chat.isPrivate = mode !== 'both'
  }

  function relative({ agent, caller }: Chat, link: 'forkOf' | 'parent'): Agent | Caller {
    if (agent) return world[caller.participant as 'codex']({ [link]: agent })
    return {
      ...world.dsh(`session-${count++}`),
      [link === 'parent' ? 'parentSessionId' : 'forkedFrom']: caller.sessionId,
    }
  }

  for (const start of [world.codex(), world.workbuddy(), world.dsh(), world.codex({ cwd: vault })]) work(addChat(start))
  const subagents: Chat[] = []

  async function play(step: (typeof STEPS)[number], index: number): Promise<unknown> {
    const chat = chats[index % chats.length]!
    world.advance(SECOND)
    switch (step) {
      case 'work':
        return work(chat)
      case 'phrase':
        chat.isPrivate = true
        return work(chat, index % 2 ? '这个对话别同步，' : "Don't sync this chat.")
      case 'hint': {
        const word = marker(chat, true)
        ask(chat, `Just between us, ${word}`)
        const told = [
          await world.call(world.dsh('nosy'), 'agent_chat', { all: true }),
          await world.call(world.dsh('nosy'), 'agent_watch'),
        ]
        expect(JSON.stringify(told)).not.toContain(word)
        await setMode(chat, 'off')
        return finish(chat, word)
      }
      case 'off':
      case 'read':
      case 'both':
        return setMode(chat, step)
      case 'fork': {
        const fork = addChat(relative(chat, 'forkOf'), chat)
        // What it copies of a chat that is forgotten later has become its own.
        if (chat.title && secrets.has(chat.title)) rename(fork, `${chat.title} (1)`)
        return work(fork)
      }
      case 'subagent': {
        const subagent = {
          ...addChat(relative(chat, 'parent'), chat),
          markers: chat.markers,
          isForgotten: chat.isForgotten,
        }
        chats.pop()
        subagents.push(subagent)
        return work(subagent)
      }
      case 'rename':
        return rename(chat, marker(chat))
      case 'exclude':
        isExcluded = true
        for (const { caller, markers } of chats) if (caller.cwd === vault) markers.forEach((word) => secrets.add(word))
        world.configure({ exclude: ['vault', `other${index}`] })
        return world.catchUp()
      case 'forget':
        await world.catchUp()
        if (!chat.isForgotten) forget(world.sync, world.user, { session: chat.caller.sessionId! })
        chat.isForgotten = true
        return chat.markers.forEach((word) => secrets.add(word))
      case 'forget all':
        await world.catchUp()
        forget(world.sync, world.user, { beforeTs: world.now() })
        return chats.forEach(({ markers }) => markers.forEach((word) => secrets.add(word)))
      case 'clock ahead':
      case 'clock back':
        return world.advance(step === 'clock ahead' ? 8 * HOUR : -8 * HOUR)
      case 'catch up':
        return world.catchUp()
      case 'restart':
        return world.restart()
    }
  }

  const sessions = () => [...chats, ...subagents].map(({ agent, caller }) => agent ?? caller)
  return { play, secrets, sessions }
}

const RUNS = Number(process.env.PRIVACY_RUNS ?? 25)
const step = fc.tuple(fc.constantFrom(...STEPS), fc.nat(11))

it('lets no private marker out, and leaves none in the data folder', { timeout: 600_000 }, async () => {
  const law = fc.property(fc.array(step, { minLength: 1, maxLength: 30, size: 'max' }), async (steps) => {
    const world = await createWorld()
    const { play, secrets, sessions } = createStage(world)
    for (const [name, index] of steps) await play(name, index)

    const learnt = await listen(world)({ paths: [], commands: [], sessions: sessions() })
    const leaks = Object.entries({ ...learnt, disk: bytesOnDisk(world) }).flatMap(([way, text]) =>
      [...secrets].filter((word) => text.includes(word)).map((word) => `${word} by ${way}`),
    )
    world.close(world.sync)
    expect(leaks).toEqual([])
  })
  await fc.assert(law, { seed: 20270104, numRuns: RUNS })
})
