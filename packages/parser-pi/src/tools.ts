import { asObject, asString, isOwnTool, type JsonObject, parseObject } from '@agent-sync/contract'
import { type CallDraft, describeToolCall, expandHome, inputText, type ToolCall } from '@agent-sync/contract/parser'

/** The names of the same tools in the parser kit. */
const KIT_NAMES = new Map([
  ['bash', 'Bash'],
  ['powershell', 'PowerShell'],
  ['read', 'Read'],
  ['grep', 'Grep'],
  ['edit', 'Edit'],
  ['write', 'Write'],
])

/** What a call touches, from a transcript or the extension. Undefined for our own tools and for bookkeeping. */
export function describeCall({ name, input, cwd }: ToolCall): CallDraft | undefined {
  if (name === 'tool_search' || isOwnTool(name)) return undefined
  const other = { kind: 'tool', status: 'running', cwd, name } as const
  if (name === 'codemode') return { ...other, text: asString(input.code) ?? inputText(input), script: true }

  const { command, content, offset, limit } = input
  const edits = name === 'edit' ? editsIn(input) : undefined
  const known = { command, content, offset, limit, edits, path: expandHome(cwd, asString(input.path)) }
  const draft = describeToolCall({ name: KIT_NAMES.get(name) ?? '', input: known, cwd })
  return draft?.kind === 'tool' ? { ...other, text: inputText(input) } : draft
}

/** pi takes a list, one edit, either of them as JSON in a string, and the fields of its older releases. */
function editsIn(input: JsonObject): JsonObject[] {
  const listed = typeof input.edits === 'string' ? parseObject(`{"edits":${input.edits}}`)?.edits : input.edits
  return [listed, input]
    .flat()
    .map(asObject)
    .map(({ oldText, newText }) => ({ old_string: oldText, new_string: newText }))
}
