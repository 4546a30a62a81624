import { delimiter, dirname, isAbsolute, join, sep } from 'node:path'
import type { Exit, Task } from '../task.ts'

export interface Git {
  /** The top folder of a checkout. */
  root: string
  /** Epoch milliseconds. */
  deadline: number
}

const MAX_OUTPUT_BYTES = 64 * 1024 * 1024
const MAX_WAIT_MS = 60_000

/** With these, git does not write the index, start a monitor or hook that the repository names, or fetch. */
const QUIET = ['core.fsmonitor=false', 'core.hooksPath=/dev/null', 'protocol.allow=never'].flatMap((set) => ['-c', set])
const QUIET_VARIABLES = { GIT_OPTIONAL_LOCKS: '0', GIT_NO_LAZY_FETCH: '1', GIT_TERMINAL_PROMPT: '0' }
/** Inside a git hook, these point at that hook's repository. */
const REDIRECTING = /^GIT_(DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|OBJECT_DIRECTORY|NAMESPACE|PREFIX|\w+_PATHSPECS)$/i

export function* runGit({ root, deadline }: Git, args: string[], input?: string): Task<Exit> {
  const timeout = Math.ceil(Math.min(MAX_WAIT_MS, deadline - Date.now()))
  if (timeout <= 0) return { status: null, stdout: Buffer.alloc(0), stopped: true }
  // Windows looks for a program in the current folder first, where a cloned project may have put a `git.exe`.
  const cwd = dirname(process.execPath)
  const options = { cwd, env: environmentFor(root), timeout, maxBuffer: MAX_OUTPUT_BYTES, windowsHide: true } as const
  return (yield { file: 'git', args: [...QUIET, '-C', root, ...args], input, options })!
}

/** The records that a command prints with `-z`. Undefined when it fails or runs out of time. */
export function* askGit(git: Git, args: string[], input?: string): Task<string[] | undefined> {
  const { status, stdout } = yield* runGit(git, args, input)
  return status === 0 ? recordsOf(stdout) : undefined
}

export function recordsOf(stdout: Buffer): string[] {
  return stdout.toString().split('\0').filter(Boolean)
}

function environmentFor(root: string): NodeJS.ProcessEnv {
  const inside = join(root, sep).toLowerCase()
  const isForeign = (folder: string) => isAbsolute(folder) && !join(folder, sep).toLowerCase().startsWith(inside)
  const env: NodeJS.ProcessEnv = {}
  for (const [name, value = ''] of Object.entries(process.env)) {
    // Package managers put the project's own programs on the PATH.
    if (name.toUpperCase() === 'PATH') env[name] = value.split(delimiter).filter(isForeign).join(delimiter)
    else if (!REDIRECTING.test(name)) env[name] = value
  }
  return { ...env, ...QUIET_VARIABLES }
}
