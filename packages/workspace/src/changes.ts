import { posix, resolve } from 'node:path'
import { covers, indexOf, lists } from './coverage.ts'
import { changesInCheckout } from './git/changes.ts'
import { stepsBetween, type Step } from './git/history.ts'
import { headOf } from './git/versions.ts'
import { list, LOOK_MS, type LookOptions, MAX_FILES, namedPaths, read, type TimedOptions } from './look.ts'
import { shallowFirst } from './paths.ts'
import { runSync, type Task } from './task.ts'
import type { Change, Head, Look, Move } from './types.ts'
import { changeOf, isSame } from './versions.ts'

export interface Comparison {
  /** Shallow paths first. */
  changes: Change[]
  /** At most one for the checkout, and one for each submodule. */
  moves: Move[]
  /** Other files may have changed too. */
  partial: boolean
  /** The second look. */
  look: Look
}

/** Looks again, and compares. Relative `paths` start at the first look's root. */
export function changesSince(before: Look, options: LookOptions = {}): Comparison {
  const only = options.only ?? (before.kind === 'paths' && !before.partial)
  return runSync(compare(before, { ...options, only, deadline: options.deadline ?? Date.now() + LOOK_MS }))
}

function* compare(before: Look, options: TimedOptions): Task<Comparison> {
  const { root } = before
  const { deadline, maxFiles = MAX_FILES } = options
  const listing = yield* list(root, options, before.kind)
  let partial = before.partial

  const histories = new Map<Head, { start: Head; steps: Step[] }>()
  for (const head of listing.look.heads) {
    const start = before.heads.find(({ folder }) => folder === head.folder)
    const steps =
      start && (yield* stepsBetween({ root: resolve(root, head.folder), deadline }, start, head, before.atMs))
    for (const step of steps ?? []) step.paths = new Set([...step.paths].map((path) => posix.join(head.folder, path)))
    if (steps) histories.set(head, { start, steps })
    else partial ||= start !== undefined
  }
  const committed = [...histories.values()].flatMap(({ steps }) =>
    steps.flatMap(({ kind, paths }) => (kind === 'commit' ? [...paths] : [])),
  )
  partial ||= committed.length > maxFiles

  const named = namedPaths(root, root, options)
  const earlier = [...before.files.map(({ path }) => path), ...before.missing]
  const after = yield* read(listing, [...named, ...earlier, ...committed.slice(0, maxFiles)], options)
  const now = indexOf(after)
  const paths = [...now.files.keys(), ...now.missing].filter((path) => covers(before, path))

  const changes: Change[] = []
  const moves: Move[] = []
  const byHead = Map.groupBy(paths, (path) => headOf(after, path))
  const staged = new Set(listing.status?.staged)
  for (const head of [undefined, ...after.heads]) {
    const group = byHead.get(head) ?? []
    const history = head && histories.get(head)
    const found =
      history && (yield* changesInCheckout({ ...options, ...history, root, head, before, after, staged }, group))
    for (const change of found?.changes ?? plainChanges(before, after, group)) changes.push(change)
    if (found?.move) moves.push(found.move)
    partial ||= history !== undefined && !found
  }
  partial ||= after.partial || (before.kind === 'git' && after.kind !== 'git')
  // What was read only for the comparison is dropped, so that a chain of looks does not grow.
  const listed = new Set([...named, ...listing.paths])
  const isNeeded = (path: string) => after.kind === 'paths' || listed.has(path)
  const look = {
    ...after,
    files: after.files.filter(({ path }) => isNeeded(path)),
    missing: after.missing.filter(isNeeded),
  }
  return { changes: changes.sort(shallowFirst), moves, partial, look }
}

/** Without git's help. What a look at a checkout did not list was as committed, and so is unknown here. */
function plainChanges(before: Look, after: Look, paths: string[]): Change[] {
  const [then, now] = [indexOf(before), indexOf(after)]
  return paths.flatMap((path) => {
    const [was, is] = [then.files.get(path), now.files.get(path)]
    const isKnown = before.kind !== 'git' || lists(before, path)
    return isKnown && !isSame(was, is) ? changeOf({ root: before.root, path }, was, is) : []
  })
}
