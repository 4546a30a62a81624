// Node's stream for a pipe takes a tenth of a command's time to set up, so a pipe or a file is written directly.
import { fstatSync, writeSync } from 'node:fs'
import { codeOf } from '@agent-sync/contract'
import { attempt, pause } from '@agent-sync/contract/internal'

export const stdout = createOutput(1, () => process.stdout)
export const stderr = createOutput(2, () => process.stderr)

const FULL_PIPE_WAIT_MS = 2

function createOutput(fd: number, stream: () => NodeJS.WriteStream) {
  let isDirect: boolean | undefined
  function terminal(): NodeJS.WriteStream | undefined {
    isDirect ??= attempt(() => !fstatSync(fd).isCharacterDevice())
    return !isDirect && stream().isTTY ? stream() : undefined
  }
  function write(text: string): void {
    const screen = terminal()
    if (screen) screen.write(text)
    else writeAll(fd, Buffer.from(text))
  }
  return { terminal, write }
}

function writeAll(fd: number, bytes: Buffer): void {
  for (let written = 0; written < bytes.length;) {
    try {
      written += writeSync(fd, bytes, written)
    } catch (error) {
      // The reader, such as `head`, has seen enough. Windows says so with EOF.
      if (codeOf(error) === 'EPIPE' || codeOf(error) === 'EOF') return void setImmediate(() => process.exit())
      if (codeOf(error) !== 'EAGAIN') throw error
      pause(FULL_PIPE_WAIT_MS)
    }
  }
}
