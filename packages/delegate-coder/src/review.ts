// From a run's journal to its files: whose each change is, how large, and whether it alters the check.
import { resolve } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import {
  changeOf,
  commitOf,
  diffOf,
  findCheckout,
  isSame,
  look,
  toReadable,
  uncommitted,
  whyNotUndoable,
} from '@agent-sync/workspace'
import type { Change, Store as Versions, Version } from '@agent-sync/workspace'
import type { Entry } from './changes.ts'
import { altersCheck, isGenerated, type Check } from './check-files.ts'
import type { FileSummary, Group } from './outcome.ts'

export interface RunFile extends FileSummary {
  /** The run's own changes to the file, oldest first. Someone else's may lie between them. */
  history: Change[]
}

export interface ReviewOptions {
  root: string
  versions: Versions
  covers(path: string): boolean
  check: Check
  /** The session's earlier runs, oldest first. */
  earlier: { root: string; commit?: string; files?: RunFile[] }[]
}

const COUNTING_MS = 3000

/** What matters most comes first: the check, then what lies outside the scope, and last what a build wrote. */
export async function reviewChanges(entries: readonly Entry[], options: ReviewOptions): Promise<RunFile[]> {
  const { versions } = options
  const altered = alteredEarlier(options)
  const files: RunFile[] = []
  for (const [path, all] of Map.groupBy(entries, (entry) => entry.path)) {
    const own = all.filter(({ by }) => by !== 'later')
    const history = joinAdjacent(own.length > 0 ? own : all)
    const change = netChange(history)
    if (isSame(change.before, change.after)) continue
    const group = groupOf(own, options.covers(path))
    const notKept = history.map((step) => whyNotUndoable(step, versions)).find(Boolean)
    files.push({ path, kind: change.kind, group, notKept, history })
  }
  files.sort(byImportance)

  const deadline = performance.now() + COUNTING_MS
  for (const file of files) {
    const change = netChange(file.history)
    const diff = performance.now() < deadline ? diffOf(change, versions) : undefined
    Object.assign(file, diff && { added: diff.added, removed: diff.removed })
    // A test that an earlier run had altered is judged against the original, so putting it back is fine.
    const previous = altered.get(file.path)
    const original = previous && netChange(previous.history)
    altered.delete(file.path)
    if (original && isSame(original.after, change.before)) file.check = !isSame(original.before, change.after)
    else file.check = isCheckFile(file, diff?.patch, options)
    if (diff) await setImmediate()
  }
  return [...files, ...stillAltered([...altered.values()], options)].sort(byImportance)
}

export function netChange(history: readonly Change[]): Change {
  return changeOf(history[0]!, history[0]!.before, history.at(-1)?.after)
}

export function currentCommit(root: string): string | undefined {
  const checkout = findCheckout(root)
  return checkout && commitOf(checkout)
}

function groupOf(own: readonly Entry[], isInScope: boolean): Group {
  if (own.length === 0) return 'later'
  if (isInScope) return 'scope'
  return own.some(({ by }) => by === 'shell') ? 'outside' : 'acceptance'
}

function joinAdjacent(entries: readonly Entry[]): Change[] {
  const history: Change[] = []
  for (const { root, path, before, after } of entries) {
    const start = history.length > 0 && isSame(history.at(-1)?.after, before) ? history.pop()?.before : before
    history.push(changeOf({ root, path }, start, after))
  }
  return history
}

function isCheckFile(file: RunFile, patch: string | undefined, { versions, check }: ReviewOptions): boolean {
  // What the check itself writes to an ignored file is its output.
  if (file.group === 'later' || (file.group === 'acceptance' && file.notKept === 'ignored')) return false
  const { before, after } = netChange(file.history)
  function textOf(version?: Version): string | undefined {
    if (!version) return ''
    const bytes = version.notKept ? undefined : versions.read(version.id ?? '')
    return bytes && toReadable(bytes)
  }
  return altersCheck({ path: file.path, kind: file.kind, patch, before: textOf(before), after: textOf(after) }, check)
}

type Altered = RunFile & { commit?: string }

/** The check's files that earlier runs altered, each from its version before the first of them. */
function alteredEarlier({ earlier, root }: ReviewOptions): Map<string, Altered> {
  const altered = new Map<string, Altered>()
  for (const { files = [], commit } of earlier.filter((run) => run.root === root)) {
    for (const file of files.filter(({ group }) => group !== 'earlier' && group !== 'later')) {
      const previous = altered.get(file.path)?.history ?? []
      const follows = isSame(previous.at(-1)?.after, file.history[0]?.before)
      if (file.check)
        altered.set(file.path, { ...file, commit, history: [...(follows ? previous : []), ...file.history] })
      else altered.delete(file.path)
    }
  }
  return altered
}

/** A change to the check stays flagged until someone edits, restores or commits the file. */
function stillAltered(files: Altered[], { root, versions }: ReviewOptions): RunFile[] {
  if (files.length === 0) return []
  const checkout = findCheckout(root)
  const head = currentCommit(root)
  const open = checkout && files.some(({ commit }) => commit !== head) ? uncommitted(checkout) : undefined
  return files.flatMap(({ commit, ...file }) => {
    const isCommitted = commit !== head && open?.every(({ path }) => resolve(path) !== resolve(root, file.path))
    return !isCommitted && isOnDisk(netChange(file.history), versions) ? [{ ...file, group: 'earlier' as const }] : []
  })
}

function isOnDisk({ root, path, after }: Change, store: Versions): boolean {
  const [now] = look(root, { store, paths: [path], only: true }).files
  return now && after ? now.size === after.size && (now.id ?? after.id) === after.id : !now && !after
}

function byImportance(a: RunFile, b: RunFile): number {
  const depth = ({ path }: RunFile) => path.split('/').length
  return rank(a) - rank(b) || depth(a) - depth(b) || (a.path < b.path ? -1 : 1)
}

function rank({ check, group, path, notKept }: RunFile): number {
  if (check) return 0
  if (isGenerated(path)) return 3
  if (group === 'outside') return 1
  return notKept === 'ignored' ? 3 : 2
}
