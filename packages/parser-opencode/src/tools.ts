import { asString, resolvePath } from '@agent-sync/contract'
import {
  type CallDraft,
  describeAs,
  describePatch,
  expandHome,
  isWindowsPath,
  type ToolCall,
} from '@agent-sync/contract/parser'

const SHELLS = new Set(['bash', 'shell'])
const PATCHERS = new Set(['apply_patch', 'patch'])
/** A here-document, the null device or a drive as Git Bash spells it. */
const BASH_ONLY = /<<-?\s*['"]?\w|\/dev\/null|(?:^|[\s'"])\/[a-z]\/\w/
/** The names of the same tools in the parser kit. */
const USUAL_NAMES = new Map([
  ['read', 'Read'],
  ['grep', 'Grep'],
  ['edit', 'Edit'],
  ['write', 'Write'],
  ['todowrite', 'TodoWrite'],
])

/** What a call touches, from a row or a plugin of either version. Undefined for our own tools and for bookkeeping. */
export function describeCall({ name, input, cwd }: ToolCall): CallDraft | undefined {
  if (name === 'todoread') return undefined
  const status = 'running'
  const [command, patch, code] = [input.command, input.patchText, input.code].map(asString)
  if (SHELLS.has(name) && command !== undefined) {
    const workdir = expandHome(cwd, asString(input.workdir))
    // On Windows it takes PowerShell unless it is told otherwise, and no row says which shell it was.
    const shell = isWindowsPath(cwd) && !BASH_ONLY.test(command) ? 'powershell' : undefined
    const background = input.background === true || undefined
    return { kind: 'command', status, cwd: workdir ? resolvePath(cwd, workdir) : cwd, command, shell, background }
  }
  if (PATCHERS.has(name) && patch !== undefined) return { ...describePatch(patch, cwd), status, cwd }
  if (name === 'execute' && code !== undefined) return { kind: 'tool', status, cwd, name, text: code, script: true }

  const { filePath, oldString, newString } = input
  // Only version 2, which calls it `path`, expands `~`.
  const path = expandHome(cwd, asString(input.path))
  const usual = { ...input, path, file_path: filePath, old_string: oldString, new_string: newString }
  return describeAs({ name, input, cwd }, { name: USUAL_NAMES.get(name), input: usual })
}
