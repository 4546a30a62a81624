// A run's record from its first checkpoint to its end, which another DSH writes if this one is killed.
import { existsSync, lstatSync, statSync, unlinkSync, utimesSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { attempt } from '@agent-sync/contract/internal'
import { type Look, readIfPresent, writePrivateFile } from '@agent-sync/workspace'
import { resumeWatch, watchChanges, type Journal, type WatchOptions } from './changes.ts'
import { startWatchdog } from './processes.ts'
import { reportFiles } from './report.ts'
import { interruptedText } from './result-text.ts'
import { reviewChanges } from './review.ts'
import { scopeOf } from './scope.ts'
import type { Run, Store } from './store.ts'

const HEARTBEAT_MS = 1000
/** Past this, a live process with the owner's id is taken for another program. */
const SILENCE_MS = 120_000

/** The checkpoint is on disk when this resolves. Call `end` whatever happens next. */
export async function trackRun(store: Store, run: Run, earlier: Run[]) {
  const options = watchOptions(store, run)
  const watch = await watchChanges(options).catch((error: unknown) => {
    store.update(run, { phase: 'ended', endedAt: Date.now(), files: [] })
    throw error
  })
  const endProcesses = startWatchdog(run.id, store.pathOf(run, 'processes.txt'))
  // A throw in a timer would stop DSH. The run's next save reports the fault.
  const beat = () => attempt(() => utimesSync(store.pathOf(run, 'run.json'), new Date(), new Date()))
  const heartbeat = setInterval(beat, HEARTBEAT_MS).unref()
  return {
    watch,
    end: async (): Promise<void> => {
      try {
        await endProcesses()
        await watch.finish()
        close(store, run, {
          phase: 'ended',
          endedAt: Date.now(),
          files: await review(store, run, watch.journal, earlier),
        })
      } finally {
        clearInterval(heartbeat)
        // If that failed, whoever reads the run next tries again.
        if (!run.files) store.update(run, { owner: undefined })
      }
    },
  }
}

/** Gives the run as it stands. One whose DSH is gone is ended now, from what it had saved, and its lead is told. */
export async function settle(store: Store, known: Run): Promise<Run> {
  if (known.files || isAlive(store, known)) return known
  const run = store.reread(known) ?? known
  if (run.files) return run
  const processes = store.pathOf(run, 'processes.txt')
  const lastBeat = modifiedAt(store.pathOf(run, 'run.json')) ?? run.startedAt
  const endedAt = run.endedAt ?? modifiedAt(processes) ?? lastBeat + 2 * HEARTBEAT_MS
  store.update(run, { endedAt, owner: undefined })
  // The watchdog may have been killed along with DSH.
  if (!existsSync(processes)) await startWatchdog(run.id, processes)()
  const saved = readIfPresent(store.pathOf(run, 'checkpoint.json')) ?? ''
  // A power cut can damage the checkpoint. What the journal holds is then all that is known.
  const latest = attempt(() => JSON.parse(saved) as Look)
  const { journal } = run
  if (journal && latest) {
    const watch = resumeWatch(journal, latest, { ...watchOptions(store, run), save: () => {} })
    await watch.finish((path) => changedAt(resolve(run.root, path)) > endedAt)
  } else journal?.entries.push(...journal.writes)
  const unchecked = !latest && journal?.running ? 'what the last commands changed' : undefined
  const files = journal ? await review(store, run, journal, []) : []
  // The card and the lead may both have got here.
  const current = store.reread(run)
  if (current?.files) return current
  close(store, run, { phase: 'interrupted', endedAt, files })
  store.addNews(run.sessionId, interruptedText(run.id, await reportFiles(store, run), unchecked))
  return run
}

export async function settleAll(store: Store, runs: readonly Run[]): Promise<Run[]> {
  const settled: Run[] = []
  for (const run of runs) settled.push(await settle(store, run))
  return settled
}

function isAlive(store: Store, run: Run): boolean {
  if (!run.owner) return false
  const { pid, startedAt } = run.owner
  if (pid === process.pid) return startedAt === performance.timeOrigin
  const silentMs = Date.now() - (modifiedAt(store.pathOf(run, 'run.json')) ?? 0)
  return silentMs < SILENCE_MS && attempt(() => process.kill(pid, 0)) === true
}

function watchOptions(store: Store, run: Run): WatchOptions {
  return {
    root: run.root,
    store: store.versions,
    inScope: scopeOf(run.root, run.patterns).covers,
    // DSH writes in its home all the time.
    skip: dirname(store.folder),
    save(journal, latest) {
      store.update(run, { journal })
      if (latest) writePrivateFile(store.pathOf(run, 'checkpoint.json'), JSON.stringify(latest))
    },
  }
}

function review({ versions }: Store, { root, patterns, check }: Run, { entries }: Journal, earlier: Run[]) {
  return reviewChanges(entries, { root, versions, covers: scopeOf(root, patterns).covers, check, earlier })
}

function close(store: Store, run: Run, ending: Pick<Run, 'phase' | 'endedAt' | 'files'>): void {
  store.update(run, { ...ending, journal: undefined })
  const checkpoint = store.pathOf(run, 'checkpoint.json')
  if (existsSync(checkpoint)) unlinkSync(checkpoint)
}

/** For a file that is gone, when its folder last changed. */
function changedAt(file: string): number {
  return existsSync(file) || dirname(file) === file ? lstatSync(file).ctimeMs : changedAt(dirname(file))
}

function modifiedAt(file: string): number | undefined {
  return statSync(file, { throwIfNoEntry: false })?.mtimeMs
}
