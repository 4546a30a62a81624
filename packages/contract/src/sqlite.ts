export const SQLITE_BUSY = 5
const SQLITE_PROTOCOL = 15

/** Late and quietly: Node 22 warns on the import, and a host without SQLite must still be able to load us. */
export function loadSqlite(): typeof import('node:sqlite') {
  // oxlint-disable-next-line typescript/unbound-method
  const { emitWarning } = process
  process.emitWarning = () => {}
  try {
    return process.getBuiltinModule('node:sqlite')
  } finally {
    process.emitWarning = emitWarning
  }
}

/** SQLite's primary result code, which is the low byte of its extended one. 0 for any other error. */
export function resultCodeOf(error: unknown): number {
  return error instanceof Error && 'errcode' in error ? Number(error.errcode) & 0xff : 0
}

/** Whether another process has the lock. */
export function isBusy(error: unknown): boolean {
  return [SQLITE_BUSY, SQLITE_PROTOCOL].includes(resultCodeOf(error))
}
