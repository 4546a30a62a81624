// A process that does what it is sent, under limits that a test cannot put on its own.
import { changes, undo } from '@agent-sync/core/changes'
import { type AgentSession, openSession } from '@agent-sync/core/session'
import { dieAtWrite } from './fuse.ts'
import { appendFileSync, cpSync, rmSync, statfsSync } from 'node:fs'
import { join } from 'node:path'
import { codeOf, messageOf } from '@agent-sync/contract'
import { type Caller, catchUp, note, openSync, search, type Sync } from '@agent-sync/core'
import { EVERY_PROGRAM, openAt, stored } from '../field-reports/programs.ts'

const NOBODY = 65_534
const home = process.argv[2]!
const user = { participant: 'user', cwd: home }
let sync: Sync | undefined
let session: AgentSession | undefined

const connection = async () => (sync ??= await openAt(home))
/** No test depends on the machine's speed. */
const hook = async (caller: Caller) =>
  (session = await openSession(await connection(), caller, { deadline: Date.now() + 60_000 }))

type HostCall = Parameters<AgentSession['beforeCall']>[0]

const actions = {
  dieAtWrite: async (count: number) => dieAtWrite(count),
  open: async () => (await connection()).folder,
  /** With no host's settings, which would replace the stored ones. */
  openAsCommand: async () => (await openSync({ adapters: EVERY_PROGRAM.adapters, machine: { home, env: {} } })).close(),
  catchUp: async () => catchUp(await connection()),
  note: async (text: string) => note(await connection(), user, { text }),
  send: async (caller: Caller, text: string, to: string) => note(await connection(), caller, { text, to }),
  changes: async (caller: Caller) => changes(await connection(), caller, { patch: true }).changes,
  undo: async (caller: Caller, ids: string[]) => undo(await connection(), caller, { ids }),
  beforeCall: async (caller: Caller, call: HostCall) => (await hook(caller)).beforeCall(call),
  afterCall: async (caller: Caller, call: HostCall) => (await hook(caller)).afterCall(call),
  start: async (caller: Caller) => (await hook(caller)).start(),
  news: async (caller: Caller) => (await hook(caller)).news() ?? '',
  confirmNews: async () => session!.confirmNews(),
  finishing: async (caller: Caller) => (await hook(caller)).finishing(),
  stored: async () => stored(await connection()),
  checkIntegrity: async () => (await connection()).bus.checkIntegrity(),
  peakBytes: async () => process.resourceUsage().maxRSS * 1024,

  async search(query: string) {
    const { hits } = await search(await connection(), user, { query, all: true, limit: 10_000 })
    return hits.map(({ text }) => text)
  },

  /** Mode bits do not bind root. */
  async giveUpRoot() {
    if (process.getuid?.() === 0) process.setuid?.(NOBODY)
  },

  /** For a folder that only this process sees. */
  copy: async (from: string, to: string) => cpSync(from, to, { recursive: true }),

  async leaveSpace(folder: string, bytes: number) {
    const { bavail, bsize } = statfsSync(folder)
    appendFileSync(join(folder, 'ballast'), Buffer.alloc(bavail * bsize - bytes))
  },

  async freeSpace(folder: string) {
    rmSync(join(folder, 'ballast'))
  },
}

export type Actions = typeof actions

process.on('message', ([name, ...values]: [keyof Actions, ...never[]]) => {
  const action: (...values: never[]) => Promise<unknown> = actions[name]
  action(...values).then(
    (result) => process.send!({ result }),
    (error: unknown) => process.send!({ error: { code: codeOf(error), message: messageOf(error) } }),
  )
})
