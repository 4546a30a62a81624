// Which files changed during a delegation, and what was running when they did.
import { bounded, type Change, type FileReport } from './outcome.ts'
import { leavesWorkspace, type Scope } from './scope.ts'
import { compare, couldCompare, DEPENDENCIES, takeSnapshot, type ScanOptions } from './snapshot.ts'

export interface ChangeWatch {
  /** Call before each command of the coder's. A command that `lingers` may go on writing after it returns. */
  beforeCommand(lingers: boolean): Promise<void>
  /** A file tool's write, which is known even where no snapshot reaches. */
  wrote(change: Change): void
  duringAcceptance<Result>(run: () => Promise<Result>): Promise<Result>
  finish(): Promise<FileReport>
}

export interface WatchOptions extends ScanOptions {
  /** Without a sandbox a command can write anywhere, and only the workspace is watched. */
  sandboxed: boolean
}

/**
 * The coder's file tools cannot leave the scope. So a change outside it is held against the run only from the
 * coder's first command on, and not while the lead's own acceptance command is the only thing running.
 */
export async function watchChanges(scope: Scope, options: WatchOptions): Promise<ChangeWatch> {
  const first = await takeSnapshot(scope, options)
  let latest = first
  let firstCommand: Promise<void> | undefined
  let lingering = false
  const duringShell = new Set<string>()
  const duringAcceptance = new Set<string>()
  const written = new Map<string, Change>()
  const unread = new Set(first.unread)

  async function advance(blame?: Set<string>): Promise<void> {
    const next = await takeSnapshot(scope, options, latest)
    for (const { path } of compare(latest, next)) blame?.add(path)
    for (const path of next.unread) unread.add(path)
    latest = next
  }

  const endCoderTurn = () => advance(firstCommand && duringShell)

  return {
    beforeCommand(lingers) {
      lingering ||= lingers
      return (firstCommand ??= advance())
    },
    wrote(change) {
      if (!written.has(change.path)) written.set(change.path, change)
    },
    async duringAcceptance(run) {
      await endCoderTurn()
      const result = await run()
      await advance(lingering ? duringShell : duringAcceptance)
      return result
    },
    async finish() {
      await endCoderTurn()
      const changes = compare(first, latest)
      const inside = changes.filter(({ path }) => scope.covers(path))
      const outside = changes.filter(({ path }) => !scope.covers(path))
      const unseen = [...written.values()].filter(({ path }) => !couldCompare(first, latest, path))
      const unwatched = options.sandboxed ? [] : ['everything outside the workspace (this session has no sandbox)']
      return {
        changed: bounded([...inside, ...unseen]),
        outside: bounded(outside.filter(({ path }) => duringShell.has(path))),
        byAcceptance: bounded(outside.filter(({ path }) => duringAcceptance.has(path) && !duringShell.has(path))),
        unchecked: bounded(firstCommand ? [...unwatched, ...summarise(unread)] : []),
      }
    },
  }
}

/** Thousands of unread paths are named by their dependency folder, or else their top folder. */
function summarise(unread: ReadonlySet<string>): string[] {
  const names = [...unread].map((path) => {
    const dependencies = DEPENDENCIES.exec(path)
    if (dependencies) return path.slice(0, dependencies.index + dependencies[0].length)
    const segments = path.split('/')
    return segments.slice(0, leavesWorkspace(path) ? segments.lastIndexOf('..') + 2 : 1).join('/')
  })
  return [...new Set(names)].sort()
}
