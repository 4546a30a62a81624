// What we keep under DSH's home: for a week, a folder for each delegation and the versions of its files.
import { createHash, randomBytes } from 'node:crypto'
import { existsSync, readdirSync, unlinkSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import { attempt, DAY_MS } from '@agent-sync/contract/internal'
import { type Change, openStore as openVersions, readIfPresent, writePrivateFile } from '@agent-sync/workspace'
import type { Journal } from './changes.ts'
import type { Check } from './check-files.ts'
import type { RunFile } from './review.ts'
import type { Patterns } from './scope.ts'

/** One delegation. It is saved as it goes, so that it survives a kill. */
export interface Run {
  id: string
  /** The name of its folder. */
  name: string
  sessionId: string
  startedAt: number
  endedAt?: number
  model: string
  /** The workspace's real path, and where git stood there. */
  root: string
  commit?: string
  patterns: Patterns
  check: Check
  coderId?: string
  /** The process that runs it, unless that is known to have given it up. */
  owner?: { pid: number; startedAt: number }
  phase: 'coding' | 'checking' | 'ended' | 'interrupted'
  /** Until it has ended. From then on there are `files`. */
  journal?: Journal
  files?: RunFile[]
  /** What undoing it has done to files so far, and which files that settled. */
  undone?: { changes: Change[]; paths: string[] }
}

/** Some providers reuse call ids, so the task and the time are part of a call's name. */
export interface CallName {
  sessionId: string
  callId: string
  task: string
  /** When the call was made. */
  calledAt?: number
}

type RunFileName = 'run.json' | 'checkpoint.json' | 'processes.txt' | 'changes.diff'

export type Store = ReturnType<typeof openStore>

const KEEP_MS = 7 * DAY_MS
const MAX_VERSION_BYTES = 500_000_000

export function openStore(folder: string) {
  const runs = join(folder, 'runs')
  const versions = openVersions(join(folder, 'versions'), {
    binaries: true,
    maxAgeMs: KEEP_MS,
    maxBytes: MAX_VERSION_BYTES,
  })
  const pathOf = ({ name }: { name: string }, file: RunFileName) => join(runs, name, file)
  const sessionFile = (kind: 'picked' | 'news', sessionId: string) => join(folder, kind, hash(sessionId))
  const callHash = ({ callId, task }: CallName) => hash(`${callId} ${task.trim()}`)
  const save = (run: Run) => writePrivateFile(pathOf(run, 'run.json'), JSON.stringify(run))

  /** Oldest first. A folder's name holds all that a run is looked up by. */
  function entries() {
    return (existsSync(runs) ? readdirSync(runs) : []).sort().map((name) => {
      const [startedAt, session, call, id = ''] = name.split('-')
      const isExpired = Number(startedAt) < Date.now() - KEEP_MS
      return { name, startedAt: Number(startedAt), isExpired, session, call, id }
    })
  }

  function read(entry?: { name: string; isExpired?: boolean }): Run | undefined {
    const text = entry && !entry.isExpired ? readIfPresent(pathOf(entry, 'run.json')) : undefined
    // A power cut can leave a file with the wrong bytes. That run is lost, and the others must still work.
    return text ? attempt(() => JSON.parse(text) as Run) : undefined
  }

  return {
    folder,
    versions,
    pathOf,
    reread: (run: Run) => read(run),
    begin(call: CallName, facts: Pick<Run, 'model' | 'root' | 'commit' | 'patterns' | 'check'>): Run {
      const [id, startedAt] = [randomBytes(4).toString('hex'), Date.now()]
      const name = [startedAt, hash(call.sessionId), callHash(call), id].join('-')
      const owner = { pid: process.pid, startedAt: performance.timeOrigin }
      const run: Run = { ...facts, id, name, sessionId: call.sessionId, startedAt, owner, phase: 'coding' }
      save(run)
      return run
    },
    update: (run: Run, changes: Partial<Run>) => save(Object.assign(run, changes)),
    byId: (id: string) => read(entries().find((entry) => entry.id === id)),
    ofCall(call: CallName): Run | undefined {
      const [session, name] = [hash(call.sessionId), callHash(call)]
      const named = entries().filter((entry) => entry.session === session && entry.call === name)
      const { calledAt } = call
      return read(calledAt ? named.find(({ startedAt }) => startedAt >= calledAt) : named.at(-1))
    },
    /** Oldest first, with those that a fork has `inherited`. */
    ofSession(sessionId: string, inherited: readonly string[] = [], last = Infinity): Run[] {
      const session = hash(sessionId)
      const own = entries().filter((entry) => entry.session === session || inherited.includes(entry.id))
      return own.slice(-last).flatMap((entry) => read(entry) ?? [])
    },
    async removeExpired(): Promise<void> {
      const expired = entries().filter(({ isExpired }) => isExpired)
      for (const { name } of expired) await rm(join(runs, name), { recursive: true, force: true })
      if (expired.length > 0) versions.prune()
    },
    /** When the card's picker was last used in this session. */
    pickedAt: (sessionId: string) => Number(readIfPresent(sessionFile('picked', sessionId)) ?? 0),
    markPicked: (sessionId: string) => writePrivateFile(sessionFile('picked', sessionId), String(Date.now())),
    /** What happened outside the lead's calls waits here for its next step. */
    addNews(sessionId: string, text: string): void {
      const file = sessionFile('news', sessionId)
      writePrivateFile(file, `${readIfPresent(file) ?? ''}${text}\n\n`)
    },
    takeNews(sessionId: string): string | undefined {
      const file = sessionFile('news', sessionId)
      const news = readIfPresent(file)
      if (news !== undefined) unlinkSync(file)
      return news?.trimEnd()
    },
  }
}

function hash(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 16)
}
