// What the lead sends to delegate_coding.
import { asInput } from '@agent-sync/contract/parser'
import * as z from 'zod'

const SCOPE_NEEDED = 'list the files, folders or globs that the coder may change; ["."] is the whole workspace'

export const BriefSchema = z.object({
  task: z.string().trim().min(1).max(100_000).describe('The whole brief. The coder sees nothing of this conversation.'),
  scope: z
    .array(z.string().trim().min(1).max(1000), SCOPE_NEEDED)
    .min(1, SCOPE_NEEDED)
    .max(200)
    .describe(
      'Files, folders or globs (*, **, ?, {a,b}) in the workspace that the coder may change. A leading ! excludes. It may read anything.',
    ),
  acceptance: z
    .string()
    .trim()
    .optional()
    .describe(
      'A shell command, run in the workspace once the coder says it is done. Exit 0 passes, and a failure anywhere in a pipe fails. Without it nothing is verified.',
    ),
})

export type Brief = z.infer<typeof BriefSchema>

/** A comma inside braces belongs to a glob. */
const SEPARATOR = /[\n;；，、]|,(?![^{]*\})/

/** Models send null for "none". */
export function readBrief(args: unknown, exists: (path: string) => boolean) {
  const { task, scope, acceptance } = asInput(args)
  return BriefSchema.safeParse({ task, scope: readPaths(scope, exists), acceptance: acceptance ?? undefined })
}

/**
 * Models write a list of paths as one string: as JSON, or with commas or spaces between them. A path that `exists`
 * is never split, and spaces separate only where each part exists or is plainly a path. Anything else is left for a schema to refuse.
 */
export function readPaths(value: unknown, exists: (path: string) => boolean): unknown[] {
  if (Array.isArray(value)) return value.flatMap((entry) => readPaths(entry, exists))
  if (typeof value !== 'string') return value === undefined || value === null ? [] : [value]
  const text = value.trim()
  if (text === '') return []
  if (exists(text.replace(/^!/, ''))) return [text]
  const inner = (/^\[\s*(["'][^]*["'])?[\s,]*\]$/.exec(text) ?? /^["'`]([^"'`]*)["'`]$/.exec(text))?.slice(1)
  if (inner) return readPaths(inner[0]?.replaceAll('\\\\', '\\'), exists)
  if (SEPARATOR.test(text)) return readPaths(text.split(SEPARATOR), exists)
  const words = text.split(/\s+/)
  return words.every((word) => /[*?]|\.\w+$/.test(word) || exists(word.replace(/^!/, ''))) ? words : [text]
}
