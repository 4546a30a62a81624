import { asObject, asString, resolvePath } from '@agent-sync/contract'
import { asInteger, type CallDraft, describeAs, isWindowsPath, type ToolCall } from '@agent-sync/contract/parser'

/** The names of the same tools in the parser kit. `replace` and `search_file_content` are former names. */
const USUAL_NAMES = new Map([
  ['read_file', 'Read'],
  ['grep_search', 'Grep'],
  ['search_file_content', 'Grep'],
  ['edit', 'Edit'],
  ['replace', 'Edit'],
  ['write_file', 'Write'],
  ['notebook_edit', 'NotebookEdit'],
  ['todo_write', 'TodoWrite'],
  ['tool_search', 'ToolSearch'],
])

/** A tool that is not offered from the start is called through `tool_call`. */
export function unwrapped(call: ToolCall): ToolCall {
  const { name, arguments: input } = call.input
  return call.name === 'tool_call' && typeof name === 'string' ? { ...call, name, input: asObject(input) } : call
}

/** What a call touches, from a transcript or a hook. Undefined for our own tools and for bookkeeping. */
export function describeCall(call: ToolCall): CallDraft | undefined {
  const { name, input, cwd } = unwrapped(call)
  const command = asString(input.command)
  if ((name === 'run_shell_command' || name === 'monitor') && command !== undefined) {
    return {
      kind: 'command',
      status: 'running',
      cwd: input.directory ? resolvePath(cwd, asString(input.directory) ?? '') : cwd,
      command,
      // It is cmd.exe there unless the person has chosen another, and only PowerShell reads its paths alike.
      shell: isWindowsPath(cwd) ? 'powershell' : undefined,
      background: name === 'monitor' || input.is_background === true || undefined,
    }
  }

  // Lines are counted from 0.
  const usual = { file_path: input.absolute_path, ...input, offset: (asInteger(input.offset) ?? 0) + 1 }
  return describeAs({ name, input, cwd }, { name: USUAL_NAMES.get(name), input: usual })
}
