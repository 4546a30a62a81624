// Lets a process kill itself just before its Nth lasting write, to a file or to SQLite. A timer hardly ever hits those
// moments. Import this first, since some libraries keep the functions that they find.
import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { DatabaseSync } from 'node:sqlite'

let writesLeft = Infinity

export function dieAtWrite(count: number): void {
  writesLeft = count
}

function die(): void {
  process.kill(process.pid, 'SIGKILL')
  // The signal may take a moment.
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)
}

function watch<Owner extends object>(owner: Owner, name: keyof Owner, isLasting = () => true): void {
  const original = owner[name] as (...values: unknown[]) => unknown
  Object.assign(owner, {
    [name](...values: unknown[]) {
      if (isLasting() && --writesLeft === 0) die()
      return original.apply(this, values)
    },
  })
}

for (const name of ['writeFileSync', 'renameSync', 'unlinkSync'] as const) watch(fs, name)
syncBuiltinESMExports()

watch(DatabaseSync.prototype, 'exec')
// oxlint-disable-next-line typescript/unbound-method
const { prepare } = DatabaseSync.prototype
DatabaseSync.prototype.prepare = function (sql) {
  const statement = prepare.call(this, sql)
  watch(statement, 'run', () => (this.isTransaction ? sql === 'COMMIT' : !sql.startsWith('BEGIN')))
  return statement
}
