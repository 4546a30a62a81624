import type { Draft } from '../adapter.ts'
import type { EnvelopeOf } from '../envelope.ts'
import { asArray, asInteger, asObject, asString, type JsonObject } from '../json.ts'
import { isOwnTool } from '../own-text.ts'
import { resolvePath } from '../paths.ts'
import { diffHunks, filePatch } from './hunks.ts'

type Unkeyed<D> = D extends Draft ? Omit<D, 'key' | 'ts'> : never

/** What a call is about to do: its draft, less the key and the time. */
export type CallDraft = Unkeyed<Extract<Draft, { kind: 'command' | 'edit' | 'read' | 'tool' | 'plan' }>>

export interface ToolCall {
  name: string
  input: JsonObject
  cwd: string
}

type PlanItem = EnvelopeOf<'plan'>['items'][number]

const EDITORS = new Set(['Write', 'Edit', 'MultiEdit', 'NotebookEdit'])
const BOOKKEEPING = new Set(['ToolSearch', 'TaskCreate', 'TaskUpdate', 'TaskList', 'TaskGet'])
const PLAN_STATUSES = ['pending', 'in_progress', 'completed', 'deleted'] as const
const EXTENSION = /\w\.\w{1,8}$/
const DEFAULT_READ_LINES = 2000
const MAX_INPUT_DEPTH = 8

/** What a call touches. Undefined for our own tools and for the host's bookkeeping. */
export function describeToolCall({ name, input, cwd }: ToolCall): CallDraft | undefined {
  const status = 'running'
  const command = asString(input.command)
  if (command !== undefined && (name === 'Bash' || name === 'PowerShell')) {
    const shell = name === 'PowerShell' ? 'powershell' : undefined
    return { kind: 'command', status, cwd, command, shell, background: input.run_in_background === true || undefined }
  }

  const path = asString(input.file_path ?? input.notebook_path ?? input.path)
  const paths = path ? [resolvePath(cwd, path)] : undefined
  if (paths && EDITORS.has(name)) {
    const hunks = hunksOf(input)
    const patches = hunks ? [filePatch(paths[0]!, hunks)] : undefined
    return { kind: 'edit', status, cwd, paths, rewrite: name === 'Write' || undefined, patches }
  }
  if (paths && name === 'Read') return { kind: 'read', status, cwd, paths, lines: linesRead(input) }
  if (paths && name === 'Grep' && EXTENSION.test(path!)) return { kind: 'read', status, cwd, paths, lines: [0, 0] }

  if (name === 'TodoWrite') return { kind: 'plan', status, items: planItems(input.todos ?? input.newTodos) }
  if (BOOKKEEPING.has(name) || isOwnTool(name)) return undefined
  return { kind: 'tool', status, cwd, name, text: inputText(input) }
}

/** The same for a tool that the program names otherwise. `usual` has the name, if any, and the input that it stands for. */
export function describeAs(
  call: ToolCall,
  usual: { name: string | undefined; input: JsonObject },
): CallDraft | undefined {
  if (isOwnTool(call.name)) return undefined
  const draft = describeToolCall({ name: usual.name ?? '', input: usual.input, cwd: call.cwd })
  return draft?.kind === 'tool' ? { ...draft, name: call.name, text: inputText(call.input) } : draft
}

/** A call holds only the text that it replaces, and not where in the file that is. */
function hunksOf(input: JsonObject): string {
  return (Array.isArray(input.edits) ? input.edits.map(asObject) : [input])
    .map((edit) => {
      const after = asString(edit.new_string ?? edit.content ?? edit.new_source) ?? ''
      return diffHunks(asString(edit.old_string) ?? '', after, { numbered: false })
    })
    .filter(Boolean)
    .join('\n')
}

/** Undefined for a read that asks for the whole file. */
export function linesRead({ offset, limit }: JsonObject): [number, number] | undefined {
  const first = Math.max(1, asInteger(offset) ?? 1)
  const count = Math.max(0, asInteger(limit) ?? 0)
  return first > 1 || count ? [first, first + (count || DEFAULT_READ_LINES) - 1] : undefined
}

/** From a list of to-dos or tasks. */
export function planItems(list: unknown): PlanItem[] {
  return asArray(list).map((value) => {
    const item = asObject(value)
    const id = typeof item.id === 'number' ? String(item.id) : asString(item.id)
    const text = asString(item.content ?? item.subject ?? item.step)
    const status = PLAN_STATUSES.find((known) => known === item.status)
    return { ...(id && { id }), ...(text && { text }), ...(status && { status }) }
  })
}

/** A `name: value` line for each value. Unlike JSON it escapes nothing, so search and redaction see the real text. */
export function inputText(value: unknown, name = '', depth = 0): string {
  if (value === undefined || value === null || depth === MAX_INPUT_DEPTH) return ''
  if (typeof value !== 'object') return `${name && `${name}: `}${value as string | number | boolean}`
  return Object.entries(value)
    .map(([key, inner]) => inputText(inner, Array.isArray(value) ? name : key, depth + 1))
    .filter(Boolean)
    .join('\n')
}
