import { asObject, asString, type JsonObject, parseObject } from '@agent-sync/contract'
import {
  type CallDraft,
  describeAs,
  expandHome,
  fromFileUrl,
  inputText,
  type ToolCall,
} from '@agent-sync/contract/parser'

/** The names of the same tools in the parser kit. */
const USUAL_NAMES = new Map([
  ['bash', 'Bash'],
  ['powershell', 'PowerShell'],
  ['read', 'Read'],
  ['grep', 'Grep'],
  ['edit', 'Edit'],
  ['write', 'Write'],
])

/** What a call touches, from a transcript or the extension. Undefined for our own tools and for bookkeeping. */
export function describeCall({ name, input, cwd }: ToolCall): CallDraft | undefined {
  if (name === 'tool_search') return undefined
  if (name === 'codemode')
    return { kind: 'tool', status: 'running', cwd, name, text: asString(input.code) ?? inputText(input), script: true }

  const { command, content, offset, limit } = input
  const edits = name === 'edit' ? editsIn(input) : undefined
  const path = fromFileUrl(asString(input.path) ?? '') ?? expandHome(cwd, asString(input.path))
  const usual = { command, content, offset, limit, edits, path }
  return describeAs({ name, input, cwd }, { name: USUAL_NAMES.get(name), input: usual })
}

/** pi takes a list, one edit, either of them as JSON in a string, and the fields of its older releases. */
function editsIn(input: JsonObject): JsonObject[] {
  const listed = typeof input.edits === 'string' ? parseObject(`{"edits":${input.edits}}`)?.edits : input.edits
  return [listed, input]
    .flat()
    .map(asObject)
    .map(({ oldText, newText }) => ({ old_string: oldText, new_string: newText }))
}
