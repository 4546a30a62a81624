import { homedir } from 'node:os'
import { clip, codeOf, redact } from '@agent-sync/contract'
import { attempt } from '@agent-sync/contract/internal'
import { spawnSync } from 'cross-spawn'

const MAX_OUTPUT_CHARS = 1500
const VERSION_TIMEOUT_MS = 20_000
const MAX_BUFFER_BYTES = 64 * 1024 * 1024
/** Where Node says that an uncaught error was thrown. */
const STACK_TRACE = /^file:.*:\d+\r?\n.*\r?\n\s*\^+\s*|^\s+at .*\r?\n?/gm

/** Runs a program to its end, a `.cmd` shim too, and gives its output. If it fails, the error holds what it printed. */
export function runProgram(
  [command, ...args]: [string, ...string[]],
  options: { cwd?: string; env?: NodeJS.ProcessEnv; timeout?: number } = {},
): string {
  const { error, status, stdout, stderr } = spawnSync(command, args, {
    ...options,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'pipe'],
    maxBuffer: MAX_BUFFER_BYTES,
  })
  if (codeOf(error) === 'ENOENT') throw new Error(`"${command}" is not on the PATH.`)
  if (error) throw error
  if (status === 0) return stdout
  const output = redact(`${stderr}${stdout}`.replace(STACK_TRACE, '').trim())
  throw new Error(`"${[command, ...args].join(' ')}" failed:\n${clip(output, MAX_OUTPUT_CHARS)}`)
}

/** It is asked from the home folder, since Windows looks for a program in the current one first. */
export function askVersion(command: string): number[] {
  const printed = attempt(() => runProgram([command, '--version'], { cwd: homedir(), timeout: VERSION_TIMEOUT_MS }))
  const [version] = /\d+(?:\.\d+)+/.exec(printed ?? '') ?? []
  return version?.split('.').map(Number) ?? []
}
