import { join } from 'node:path'
import { asObject, asString, clip, messageOf, redact } from '@agent-sync/contract'
import type { Machine } from '@agent-sync/contract/host'
import { dataFolder } from '@agent-sync/core'
import { removeReport, STORE_FORMAT, writeFault, writeReport } from '@agent-sync/core/internal'
import { BOOT_FILE, ERROR_FILE } from '@agent-sync/participants/dsh'
import manifest from '../package.json' with { type: 'json' }

const RECENT_ERRORS = 2
const MAX_ERROR_CHARS = 200
/** The same fault is written again no sooner than this. */
const REPEAT_MS = 60_000

type State = 'starting' | 'running' | 'failed'

/** Stands in for a console, since DSH shows no plugin's log. No method throws. */
export class Diagnosis {
  readonly #baseDir: string
  /** The default folder too: `doctor` looks there, and it may be writable when the chosen one is not. */
  readonly #folders: string[]
  readonly #stages = ['apply']
  readonly #sessions = new Set<string>()
  readonly #counts = { sessionEventsSeen: 0, eventsRecorded: 0, eventsFiltered: 0, lastEventType: '' }
  #errors: { where: string; message: string; ts: number }[] = []
  #state: State = 'starting'

  constructor(machine: Machine, config: unknown) {
    this.#baseDir = dataFolder(machine, asString(asObject(config).baseDir))
    this.#folders = [...new Set([this.#baseDir, dataFolder(machine)])]
  }

  reach(stage: string): void {
    if (!this.#stages.includes(stage)) this.#stages.push(stage)
  }

  /** Writes `boot.json`. A start with no fault removes the error of an earlier one. */
  enter(state: State): void {
    if (state === 'running') this.reach('ready')
    this.#state = state
    const about = {
      version: manifest.version,
      storeFormat: STORE_FORMAT,
      node: process.version,
      pid: process.pid,
      baseDir: this.#baseDir,
    }
    for (const path of this.#paths(BOOT_FILE)) writeReport(path, { state, stages: this.#stages, ...about })
    if (state === 'running' && this.#errors.length === 0) this.#paths(ERROR_FILE).forEach(removeReport)
  }

  fault(where: string, error: unknown): undefined {
    const message = redact(messageOf(error))
    const ts = Date.now()
    if (this.#errors.some((known) => known.message === message && ts - known.ts < REPEAT_MS)) return
    const others = this.#errors.filter((known) => known.message !== message)
    this.#errors = [...others, { where, message, ts }].slice(-RECENT_ERRORS)

    const saved = this.#paths(ERROR_FILE).map((path) => writeFault(path, where, error, { stages: this.#stages }))
    if (!saved.includes(true)) console.error(`agent-sync (${where}): ${message}`)
  }

  /** A delay is most often the effect of a fault just before, whose message it must not replace. */
  delay(where: string, message: string): void {
    if (this.#errors.every(({ ts }) => Date.now() - ts >= REPEAT_MS))
      this.fault(where, Object.assign(new Error(message), { code: 'late' }))
  }

  /** The same function, with a throw turned into a fault. */
  guard<Args extends unknown[]>(where: string, work: (...args: Args) => void): (...args: Args) => void {
    return (...args) => {
      try {
        work(...args)
      } catch (error) {
        this.fault(where, error)
      }
    }
  }

  /** Counts an event of the host. One that is not work is filtered. */
  countSeen(sessionId: string | undefined, type: string, isWork: boolean): void {
    this.#counts.sessionEventsSeen++
    this.#counts.lastEventType = type
    if (!isWork) this.#counts.eventsFiltered++
    if (sessionId !== undefined) this.#sessions.add(sessionId)
  }

  /** Counts an event that has reached the store, where a mode or `exclude` may still keep it out. */
  countStored(isShared: boolean): void {
    this.#counts[isShared ? 'eventsRecorded' : 'eventsFiltered']++
  }

  /** Holds nothing that anybody said, and no id of a chat that may be private. */
  selflog() {
    const recentErrors = this.#errors.map(({ where, message }) => `${where}: ${clip(message, MAX_ERROR_CHARS)}`)
    return { state: this.#state, ...this.#counts, sessionsSeen: this.#sessions.size, recentErrors }
  }

  #paths(file: string): string[] {
    return this.#folders.map((folder) => join(folder, file))
  }
}
