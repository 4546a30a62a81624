import {
  asArray,
  asObject,
  asString,
  type EnvelopeOf,
  isOwnTool,
  type JsonObject,
  resolvePath,
} from '@agent-sync/contract'
import { describePatch, inputText, linesRead, planItems } from '@agent-sync/contract/parser'
import { pathOf, fromArguments, fromScript, patchFolder, type ShellCommand } from './shell.ts'

/** What a tool call touches: a draft without its key, time and status. */
export type ToolUse =
  | ({ kind: 'command'; cwd: string } & ShellCommand)
  | Pick<EnvelopeOf<'edit'>, 'kind' | 'paths' | 'removed' | 'rewrite' | 'patches'>
  | Pick<EnvelopeOf<'read'>, 'kind' | 'paths' | 'lines'>
  | { kind: 'plan'; items: EnvelopeOf<'plan'>['items'] }
  | { kind: 'tool'; name: string; text?: string }

/** Hooks call each of them `Bash`. */
const SHELL_TOOLS = new Set(['exec_command', 'shell_command', 'shell', 'local_shell', 'container.exec', 'Bash'])
const READ_TOOLS = new Set(['view_image', 'read_file'])
const PATCH_PROGRAMS = new Set<unknown>(['apply_patch', 'applypatch'])

/** `input` is the call's parsed arguments, or the text of a free-form tool. Takes a hook's names and inputs too. */
export function describeCall(name: string, input: unknown, cwd: string): ToolUse {
  return describeKnown(name, input, cwd) ?? describeOther(name, input)
}

export function describeOther(name: string, input: unknown): Extract<ToolUse, { kind: 'tool' }> {
  return { kind: 'tool', name, text: isOwnTool(name) ? undefined : inputText(input) || undefined }
}

export function describeKnown(name: string, input: unknown, cwd: string): ToolUse | undefined {
  const args = asObject(input)
  if (SHELL_TOOLS.has(name)) return describeShell(args, pathOf(args.workdir ?? args.working_directory, cwd))
  if (name === 'apply_patch') return describePatch(asString(args.input ?? args.command ?? input) ?? '', cwd)
  if (name === 'update_plan')
    return Array.isArray(args.plan)
      ? {
          kind: 'plan',
          items: planItems(args.plan).flatMap(({ text, status = 'pending' }) => (text ? { text, status } : [])),
        }
      : undefined
  const path = READ_TOOLS.has(name) && asString(args.path ?? args.file_path)
  return path ? { kind: 'read', paths: [resolvePath(cwd, path)], lines: linesRead(args) } : undefined
}

function describeShell(args: JsonObject, cwd: string): ToolUse | undefined {
  const given = args.cmd ?? args.command
  const [program, patch] = asArray(given)
  if (PATCH_PROGRAMS.has(program)) return describePatch(asString(patch) ?? '', cwd)

  const run = describeCommand(given, asString(args.shell), cwd)
  if (!run) return undefined
  const folder = patchFolder(run.command, cwd)
  return folder === undefined ? { kind: 'command', cwd, ...run } : describePatch(run.command, folder)
}

/** A command is given as a script or as an argument list. */
export function describeCommand(given: unknown, shell: string | undefined, cwd: string): ShellCommand | undefined {
  if (typeof given === 'string') return fromScript(given, shell, cwd)
  const argv = asArray(given).filter((word) => typeof word === 'string')
  return argv.length > 0 ? fromArguments(argv) : undefined
}
