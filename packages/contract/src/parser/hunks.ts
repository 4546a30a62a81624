// The patches of edits, from whatever a program logs: hunks, or the text before and after.
import { structuredPatch } from 'diff'
import type { FilePatch } from '../envelope.ts'
import { asArray, asNumber, asObject, asString } from '../json.ts'

/** Comparing takes quadratic time, so past this many changed lines every line counts as changed. */
const MAX_EDIT_LENGTH = 500

/** Counts the lines of unified hunks. */
export function filePatch(path: string, hunks: string): FilePatch {
  const count = (mark: string) => {
    let lines = 0
    for (let at = hunks.indexOf(mark); at !== -1; at = hunks.indexOf(mark, at + 2)) lines++
    return lines
  }
  return { path, added: count('\n+'), removed: count('\n-'), patch: hunks || undefined }
}

/** Unified hunks from jsdiff's objects, which Claude Code logs too. */
export function formatHunks(hunks: unknown, { numbered = true } = {}): string {
  return asArray(hunks)
    .map(asObject)
    .map(({ oldStart, oldLines, newStart, newLines, lines }) => {
      const header = numbered ? `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@` : '@@'
      return [header, ...asArray(lines).filter((line) => typeof line === 'string')].join('\n')
    })
    .join('\n')
}

/** An empty range is named by the line before it. */
function range(start: unknown, count: unknown): string {
  const [first = 1, length = 0] = [asNumber(start), asNumber(count)]
  return `${length === 0 ? Math.max(0, first - 1) : first},${length}`
}

/** The hunks between two texts. They are `numbered` if the texts are whole files, and not parts of one. */
export function diffHunks(before: string, after: string, { numbered }: { numbered: boolean }): string {
  if (before === after) return ''
  const [from, to] = [withLastNewline(before), withLastNewline(after)]
  const options = { context: 3, maxEditLength: MAX_EDIT_LENGTH }
  const found = from && to && structuredPatch('', '', from, to, undefined, undefined, options)
  if (found) return formatHunks(found.hunks, { numbered })

  const [old, added] = [marked('-', from), marked('+', to)]
  const lines = old.concat(added)
  return formatHunks([{ oldLines: old.length, newLines: added.length, lines }], { numbered })
}

function withLastNewline(text: string): string {
  return !text || text.endsWith('\n') ? text : `${text}\n`
}

function marked(mark: string, text: string): string[] {
  return text
    .split('\n')
    .slice(0, -1)
    .map((line) => mark + line)
}

/** The hunks of one file's unified diff, without its header. */
export function hunksIn(diff: unknown): string {
  return /^@@ -[^]*/m.exec(asString(diff) ?? '')?.[0].replace(/\n$/, '') ?? ''
}
