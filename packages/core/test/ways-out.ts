// Every way in which the core gives out what a session did.
import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { codeOf, messageOf } from '@agent-sync/contract'
import {
  type Caller,
  check,
  createFeed,
  exportEnvelopes,
  gate,
  handoff,
  handoffFile,
  listProjects,
  overview,
  refreshInbox,
  search,
  status,
  takeDigest,
} from '@agent-sync/core'
import { textUnder } from './disk-bytes.ts'
import type { World } from './world.ts'

export interface Probe {
  /** Files and commands to reach for, so that the gate shows its evidence. */
  paths: string[]
  commands: string[]
  /** The sessions to ask for by id and by file. With any, every project is asked for too. */
  sessions?: { sessionId?: string; path?: string }[]
}

/** Call it before the work is done. Its result gives, by way out, all that a newcomer to the project can learn. */
export function listen(world: World): (probe: Probe) => Promise<Record<string, string>> {
  const feeds = { here: createFeed(world.sync, world.user, {}), all: createFeed(world.sync, world.user, { all: true }) }
  const regular = { participant: 'regular', sessionId: 'regular', cwd: world.project }
  takeDigest(world.sync, regular)

  return async ({ paths, commands, sessions = [] }) => {
    const { sync, user } = world
    const newcomer = (): Caller => ({ participant: 'newcomer', sessionId: randomUUID(), cwd: world.project })
    const all = sessions.length > 0
    const learnt: Record<string, string> = {}

    async function learn(way: string, ask: () => unknown): Promise<void> {
      let answer: unknown
      try {
        answer = await ask()
      } catch (error) {
        if (!['not-shared', 'unknown-session', 'unreadable-file'].includes(codeOf(error) ?? '')) throw error
        answer = messageOf(error)
      }
      learnt[way] = `${learnt[way] ?? ''}\n${JSON.stringify(answer)}`
    }
    const call = (name: string, args: object, way = name) => learn(way, () => world.call(newcomer(), name, args))

    await world.catchUp()
    await learn('digest', () => [newcomer(), regular].map((caller) => takeDigest(sync, caller, { atPrompt: true })))
    await call('agent_watch', {})
    await call('agent_target', { all })
    await call('agent_handoff', {})
    await call('agent_chat', { all, limit: 200 })
    await call('agent_chat', { all, query: 'about', kinds: ['prompt', 'tool', 'turn'], limit: 200 })
    await call('agent_chat', { deep: true }, 'choices')
    await call('agent_target', { all, session: 'about' }, 'choices')
    await learn('search', () => search(sync, user, { all, query: 'about', limit: 1000 }))
    await learn('status', () => [status(sync, user, { all, limit: 100 }), all && listProjects(sync)])
    await learn('overview', () => overview(sync, newcomer()))
    await learn('export', () => [...exportEnvelopes(sync, user, { all })])
    await learn('feed', all ? feeds.all : feeds.here)

    const reach = { key: 'reach', ts: world.now(), status: 'running' } as const
    // In mode `read` the call is judged, and leaves no trace to be found by the next one.
    const reader = (): Caller => ({ ...newcomer(), startMode: 'read' })
    for (const path of paths) {
      await learn('gate', () => gate(sync, reader(), { ...reach, kind: 'edit', paths: [path] }))
      await call('agent_write', { action: 'check', paths: [path] })
    }
    for (const command of commands) {
      await learn('gate', () => gate(sync, reader(), { ...reach, kind: 'command', command }))
      await learn('check', () => check(sync, user, { command }))
    }

    for (const { sessionId: session, path } of sessions) {
      await call('agent_target', { session })
      await call('agent_target', { session: session?.slice(0, 4) }, 'choices')
      await call('agent_handoff', { fileTarget: session })
      await learn('handoff', () => handoff(sync, user, { session }))
      await learn('deep', () => search(sync, user, { session, deep: true, limit: 1000, textChars: 2000 }))
      if (path) await learn('handoff file', () => handoffFile(sync, path))
    }

    refreshInbox(sync)
    if (all) await learn('inbox', () => textUnder(join(world.folder, 'inbox')))
    return learnt
  }
}

/** The ways out whose text matches, each with the first match in its context. */
export function waysThatShow(learnt: Record<string, string>, word: string): Record<string, string> {
  const pattern = new RegExp(`.{0,80}${word}.{0,80}`, 'i')
  const shown = Object.entries(learnt).filter(([, text]) => text.toLowerCase().includes(word))
  return Object.fromEntries(shown.map(([way, text]) => [way, pattern.exec(text)![0]]))
}
