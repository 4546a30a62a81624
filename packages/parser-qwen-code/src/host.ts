import { posix } from 'node:path'
import { asArray, asObject, resolvePath } from '@agent-sync/contract'
import {
  type Finding,
  hookCallId,
  hookCommand,
  hookOutput,
  hooksPart,
  type Host,
  MCP_SERVER,
  readHookInput,
  serverPart,
  type SettingsFile,
  signatureOf,
  usualHooks,
  withoutTaskNotice,
} from '@agent-sync/contract/host'
import { textOf } from '@agent-sync/contract/parser'
import { settingsFolder, subagentId } from './files.ts'
import { readReport } from './shell.ts'
import { describeCall } from './tools.ts'

// Our own tools too: only a hook can tell the server which session calls.
const HOOKS = usualHooks(`^(run_shell_command|monitor|write_file|edit|notebook_edit|mcp__${MCP_SERVER}__.*)$`)
/** Every release takes a number of this size for milliseconds. */
const TIMEOUT_MS = 30_000

export const host: Host = {
  folderVariables: ['QWEN_HOME', 'QWEN_RUNTIME_DIR'],
  rejectsInJson: ['trailing comma'],
  installations: (machine) => [{ label: 'Qwen Code', folder: settingsFolder(machine) }],
  parts({ folder }, setup) {
    const path = resolvePath(folder, 'settings.json')
    // On Windows the shell depends on the terminal, and cmd.exe is given a line whose quotes it cannot read.
    const lines = {
      command: hookCommand(setup, 'powershell'),
      ...(setup.platform === 'win32' && { shell: 'powershell' }),
    }
    // Otherwise the model must search for the tools, and never sees the server's instructions.
    const server = serverPart(setup, { path, key: ['mcpServers'], options: { alwaysLoadTools: true } })
    return [
      hooksPart(setup, { path, bindings: HOOKS, commands: () => lines, timeout: TIMEOUT_MS }),
      { ...server, inspect: (file) => checkServerLists(file) ?? server.inspect(file) },
    ]
  },

  readHook(input) {
    // `tool_use_id` is made up for the hook, and `prompt` also holds the files that it names.
    const prompt = input.submitted_prompt ?? input.prompt
    const event = readHookInput({ ...input, tool_use_id: hookCallId(input), prompt }, { describeCall, subagentId })
    if (event?.call?.kind !== 'command') return withoutTaskNotice(event)
    const { status, exitCode, output } =
      readReport(textOf(input.error ?? asObject(input.tool_response).llmContent)) ?? {}
    return { ...event, call: { ...event.call, exitCode, output, ...(status === 'running' && { background: true }) } }
  },
  answerHook: hookOutput,
  // The variable is fixed when the server starts, and the server outlives `/clear` and `/branch`.
  readMcpCall: (_meta, env, call) => ({ sessionId: env.QWEN_CODE_SESSION_ID, signature: signatureOf(call) }),
}

/** Qwen Code starts no server that `mcp.excluded` matches, or that `mcp.allowed` does not. */
function checkServerLists(file: SettingsFile): Finding[] | undefined {
  const { allowed, excluded } = asObject(file.value.mcp)
  const matches = (list: unknown) => asArray(list).some((glob) => posix.matchesGlob(MCP_SERVER, String(glob)))
  const list = matches(excluded) ? 'excluded' : asArray(allowed).length > 0 && !matches(allowed) ? 'allowed' : undefined
  const fix = `To have the tools, let "mcp.${list}" in ${file.path} pass the server ${MCP_SERVER}.`
  return list && [{ code: 'mcp', level: 'note', message: `"mcp.${list}" keeps the MCP server from starting.`, fix }]
}
