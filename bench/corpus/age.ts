// A store as a year of use leaves it: filled month by month, with notes, and with chats that have slept since.
import { join } from 'node:path'
import { type Caller, catchUp, note, openSync, record, type Sync, takeDigest, USER } from '@agent-sync/core'
import type { Home } from '../support/home.ts'
import { ADAPTERS } from '../workloads/adapters.ts'
import { DAY_MS } from './shapes.ts'

/** Each can come back once. */
export const SLEEPERS = 40
/** What each of them has read. */
export const SLEEPERS_FILE = 'src/slept-on.ts'

const MONTHS = 12
const MONTH_DAYS = 30
const NOTES_PER_DAY = 5

export function sleeper({ project }: Home, days: number, index: number): Caller {
  return { participant: 'codex', sessionId: `asleep-${days}-${index}`, cwd: project }
}

export async function ageStore(home: Home): Promise<void> {
  const endOf = new Map(home.files.map(({ path, endMs }) => [path, endMs]))
  const lastMs = home.files[0]!.endMs
  let [nowMs, writtenByMs] = [0, 0]
  const adapters = ADAPTERS.map((adapter) => ({
    ...adapter,
    identify: (path: string) => ((endOf.get(path) ?? 0) <= writtenByMs ? adapter.identify(path) : undefined),
  }))
  const sync = await openSync({ adapters, machine: { home: home.folder, env: home.env }, now: () => nowMs })
  try {
    for (let days = MONTHS * MONTH_DAYS; days > 0; days -= MONTH_DAYS) {
      nowMs = writtenByMs = lastMs - days * DAY_MS
      await catchUp(sync)
      if (home.files.some((file) => file.days === days)) fallAsleep(sync, home, days)
      for (let left = MONTH_DAYS * NOTES_PER_DAY; left > 0; left--, nowMs += DAY_MS / NOTES_PER_DAY)
        note(sync, { participant: USER, cwd: home.project }, { text: `Leave migration ${days}-${left} alone` })
    }
    // What is stored as it happens is marked for a month, and history that is read late is not.
    ;[nowMs, writtenByMs] = [lastMs - MONTH_DAYS * DAY_MS, Infinity]
    await catchUp(sync)
  } finally {
    sync.close()
  }
}

function fallAsleep(sync: Sync, home: Home, days: number): void {
  const paths = [join(home.project, SLEEPERS_FILE)]
  for (let index = 0; index < SLEEPERS; index++) {
    const caller = sleeper(home, days, index)
    record(sync, caller, [{ kind: 'read', key: 'read', ts: sync.now(), status: 'done', paths }])
    takeDigest(sync, caller)
  }
}
