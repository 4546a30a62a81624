import { clip, codeOf } from '@agent-sync/contract'
import { spawnSync } from 'cross-spawn'

const MAX_OUTPUT_CHARS = 1500

/** Runs a program to its end, a `.cmd` shim too. If it fails, the error holds what it printed. */
export function runProgram([command, ...args]: [string, ...string[]], cwd?: string): void {
  const { error, status, stdout, stderr } = spawnSync(command, args, {
    cwd,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'pipe'],
  })
  if (codeOf(error) === 'ENOENT') throw new Error(`"${command}" is not on the PATH.`)
  if (error) throw error
  if (status !== 0)
    throw new Error(`"${[command, ...args].join(' ')}" failed:\n${clip(`${stderr}${stdout}`.trim(), MAX_OUTPUT_CHARS)}`)
}

export function canRun(command: string): boolean {
  return spawnSync(command, ['--version'], { stdio: 'ignore' }).status === 0
}
