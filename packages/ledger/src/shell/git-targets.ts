// Which uncommitted files a git call throws away, stages, commits or switches under.
import { resolvePath } from '@agent-sync/contract'
import { type Arguments, looksLikeFile, names } from './arguments.ts'
import type { GitCall, GitState, GitTarget } from './effects.ts'
import { literal, pathOf, type Scope, type Word } from './scope.ts'

type Reach = Omit<GitTarget, 'path' | 'fromRoot' | 'except'>

const STAGING = names('rm mv update-index read-tree')
const COMMITTING = names('merge rebase pull cherry-pick revert am update-ref')
const WHOLE_TREE = [literal(':/')]
const TRACKED: GitState[] = ['modified']
const NOT_IGNORED: GitState[] = ['modified', 'untracked']
const ALL: GitState[] = ['modified', 'untracked', 'ignored']
const FROM_ROOT = /^:(?:\/|\(top\))/
const EXCLUDED = /^:(?:[!^]|\(exclude\))/

/** Returns what the call does, which is known for more calls than their files are. */
export function recordGitTargets(subcommand: string, given: Arguments, scope: Scope): GitCall['action'] | undefined {
  const { operands } = given
  const [first, ...rest] = operands
  const forces = given.has('-f', '--force')
  const nested = given.has('--recurse-submodules') ? 'also' : undefined
  const discard = (paths: readonly Word[], hits = TRACKED, more: Partial<Reach> = {}) =>
    recordTargets(scope, paths, { action: 'discard', hits, nested, ...more })
  const stage = (paths: readonly Word[], hits: GitState[]) => recordTargets(scope, paths, { action: 'stage', hits })

  switch (subcommand) {
    case 'reset':
      return given.has('--hard') ? discard(WHOLE_TREE) : given.has('--merge') ? 'discard' : 'stage'
    case 'switch':
    case 'checkout': {
      const paths = subcommand === 'checkout' ? checkedOutPaths(given) : []
      if (paths.length > 0) return discard(paths)
      const discards = forces || given.has('--discard-changes')
      if (discards) discard(WHOLE_TREE)
      const creates = given.has('-b', '-B', '-c', '-C', '--create')
      // Only the disk can tell the folder in `git checkout src` from a branch.
      const orPath = subcommand === 'checkout' && !creates ? pathOf(scope, first) : undefined
      if (orPath) discard([first!], TRACKED, { orPath })
      // A new branch that starts here changes no file.
      if (first || creates)
        recordTargets(scope, WHOLE_TREE, { action: 'switch', hits: first ? NOT_IGNORED : [], orPath })
      return discards || given.has('-p') ? 'discard' : 'switch'
    }
    case 'restore':
      return given.has('-S', '--staged') && !given.has('-W', '--worktree') ? 'stage' : discard(operands)
    case 'clean': {
      const hits: GitState[] = given.has('-X')
        ? ['ignored']
        : given.has('-x')
          ? ['untracked', 'ignored']
          : ['untracked']
      return discard(first ? operands : [literal('.')], hits)
    }
    case 'stash': {
      const action = given.dashesAt === 0 ? undefined : first?.text
      if (action !== undefined && action !== 'push' && action !== 'save') return 'discard'
      const paths = action === 'save' ? [] : action ? rest : operands
      const hits = given.has('-a', '--all') ? ALL : given.has('-u', '--include-untracked') ? NOT_IGNORED : TRACKED
      return discard(paths.length > 0 ? paths : WHOLE_TREE, hits)
    }
    case 'worktree':
      // Without force, git removes only a clean worktree, but its ignored files go with it.
      return first?.text === 'remove' ? discard(rest, forces ? ALL : ['ignored']) : undefined
    case 'submodule':
      if (!forces || !/^(?:update|deinit)$/.test(first?.text ?? '')) return undefined
      return discard(rest.length > 0 ? rest : WHOLE_TREE, first!.text === 'deinit' ? ALL : TRACKED, { nested: 'only' })
    case 'add':
    case 'stage': {
      const hits = given.has('-u', '--update') ? TRACKED : forces ? ALL : NOT_IGNORED
      return stage(first || !given.has('-A', '--all', '-u', '--update') ? operands : WHOLE_TREE, hits)
    }
    case 'commit':
      stage(given.has('-a', '--all') ? WHOLE_TREE : operands, TRACKED)
      return recordTargets(scope, first ? operands : WHOLE_TREE, { action: 'commit', hits: TRACKED })
    case 'bisect':
      return 'switch'
    case 'branch':
      return forces || given.has('-D', '-M') ? 'discard' : undefined
    case 'apply':
      return given.has('--index', '--cached', '-3', '--3way') ? 'stage' : undefined
    default:
      return STAGING.has(subcommand) ? 'stage' : COMMITTING.has(subcommand) ? 'commit' : undefined
  }
}

/** A lone `main` is taken for a branch. After a branch, all are paths. */
function checkedOutPaths(given: Arguments): Word[] {
  if (given.has('-b', '-B', '--orphan')) return []
  const { operands, dashesAt } = given
  return dashesAt === undefined
    ? operands.filter((word, at) => at > 0 || looksLikePath(word))
    : operands.slice(dashesAt)
}

export function looksLikePath(word: Word): boolean {
  return /^[.:]|[\\/*]$/.test(word.text) || looksLikeFile(word.text)
}

function recordTargets(scope: Scope, pathspecs: readonly Word[], reach: Reach): GitCall['action'] {
  const pathIn = (word: Word, prefix: RegExp) => pathOf(scope, asGlob({ ...word, text: word.text.replace(prefix, '') }))
  const excluded = pathspecs.filter((word) => EXCLUDED.test(word.text))
  const included = pathspecs.filter((word) => !EXCLUDED.test(word.text))
  const except = excluded.flatMap((word) => pathIn(word, EXCLUDED) ?? [])

  for (const word of included.length === 0 && excluded.length > 0 ? [literal('.')] : included) {
    const fromRoot = FROM_ROOT.test(word.text) ? asGlob(literal(word.text.replace(FROM_ROOT, ''))).text : undefined
    const path = fromRoot === undefined ? pathIn(word, /^:\(\w+\)/) : pathOf(scope, { ...word, text: '.' })
    if (path === undefined) continue
    scope.effects.gitTargets.push({ ...reach, path, fromRoot, except })
    if (reach.action === 'discard' && !reach.orPath) scope.effects.discards.push(resolvePath(path, fromRoot || '.'))
  }
  return reach.action
}

/** In a pathspec, `*` also matches slashes. */
function asGlob(word: Word): Word {
  return { ...word, text: word.text.replace(/(^|\/)\*(?=\.)/, '$1**/*') }
}
