// Turns SQLite's and the file system's errors into ones that say what to do.
import { codeOf, messageOf, SyncError } from '@agent-sync/contract'

const BUSY = 5
const LOCKED = 6
const READONLY = 8
const IOERR = 10
const CORRUPT = 11
const FULL = 13
const CANTOPEN = 14
const PROTOCOL = 15
const NOTADB = 26

export function isBusy(error: unknown): boolean {
  const code = resultCode(error)
  return code === BUSY || code === PROTOCOL
}

export function explainSqliteFault(cause: unknown, path: string): unknown {
  switch (resultCode(cause)) {
    case BUSY:
    case LOCKED:
    case PROTOCOL:
      return busyError(path, cause)
    case CORRUPT:
    case NOTADB:
      return damagedError(path, cause)
    case FULL:
    case IOERR:
      return fullError(path, cause)
    case READONLY:
    case CANTOPEN:
      return readOnlyError(path, cause)
    default:
      return cause
  }
}

export function explainFileFault(cause: unknown, path: string): SyncError {
  return codeOf(cause) === 'ENOSPC' || codeOf(cause) === 'EDQUOT' ? fullError(path, cause) : readOnlyError(path, cause)
}

export function damagedError(what: string, cause: unknown): SyncError {
  const advice = 'It has been left as it is. Run "agent-sync doctor --repair".'
  return new SyncError('store-damaged', `${what} is damaged (${messageOf(cause)}). ${advice}`, { cause })
}

function busyError(path: string, cause: unknown): SyncError {
  const advice = 'Try again, or close the program that holds it.'
  return new SyncError('store-busy', `${path} is locked by another process. ${advice}`, { cause })
}

function fullError(path: string, cause: unknown): SyncError {
  const advice = 'Free some disk space and try again; nothing stored was lost.'
  return new SyncError('store-full', `Cannot write ${path} (${messageOf(cause)}). ${advice}`, { cause })
}

function readOnlyError(path: string, cause: unknown): SyncError {
  const advice =
    'Make it writable, or set AGENT_SYNC_HOME to a folder that is. In a sandbox, use the agent-sync tools instead of the command.'
  return new SyncError('store-read-only', `Cannot write ${path} (${messageOf(cause)}). ${advice}`, { cause })
}

/** Without the extension in its upper bytes. */
function resultCode(error: unknown): number | undefined {
  const hasCode = error instanceof Error && 'errcode' in error
  return hasCode ? Number(error.errcode) & 0xff : undefined
}
