// What we keep under DSH's home: a folder for each delegation, for a week.
import { createHash, randomBytes } from 'node:crypto'
import { existsSync, readdirSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import { readIfPresent, writeWhole } from './files.ts'

/** One delegation. It is saved as it goes, so that it survives a kill. */
export interface Run {
  id: string
  sessionId: string
  startedAt: number
  model: string
  /** The workspace's real path. */
  root: string
  coderId?: string
  /** The process that runs it. */
  owner: { pid: number; startedAt: number }
  phase: 'coding' | 'checking' | 'ended'
}

/** Some providers reuse call ids, so the task is part of a call's name. */
export interface CallName {
  sessionId: string
  callId: string
  task: string
}

export type Store = ReturnType<typeof openStore>

const KEEP_MS = 7 * 24 * 3_600_000

export function openStore(folder: string) {
  const runs = join(folder, 'runs')
  const pickFile = (sessionId: string) => join(folder, 'picked', hash(sessionId))
  const callHash = ({ callId, task }: CallName) => hash(`${callId} ${task.trim()}`)

  /** Oldest first. A folder's name holds all that a run is looked up by. */
  function entries() {
    return (existsSync(runs) ? readdirSync(runs) : []).sort().map((name) => {
      const [startedAt, session, call, id] = name.split('-')
      return { path: join(runs, name), isExpired: Number(startedAt) < Date.now() - KEEP_MS, session, call, id }
    })
  }

  function read(entry?: { path: string; isExpired: boolean }): Run | undefined {
    const text = entry && !entry.isExpired ? readIfPresent(join(entry.path, 'run.json')) : undefined
    return text ? (JSON.parse(text) as Run) : undefined
  }

  const folderOf = (run: Run) => entries().find(({ id }) => id === run.id)!.path

  return {
    folder,
    begin(call: CallName, facts: Pick<Run, 'model' | 'root'>): Run {
      const owner = { pid: process.pid, startedAt: performance.timeOrigin }
      const id = randomBytes(4).toString('hex')
      const run: Run = { ...facts, id, sessionId: call.sessionId, startedAt: Date.now(), owner, phase: 'coding' }
      const name = [run.startedAt, hash(call.sessionId), callHash(call), id].join('-')
      writeWhole(join(runs, name, 'run.json'), JSON.stringify(run))
      return run
    },
    update(run: Run, changes: Partial<Run>): void {
      writeWhole(join(folderOf(run), 'run.json'), JSON.stringify(Object.assign(run, changes)))
    },
    ofCall(call: CallName): Run | undefined {
      const [session, name] = [hash(call.sessionId), callHash(call)]
      return read(entries().findLast((entry) => entry.session === session && entry.call === name))
    },
    async removeExpired(): Promise<void> {
      for (const { path, isExpired } of entries()) if (isExpired) await rm(path, { recursive: true, force: true })
    },
    /** When the card's picker was last used in this session. */
    pickedAt: (sessionId: string) => Number(readIfPresent(pickFile(sessionId)) ?? 0),
    markPicked: (sessionId: string) => writeWhole(pickFile(sessionId), String(Date.now())),
  }
}

function hash(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 16)
}
