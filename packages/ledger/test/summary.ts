import { displayPath } from '@agent-sync/contract'
import type { CommandEffects, Run } from '@agent-sync/ledger'

/** Effects on one line, as `writes x/log | runs make in x &`, with paths relative to `cwd`. */
export function summarise({ reads, writes, discards, runs }: CommandEffects, cwd: string): string {
  const short = (path: string) => displayPath(cwd, path).replaceAll('\\', '/')
  const describe = (run: Run) =>
    `${run.words.join(' ')}${run.cwd === cwd ? '' : ` in ${short(run.cwd)}`}${run.detached ? ' &' : ''}`
  const lists = {
    reads: reads.map(short),
    writes: writes.map(short),
    discards: discards.map(short),
    runs: runs.map(describe),
  }
  return Object.entries(lists)
    .filter(([, items]) => items.length > 0)
    .map(([name, items]) => `${name} ${items.join(', ')}`)
    .join(' | ')
}
