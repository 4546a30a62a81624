import { type Arguments, names, readArguments } from './arguments.ts'
import type { GitCall, GitState } from './effects.ts'
import { diffPaths, transfer } from './file-programs.ts'
import type { Call } from './program.ts'
import { literal, pathOf, record, type Scope, type Word } from './scope.ts'

const READ_ONLY = names(`
  status log show diff blame grep ls-files ls-tree ls-remote rev-parse rev-list describe shortlog cat-file merge-base
  name-rev check-ignore for-each-ref show-ref diff-tree count-objects reflog version help`)
/** These list when given no operand, or one of `LISTING`. */
const LISTS = names('branch tag remote worktree submodule')
const LISTING = names('list show status get-url')
const STAGING = names('add stage rm mv update-index read-tree')
const COMMITTING = names('commit merge rebase pull cherry-pick revert am update-ref')
const VALUES = '-b -B -m -e -s --source --message --exclude'

export function git(call: Call): void {
  const global = readArguments(call.args, '-C -c --git-dir --work-tree', true)
  const [subcommand, ...args] = global.operands
  if (!subcommand) return
  if (global.operands.length < call.args.length) {
    const folder = global.value('--work-tree', '-C')
    const cwd = folder ? (pathOf(call.scope, folder) ?? '') : call.scope.cwd
    return call.invoke([literal('git'), ...global.operands], { cwd })
  }

  const given = readArguments(args, VALUES)
  if (isReadOnly(subcommand.text, given)) return record(call.scope, 'reads', filesShown(subcommand.text, given))
  call.run()
  const action = actionOf(subcommand.text, given)
  if (action) call.scope.effects.git.push({ subcommand: subcommand.text, action })
  recordChanges(subcommand.text, args, given, call)
}

function isReadOnly(subcommand: string, given: Arguments): boolean {
  const first = given.operands[0]?.text
  if (LISTS.has(subcommand))
    return first === undefined
      ? !given.has('-m', '-M')
      : LISTING.has(first) || given.has('-l', '--list', '--contains', '--merged')
  switch (subcommand) {
    case 'stash':
      return LISTING.has(first ?? '')
    case 'config':
      return given.operands.length < 2 && !given.has('--unset')
    case 'add':
    case 'clean':
    case 'rm':
      return given.has('-n', '--dry-run')
    case 'commit':
      return given.has('--dry-run')
    case 'apply':
      return given.has('--check', '--stat')
    default:
      return READ_ONLY.has(subcommand)
  }
}

function actionOf(subcommand: string, given: Arguments): GitCall['action'] | undefined {
  const first = given.operands[0]?.text
  switch (subcommand) {
    case 'checkout':
      return checkedOutPaths(given).length > 0 || given.has('-f', '--force', '-p') ? 'discard' : 'switch'
    case 'switch':
      return given.has('-f', '--force', '--discard-changes') ? 'discard' : 'switch'
    case 'bisect':
      return 'switch'
    case 'reset':
      return given.has('--hard', '--merge') ? 'discard' : 'stage'
    case 'restore':
      return given.has('-S', '--staged') && !given.has('-W', '--worktree') ? 'stage' : 'discard'
    case 'clean':
    case 'stash':
      return 'discard'
    case 'worktree':
      return first === 'remove' ? 'discard' : undefined
    case 'submodule':
      return given.has('-f', '--force') ? 'discard' : undefined
    case 'branch':
      return given.has('-D', '-M', '-f', '--force') ? 'discard' : undefined
    case 'apply':
      return given.has('--index', '--cached', '-3', '--3way') ? 'stage' : undefined
    default:
      return STAGING.has(subcommand) ? 'stage' : COMMITTING.has(subcommand) ? 'commit' : undefined
  }
}

/** A lone `main` is a branch. After a branch, all are paths. */
function checkedOutPaths(given: Arguments): Word[] {
  if (given.has('-b', '-B', '--orphan')) return []
  const { operands, dashesAt } = given
  return dashesAt === undefined
    ? operands.filter((word, at) => at > 0 || looksLikePath(word))
    : operands.slice(dashesAt)
}

/** `show` and `log` tell of commits, not of the file as it is now. */
function filesShown(subcommand: string, given: Arguments): Word[] {
  if (given.has('--stat', '--name-only', '--name-status', '--numstat', '--quiet', '--check', '-l')) return []
  if (subcommand === 'grep') return pathOperands(given, 1)
  return subcommand === 'diff' || subcommand === 'blame' ? pathOperands(given, 0) : []
}

function recordChanges(subcommand: string, args: Word[], given: Arguments, { scope, input }: Call): void {
  const { operands } = given
  switch (subcommand) {
    case 'reset':
      return given.has('--hard') ? discardTree(scope) : undefined
    case 'switch':
      return given.has('-f', '--force', '--discard-changes') ? discardTree(scope) : undefined
    case 'checkout': {
      const paths = checkedOutPaths(given)
      return paths.length === 0 && given.has('-f', '--force') ? discardTree(scope) : discard(scope, paths)
    }
    case 'restore':
      return given.has('-S', '--staged') && !given.has('-W', '--worktree') ? undefined : discard(scope, operands)
    case 'clean':
      return discard(scope, operands.length > 0 ? operands : [literal('.')], cleaned(given))
    case 'stash': {
      const action = given.dashesAt === 0 ? undefined : operands[0]?.text
      if (action !== undefined && action !== 'push' && action !== 'save') return
      const paths = action === 'save' ? [] : operands.slice(action ? 1 : 0)
      return paths.length > 0 ? discard(scope, paths, stashed(given)) : discardTree(scope, stashed(given))
    }
    case 'rm':
      return given.has('--cached') ? undefined : record(scope, 'writes', operands)
    case 'mv':
      return transfer(args, scope, 'move')
    case 'apply':
      return given.has('--cached') ? undefined : record(scope, 'writes', diffPaths(input))
  }
}

function pathOperands({ operands, dashesAt }: Arguments, skip: number): Word[] {
  return dashesAt === undefined ? operands.slice(skip).filter(looksLikePath) : operands.slice(dashesAt)
}

function looksLikePath({ text }: Word): boolean {
  return /^\.|^:|[\\/*]$|[^.]\.[A-Za-z]\w*$|file$/.test(text)
}

function cleaned(given: Arguments): GitState[] {
  if (given.has('-X')) return ['ignored']
  return given.has('-x') ? ['untracked', 'ignored'] : ['untracked']
}

function stashed(given: Arguments): GitState[] {
  if (given.has('-a', '--all')) return ['modified', 'untracked', 'ignored']
  return given.has('-u', '--include-untracked') ? ['modified', 'untracked'] : ['modified']
}

function discard(scope: Scope, pathspecs: readonly Word[], hits: GitState[] = ['modified']): void {
  for (const word of pathspecs) {
    // In a pathspec, `*` also matches slashes.
    const glob = { ...word, text: word.text.replace(/(^|\/)\*(?=\.)/, '$1**/*') }
    if (word.text === ':/') discardTree(scope, hits)
    else if (!word.text.startsWith(':')) recordDiscard(scope, glob, hits, false)
  }
}

function discardTree(scope: Scope, hits: GitState[] = ['modified']): void {
  recordDiscard(scope, literal('.'), hits, true)
}

function recordDiscard(scope: Scope, word: Word, hits: GitState[], isWholeTree: boolean): void {
  const path = pathOf(scope, word)
  if (path === undefined) return
  scope.effects.discards.push(path)
  scope.effects.discardDetails.push({ path, isWholeTree, hits })
}
