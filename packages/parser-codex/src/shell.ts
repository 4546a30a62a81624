import { asString, fileName, resolvePath } from '@agent-sync/contract'
import { fromFileUrl, isWindowsPath } from '@agent-sync/contract/parser'

export interface ShellCommand {
  command: string
  shell?: 'powershell'
}

const POWERSHELL = /^(?:powershell|pwsh)(?:\.exe)?$/i
const OTHER_SHELL = /^(?:(?:ba|z|da|k|fi)?sh|cmd)(?:\.exe)?$/i
const SCRIPT_FLAG = /^(?:-l?c|-command|\/c)$/i
/** Codex puts this before every PowerShell script. */
const ENCODING_PREFIX =
  /^(?:try \{ )?\[Console\]::OutputEncoding ?= ?\[System\.Text\.Encoding\]::UTF8(?: \} catch \{\}|;)\s*/
const PATCH_OPENING = /^\s*(?:cd\s+("[^"]*"|'[^']*'|[^\s;&|]+)\s*&&\s*)?apply_?patch\s*<<-?\s*(['"]?)(\w+)\2[ \t\r]*\n/

/** The script inside a shell's argument list, or else the list as one command line. */
export function fromArguments(argv: readonly string[]): ShellCommand {
  const program = fileName(argv[0] ?? '')
  const script = argv.length >= 3 && SCRIPT_FLAG.test(argv.at(-2)!) ? argv.at(-1) : undefined
  if (script !== undefined && OTHER_SHELL.test(program)) return { command: script }
  if (script !== undefined && POWERSHELL.test(program))
    return { command: script.replace(ENCODING_PREFIX, ''), shell: 'powershell' }
  return { command: argv.map(quoted).join(' ') }
}

/** A script for the shell that the call names, or else for the system's own. */
export function fromScript(command: string, shell: string | undefined, cwd: string): ShellCommand {
  const isPowerShell = shell ? POWERSHELL.test(fileName(shell)) : isWindowsPath(cwd)
  return isPowerShell ? { command, shell: 'powershell' } : { command }
}

function quoted(word: string): string {
  return /^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`
}

/** Where the patch applies, if the script is only `[cd DIR &&] apply_patch <<EOF`, which Codex takes over. */
export function patchFolder(script: string, cwd: string): string | undefined {
  const [, folder, , delimiter] = PATCH_OPENING.exec(script) ?? []
  if (!delimiter || !script.trimEnd().endsWith(`\n${delimiter}`)) return undefined
  return folder ? resolvePath(cwd, folder.replace(/^["']|["']$/g, '')) : cwd
}

/** A path or a `file:` URL of any system as an absolute path. `base` when the value is neither. */
export function pathOf(value: unknown, base: string): string {
  const text = asString(value)
  if (!text || text === base) return base
  if (!text.startsWith('file:')) return resolvePath(base, text)
  if (text === `file://${base}`) return base
  return fromFileUrl(text) ?? base
}
