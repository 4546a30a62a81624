import { type Arguments, names, readArguments } from './arguments.ts'
import type { GitTarget } from './effects.ts'
import { diffPaths, transfer } from './file-programs.ts'
import { looksLikePath, recordGitTargets } from './git-targets.ts'
import type { Call } from './program.ts'
import {
  folderChange,
  joinWords,
  literal,
  recordReads,
  recordWrites,
  type Scope,
  subshell,
  type Word,
} from './scope.ts'

const READ_ONLY = names(`
  status log show diff blame grep ls-files ls-tree ls-remote rev-parse rev-list describe shortlog cat-file merge-base
  name-rev check-ignore for-each-ref show-ref diff-tree count-objects reflog version help`)
/** These list when given no operand, or one of `LISTING`. */
const LISTS = names('branch tag remote worktree submodule')
const LISTING = names('list show status get-url')
/** The flags that take a value. */
const VALUED = new Map(
  Object.entries({
    checkout: '-b -B --orphan',
    switch: '-c -C --create',
    restore: '-s --source',
    clean: '-e --exclude',
    stash: '-m --message',
    commit: '-m -F -c -C --message --file --author --date --fixup --squash --trailer',
    grep: '-e -A -B -C -m',
  }),
)

export function git(call: Call): void {
  const global = readArguments(call.args, '-C -c --git-dir --work-tree', true)
  const [subcommand, ...args] = global.operands
  if (!subcommand) return
  if (global.operands.length < call.args.length) {
    const changes = folderChange(call.scope, global.value('--work-tree', '-C'))
    const recurses = call.args.some(({ text }) => /^submodule\.recurse(?:=true|=1)?$/i.test(text))
    return nesting(call.scope, recurses ? 'also' : undefined, () =>
      call.invoke([literal('git'), ...global.operands], changes),
    )
  }

  if (subcommand.text === 'submodule' && args[0]?.text === 'foreach') {
    const script = joinWords(readArguments(args.slice(1), '', true).operands, ' ').text
    return nesting(call.scope, 'only', () => call.scope.interpret(script, 'bash', subshell(call.scope)))
  }

  const given = readArguments(args, VALUED.get(subcommand.text))
  if (isReadOnly(subcommand.text, given))
    return recordReads(call.scope, filesShown(subcommand.text, given), subcommand.text === 'grep' ? [] : undefined)
  call.run()
  const action = recordGitTargets(subcommand.text, given, call.scope)
  if (action) call.scope.effects.git.push({ subcommand: subcommand.text, action })
  recordFileChanges(subcommand.text, args, given, call)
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

/** `show` and `log` tell of commits, not of the file as it is now. */
function filesShown(subcommand: string, given: Arguments): Word[] {
  if (given.has('--stat', '--name-only', '--name-status', '--numstat', '--quiet', '--check', '-l')) return []
  if (subcommand === 'grep') return pathOperands(given, 1)
  return subcommand === 'diff' || subcommand === 'blame' ? pathOperands(given, 0) : []
}

function recordFileChanges(subcommand: string, args: Word[], given: Arguments, { scope, input }: Call): void {
  if (given.has('--cached')) return
  if (subcommand === 'rm') recordWrites(scope, given.operands)
  if (subcommand === 'mv') transfer(args, scope, 'move')
  if (subcommand === 'apply') recordWrites(scope, diffPaths(input), 'edit')
}

/** Follows git calls that reach into submodules. */
function nesting({ effects }: Scope, nested: GitTarget['nested'], walk: () => void): void {
  const targetsBefore = effects.gitTargets.length
  walk()
  if (!nested) return
  for (const target of effects.gitTargets.slice(targetsBefore)) target.nested ??= nested
}

function pathOperands({ operands, dashesAt }: Arguments, skip: number): Word[] {
  return dashesAt === undefined ? operands.slice(skip).filter(looksLikePath) : operands.slice(dashesAt)
}
