import { FILE_HEADERS_ONLY, formatPatch, structuredPatch, type StructuredPatchHunk } from 'diff'
import type { Store } from './store.ts'
import { commonEnds, isText, linesOf, toReadable, withEndingsOf } from './text.ts'
import type { Change } from './types.ts'
import { contentOf } from './versions.ts'

export interface Diff {
  added: number
  removed: number
  /** Unified, and not redacted. Empty when only the mode or the encoding changed. */
  patch: string
  /** The shortest diff took too long, so all lines from the first difference to the last count as replaced. */
  approximate: boolean
}

const DIFF_MS = 200
const CONTEXT_LINES = 3

/** Undefined unless the store has both versions, and they are text. */
export function diffOf(change: Change, store: Store): Diff | undefined {
  const texts = textsOf(change, store)
  if (!texts) return undefined
  const { hunks, approximate } = hunksOf(...texts)
  const oldFileName = change.before ? `a/${change.path}` : '/dev/null'
  const newFileName = change.after ? `b/${change.path}` : '/dev/null'
  const file = { oldFileName, newFileName, oldHeader: undefined, newHeader: undefined, hunks }
  const patch = hunks.length > 0 ? formatPatch(file, FILE_HEADERS_ONLY) : ''
  const count = (sign: string) => hunks.flatMap(({ lines }) => lines).filter((line) => line.startsWith(sign)).length
  return { added: count('+'), removed: count('-'), patch, approximate }
}

export function textsOf({ before, after }: Change, store: Store): [string, string] | undefined {
  const [old, current] = [before, after].map((version) => (version ? contentOf(version, store) : Buffer.alloc(0)))
  if (!old || !current || !isText(old) || !isText(current)) return undefined
  const [oldText, newText] = [toReadable(old), toReadable(current)]
  // An edit would be lost among converted line endings, so those show only when they are all that changed.
  const converted = withEndingsOf(newText, oldText)
  return [converted === newText ? oldText : converted, newText]
}

export function hunksOf(before: string, after: string): { hunks: StructuredPatchHunk[]; approximate: boolean } {
  const isWhole = before === '' || after === ''
  const options = { context: CONTEXT_LINES, timeout: DIFF_MS }
  const patch = isWhole ? undefined : structuredPatch('', '', before, after, undefined, undefined, options)
  if (patch || before === after) return { hunks: patch?.hunks ?? [], approximate: false }
  return { hunks: [replacement(linesOf(before), linesOf(after))], approximate: !isWhole }
}

function replacement(before: string[], after: string[]): StructuredPatchHunk {
  const { start, end } = commonEnds(before, after)
  const mark = (sign: string, lines: string[]) =>
    lines.flatMap((line) =>
      line.endsWith('\n') ? sign + line.slice(0, -1) : [sign + line, '\\ No newline at end of file'],
    )
  const [removed, added] = [before.slice(start, before.length - end), after.slice(start, after.length - end)]
  const above = before.slice(Math.max(0, start - CONTEXT_LINES), start)
  const below = before.slice(before.length - end).slice(0, CONTEXT_LINES)
  const [first, context] = [start - above.length + 1, above.length + below.length]
  const lines = [...mark(' ', above), ...mark('-', removed), ...mark('+', added), ...mark(' ', below)]
  return {
    oldStart: first,
    oldLines: context + removed.length,
    newStart: first,
    newLines: context + added.length,
    lines,
  }
}
