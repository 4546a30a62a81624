// Turns SQLite's and the file system's errors into ones that say what to do.
import { codeOf, messageOf, SyncError } from '@agent-sync/contract'
import { isBusy, resultCodeOf } from '@agent-sync/contract/internal'

const ERROR = 1

/** By SQLite's result code. */
const EXPLANATIONS: Record<number, (path: string, cause: unknown) => SyncError> = {
  6: busyError, // LOCKED
  8: readOnlyError, // READONLY
  10: fullError, // IOERR
  11: damagedError, // CORRUPT
  13: fullError, // FULL
  14: readOnlyError, // CANTOPEN
  26: damagedError, // NOTADB
}

export function explainSqliteFault(cause: unknown, path: string): unknown {
  if (isBusy(cause)) return busyError(path, cause)
  // A query or an index has looked inside a garbled value.
  if (resultCodeOf(cause) === ERROR && messageOf(cause) === 'malformed JSON') return damagedError(path, cause)
  return EXPLANATIONS[resultCodeOf(cause)]?.(path, cause) ?? cause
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
