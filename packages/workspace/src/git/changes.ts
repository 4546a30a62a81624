// Tells what was written in a checkout from what git brought in.
import { lstatSync } from 'node:fs'
import { resolve } from 'node:path'
import { attempt } from '@agent-sync/contract/internal'
import { indexOf, lists } from '../coverage.ts'
import { merge } from '../merge.ts'
import type { Task } from '../task.ts'
import type { Change, Head, Look, Move, Position, Version } from '../types.ts'
import { changeOf, contentOf, isSame, keep, TICK_MS } from '../versions.ts'
import { pathsInStash, type Step } from './history.ts'
import { versionsAt, withPermissions, type Source } from './versions.ts'

/** One checkout between two looks. `head` is where it stands now, and all paths are relative to the looks' root. */
export interface Interval extends Source {
  before: Look
  after: Look
  start: Head
  steps: Step[]
  staged: Set<string>
}

/** Between which two versions a path's own writing lies. Each is on disk, unless a commit is named. */
interface Span {
  path: string
  from?: Position
  to?: Position
  /** The file had uncommitted lines when git brought in this commit's version. */
  onto?: Position
}

/** Undefined when git gives no answer. */
export function* changesInCheckout(
  interval: Interval,
  paths: string[],
): Task<{ changes: Change[]; move?: Move } | undefined> {
  const { root, start, head } = interval
  const [then, now] = [indexOf(interval.before), indexOf(interval.after)]
  const wasListed = (path: string) => lists(interval.before, path)
  const spans = paths
    .filter((path) => !wasListed(path) || !isSame(then.files.get(path), now.files.get(path)))
    .map((path) => spanOf(path, interval))

  const needs = spans.flatMap(({ path, from, to, onto }) =>
    [from, to, onto, (onto || !wasListed(path)) && start].flatMap((at) => (at ? { path, commit: at.commit } : [])),
  )
  const committed = new Map<string | undefined, Map<string, Version>>()
  for (const [commit, group] of Map.groupBy(needs, (need) => need.commit)) {
    const versions = yield* versionsAt(interval, commit, group)
    if (!versions) return undefined
    committed.set(commit, versions)
  }

  const changes: Change[] = []
  for (const { path, from, to, onto } of spans) {
    const onDisk = now.files.get(path)
    const at = ({ commit }: Position) => withPermissions(committed.get(commit)?.get(path), onDisk)
    const was = wasListed(path) ? then.files.get(path) : at(start)
    // A reset that leaves the files alone makes them differ from HEAD, though nothing wrote them.
    if (!to && (isSame(was, onDisk) || (was && !wasListed(path) && !(was.id && onDisk?.id) && isOlder(interval, path))))
      continue
    const before = onto ? carriedOver(was, at(start), at(onto), interval) : from ? at(from) : was
    const after = to ? at(to) : onDisk
    if (!isSame(before, after)) changes.push(changeOf({ root, path }, before, after))
  }

  const ofCleanFiles = changes.filter(({ path }) => !wasListed(path))
  const stopped = head.unfinished && (!start.unfinished || start.commit !== head.commit) ? head.unfinished : undefined
  const brought = stopped
    ? ofCleanFiles.filter(({ path }) => interval.staged.has(path))
    : yield* unstashed(interval, ofCleanFiles)
  const notWritten = new Set(brought)
  return { changes: changes.filter((change) => !notWritten.has(change)), move: moveOf(interval, brought, stopped) }
}

function spanOf(path: string, { steps, before, head }: Interval): Span {
  const touching = steps.filter(({ paths }) => paths.has(path))
  const commits = touching.filter(({ kind }) => kind === 'commit')
  if (commits.length === touching.length) return { path }
  const [first, last] = [commits[0], commits.at(-1)]
  const to = last && last !== touching.at(-1) ? { commit: last.to } : undefined
  if (first === touching[0]) return { path, to }
  const brought = first ? { commit: first.from } : head
  return lists(before, path) ? { path, onto: brought, to } : { path, from: brought, to }
}

/** What the file would hold had the move kept its uncommitted lines. If that cannot be told, what it held. */
function carriedOver(
  was: Version | undefined,
  base: Version | undefined,
  brought: Version | undefined,
  { store }: Source,
) {
  if (isSame(was, base)) return brought
  const [ours, common, theirs] = [was, base, brought].map((version) => version && contentOf(version, store))
  const merged = ours && common && theirs && merge(ours, common, theirs)
  return merged && was && store ? { mode: was.mode, size: merged.length, ...keep(merged, store) } : was
}

/** Changes that a stash brought back: it was popped, or the file is now just as the newest one has it. */
function* unstashed(interval: Interval, changes: Change[]): Task<Change[]> {
  const { root, start, head, deadline } = interval
  if (changes.length === 0) return []
  const top = resolve(root, head.folder)
  const isPopped = (stash: string) => !head.stashes.includes(stash) && head.stashes.length <= start.stashes.length
  const found: Change[] = []
  for (const stash of start.stashes.filter((stash, index) => index === 0 || isPopped(stash))) {
    const holders = yield* pathsInStash({ root: top, deadline }, stash)
    const holderOf = ({ path }: Change) => holders.get(head.folder ? path.slice(head.folder.length + 1) : path)
    for (const [holder, group] of Map.groupBy(changes, holderOf)) {
      if (holder === undefined) continue
      const stashed = isPopped(stash) ? undefined : yield* versionsAt(interval, holder, group)
      const isAsStashed = ({ path, after }: Change) =>
        stashed && isSame(withPermissions(stashed.get(path), after), after)
      found.push(...group.filter((change) => isPopped(stash) || isAsStashed(change)))
    }
  }
  return found
}

function moveOf(
  { root, start, head, steps }: Interval,
  brought: Change[],
  stopped: Head['unfinished'],
): Move | undefined {
  const moves = steps.filter((step): step is Step & { kind: Move['kind'] } => step.kind !== 'commit')
  const isStash = brought.length > 0 || start.stashes[0] !== head.stashes[0]
  const kind = moves[0]?.kind ?? stopped ?? (start.branch !== head.branch ? 'switch' : isStash ? 'stash' : undefined)
  if (!kind) return undefined
  const files = new Set([...moves.flatMap(({ paths }) => [...paths]), ...brought.map(({ path }) => path)]).size
  const position = ({ commit, branch }: Position) => ({ ...(commit && { commit }), ...(branch && { branch }) })
  return { root: resolve(root, head.folder), kind, from: position(start), to: position(head), files }
}

function isOlder({ root, before }: Interval, path: string): boolean {
  return (attempt(() => lstatSync(resolve(root, path)).ctimeMs) ?? Infinity) < before.atMs - TICK_MS
}
