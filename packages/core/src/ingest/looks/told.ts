import { resolve } from 'node:path'
import { pathKey } from '@agent-sync/contract'
import type { Change } from '@agent-sync/workspace'
import { keptText } from '../../model/changes.ts'
import type { Sync } from '../../model/sync.ts'
import type { Call } from './windows.ts'

/** Whether the patch in a call's record makes this very change, so that nobody else has had a hand in it. */
export function isAsTold(sync: Sync, call: Call, change: Change): boolean {
  if (call.kind !== 'edit' || call.status !== 'done') return false
  const key = pathKey(resolve(change.root, change.path))
  const patch = call.patches?.find(({ path }) => pathKey(sync.disk.realPath(path)) === key)?.patch
  const [before, after] = [change.before, change.after].map((version) => (version ? keptText(sync, version) : ''))
  if (!patch || before === undefined || after === undefined) return false
  return applied(patch, before)?.trimEnd() === after.trimEnd()
}

/** A program's hunks may lack line numbers and hold parts of lines, which no patch library takes. */
function applied(patch: string, text: string): string | undefined {
  for (const hunk of patch.split(/^@@.*\n/m).slice(1)) {
    const sideOf = (marks: string) =>
      hunk
        .split(/\r?\n/)
        .flatMap((line) => (line && marks.includes(line[0]!) ? line.slice(1) : []))
        .join('\n')
    const [from, to] = [sideOf(' -'), sideOf(' +')]
    if (!text.includes(from)) return undefined
    text = from ? text.replace(from, () => to) : to
  }
  return text
}
