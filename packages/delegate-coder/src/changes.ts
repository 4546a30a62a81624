// Which files changed during a delegation, and what was running when they did.
import {
  changeOf,
  checkpoint,
  compareCheckpoints,
  covers,
  DEPENDENCIES,
  isSame,
  leavesRoot,
  look,
  versionOf,
} from '@agent-sync/workspace'
import type { Change, CheckpointOptions, Look, Store as Versions, Version } from '@agent-sync/workspace'

/** `later` is for a file that was written after DSH had ended in mid-run. */
export type Author = 'file tool' | 'shell' | 'acceptance' | 'later'

export interface Entry extends Change {
  by: Author
}

/** All that a watch knows, as JSON. With the latest checkpoint, another process can finish it. */
export interface Journal {
  /** Up to the latest checkpoint, oldest first. */
  entries: Entry[]
  /** The file tools' writes since. */
  writes: Entry[]
  /** The author of any other change since. None, until the coder's first command. */
  running?: 'shell' | 'acceptance'
  usedShell: boolean
  /** A command may go on writing after it has returned. */
  lingering: boolean
  /** Places that could not be read. */
  unread: string[]
}

export interface WatchOptions extends Pick<CheckpointOptions, 'skip' | 'maxFiles' | 'inScope'> {
  root: string
  store: Versions
  /** Called after each step, with the checkpoint when that is new. */
  save(journal: Journal, latest?: Look): void
}

export type ChangeWatch = ReturnType<typeof resumeWatch>

export async function watchChanges(options: WatchOptions): Promise<ChangeWatch> {
  const first = await checkpoint(options.root, options)
  const journal: Journal = {
    entries: [],
    writes: [],
    usedShell: false,
    lingering: false,
    unread: summarise(first.unread),
  }
  options.save(journal, first)
  return resumeWatch(journal, first, options)
}

/**
 * The coder's file tools say what they write. So any other change counts as the run's only from the coder's
 * first command on, or while the acceptance command runs.
 */
export function resumeWatch(journal: Journal, latest: Look, options: WatchOptions) {
  const { root, store } = options
  let firstCommand: Promise<void> | undefined
  let checking: Promise<unknown> | undefined

  async function advance(next: Journal['running'], isLater?: (path: string) => boolean): Promise<void> {
    const now = await checkpoint(root, { ...options, previous: latest })
    const found = await compareCheckpoints(latest, now, { store })
    const { running } = journal
    for (const change of withWrites(found, journal.writes.splice(0), latest, now)) {
      const by = change.by ?? (running && isLater?.(change.path) ? 'later' : running)
      if (by) journal.entries.push({ ...change, by })
    }
    journal.unread = [...new Set([...journal.unread, ...summarise(now.unread)])].sort()
    journal.running = next
    latest = now
    options.save(journal, latest)
  }

  function versionAt(path: string): Version | undefined {
    return versionIn(look(root, { store, paths: [path], only: true }).files[0])
  }

  return {
    journal,
    /** Call before each command of the coder's. */
    beforeCommand(lingers: boolean): Promise<void> {
      journal.lingering ||= lingers
      journal.usedShell = true
      return (firstCommand ??= advance('shell'))
    },
    /** Call before a file tool writes, and what this gives afterwards. It works even where no checkpoint reaches. */
    beforeWrite(path: string): () => void {
      const before = versionAt(path)
      return () => {
        const after = versionAt(path)
        if (isSame(before, after)) return
        journal.writes.push({ ...changeOf({ root, path }, before, after), by: 'file tool' })
        options.save(journal)
      }
    },
    duringAcceptance<Result>(run: () => Promise<Result>): Promise<Result> {
      const result = advance(journal.lingering ? 'shell' : 'acceptance')
        .then(run)
        .finally(() => advance(journal.usedShell ? 'shell' : undefined))
      checking = result
      return result
    },
    async finish(isLater?: (path: string) => boolean): Promise<void> {
      // A cancel can end the coder in the middle of either.
      await Promise.allSettled([firstCommand, checking])
      if (journal.running) await advance(undefined, isLater)
      else journal.entries = [...journal.entries, ...journal.writes.splice(0)]
    },
  }
}

/** Splits each change that two checkpoints show into the file tools' writes and what happened around them. */
function withWrites(found: Change[], writes: Entry[], before: Look, after: Look): (Change & { by?: Author })[] {
  const written = Map.groupBy(writes, ({ path }) => path)
  const split = [...written].flatMap(([path, own]) => {
    if (!covers(before, path) || !covers(after, path)) return own
    const unchanged = () => versionIn(after.files.find((file) => file.path === path))
    const whole = found.find((change) => change.path === path) ?? { before: unchanged(), after: unchanged() }
    const gap = (from?: Version, to?: Version) =>
      isSame(from, to) || (from && to && !(from.id && to.id)) ? [] : [changeOf({ root: after.root, path }, from, to)]
    const steps = own.flatMap((write, at) => [...gap(at > 0 ? own[at - 1]?.after : whole.before, write.before), write])
    return [...steps, ...gap(own.at(-1)?.after, whole.after)]
  })
  return [...found.filter(({ path }) => !written.has(path)), ...split]
}

/** Without its stamp, so a version that was not read differs from every other. */
const versionIn = (file?: Version) => file && versionOf(file)

/** Thousands of unread paths are named by their dependency folder, or else their top folder. */
function summarise(unread: readonly string[]): string[] {
  const names = unread.map((path) => {
    const dependencies = DEPENDENCIES.exec(path)
    if (dependencies) return path.slice(0, dependencies.index + dependencies[0].length)
    const segments = path.split('/')
    return segments.slice(0, leavesRoot(path) ? segments.lastIndexOf('..') + 2 : 1).join('/')
  })
  return [...new Set(names)]
}
