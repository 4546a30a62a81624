// How HEAD got from one look to the next.
import type { Task } from '../task.ts'
import type { Move, Position } from '../types.ts'
import { askGit, type Git } from './run.ts'

export interface Step {
  /** A `commit` records what was written in this checkout. Every other kind brings files in. */
  kind: Move['kind'] | 'commit'
  from?: string
  to?: string
  /** The files that differ between the two. */
  paths: Set<string>
}

const LOG = ['log', '-z', '--no-show-signature', '--max-count=1000']
/** By the start of a reflog message. */
const KINDS: [RegExp, Step['kind']][] = [
  [/^(commit(?! \(merge\))|cherry-pick|revert|am)\b/, 'commit'],
  [/^pull\b/, 'pull'],
  [/^(checkout|switch)\b/, 'switch'],
  [/^(merge|commit)\b/, 'merge'],
  [/^rebase\b/, 'rebase'],
  [/^reset\b/, 'reset'],
]

/** Oldest first, with runs of commits and runs of moves each joined into one. Undefined when git gives no answer. */
export function* stepsBetween(git: Git, before: Position, after: Position, sinceMs: number): Task<Step[] | undefined> {
  if (before.commit === after.commit) return []
  const steps: Step[] = []
  const entries = (yield* reflogSince(git, before, after)) ?? [
    { kind: yield* guessKind(git, before, after, sinceMs), to: after.commit },
  ]
  for (const { kind, to } of entries) {
    const last = steps.at(-1)
    if (last && (last.kind === 'commit') === (kind === 'commit')) last.to = to
    else steps.push({ kind, from: last ? last.to : before.commit, to, paths: new Set() })
  }
  for (const step of steps) {
    const paths = yield* pathsBetween(git, step.from, step.to)
    if (!paths) return undefined
    step.paths = new Set(paths)
  }
  return steps
}

/** The files that a stash holds, each with the commit that holds it: untracked ones are in its third parent. */
export function* pathsInStash(git: Git, stash: string): Task<Map<string, string>> {
  const tracked = (yield* pathsBetween(git, `${stash}^`, stash)) ?? []
  const untracked = (yield* pathsBetween(git, undefined, `${stash}^3`)) ?? []
  return new Map([
    ...tracked.map((path) => [path, stash] as const),
    ...untracked.map((path) => [path, `${stash}^3`] as const),
  ])
}

/** Without a reflog: the commits are the call's own if they are all new, and lie in a line on top of the old one. */
function* guessKind(git: Git, before: Position, after: Position, sinceMs: number): Task<Step['kind']> {
  if (!after.commit) return 'other'
  const range = before.commit ? `${before.commit}..${after.commit}` : after.commit
  const commits = ((yield* askGit(git, [...LOG, '--format=%ct %P', range, '--'])) ?? []).map((record) =>
    record.split(' '),
  )
  const areNew = commits.every(([seconds, , merged]) => !merged && Number(seconds) >= Math.floor(sinceMs / 1000))
  return areNew && commits.at(-1)?.[1] === (before.commit ?? '') ? 'commit' : 'other'
}

/** Undefined where the reflog does not tell. */
function* reflogSince(git: Git, before: Position, after: Position): Task<Pick<Step, 'kind' | 'to'>[] | undefined> {
  const log = [...LOG, '-g', '--format=%H %gs', 'HEAD', '--']
  const entries = ((yield* askGit(git, log)) ?? []).map((record) => {
    const [, to, message = ''] = /^(\w+) (.*)/s.exec(record) ?? []
    return { to, message, kind: KINDS.find(([start]) => start.test(message))?.[1] ?? 'other' }
  })
  // Another process may have moved HEAD again since the second look.
  const newest = entries.findIndex(({ to }) => to === after.commit)
  const end = before.commit
    ? entries.findIndex(({ to }, index) => index > newest && to === before.commit)
    : entries.findIndex(({ message }) => message.startsWith('commit (initial)')) + 1
  return newest < 0 || end <= newest ? undefined : entries.slice(newest, end).reverse()
}

function* pathsBetween(git: Git, from?: string, to?: string): Task<string[] | undefined> {
  const names = ['-r', '-z', '--name-only']
  if (from && to) return yield* askGit(git, ['diff-tree', ...names, '--no-renames', '--ignore-submodules', from, to])
  const only = from ?? to
  return only ? yield* askGit(git, ['ls-tree', ...names, only]) : []
}
