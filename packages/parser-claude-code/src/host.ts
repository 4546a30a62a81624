import { asString, fileName, resolvePath } from '@agent-sync/contract'
import {
  hookOutput,
  type HostConventions,
  type Machine,
  MCP_SERVER,
  readHookInput,
  usualHooks,
} from '@agent-sync/contract/host'
import { describeCall } from './calls.ts'

export function configFolder({ home, env }: Machine): string {
  return resolvePath(home, env.CLAUDE_CONFIG_DIR || '.claude')
}

/** Cursor, VS Code and others run Claude Code's hooks too, and keep their transcripts elsewhere. */
function isOwnTranscript(path: string, env: Machine['env']): boolean {
  const folders = ['.claude', fileName(env.CLAUDE_CONFIG_DIR || '.claude')]
  const slashed = path.replaceAll('\\', '/').toLowerCase()
  return folders.some((name) => slashed.includes(`/${name.toLowerCase()}/projects/`))
}

export const host: HostConventions = {
  folderVariables: ['CLAUDE_CONFIG_DIR'],
  rejectsInJson: ['comment', 'trailing comma'],
  installations(machine) {
    const folder = configFolder(machine)
    const stateFile = resolvePath(machine.env.CLAUDE_CONFIG_DIR ? folder : machine.home, '.claude.json')
    return [{ label: 'Claude Code', folder, hooksFile: resolvePath(folder, 'settings.json'), mcpFiles: [stateFile] }]
  },

  // Our own tools too: only a hook can tell the server which session calls.
  hooks: usualHooks(`^(Bash|PowerShell|Write|Edit|MultiEdit|NotebookEdit|mcp__${MCP_SERVER}__.*)$`),
  windowsShell: 'either',
  readHook(input, env) {
    if (!isOwnTranscript(asString(input.transcript_path) ?? '', env)) return undefined
    return readHookInput(input, { describeCall, subagentId: (agentId) => `agent-${agentId}` })
  },
  answerHook: hookOutput,

  mcpKey: 'mcpServers',
  mcpOptions: { type: 'stdio' },
  // The variable is fixed when the server starts, and the server outlives `/clear`.
  readMcpCall: (meta, env) => ({
    sessionId: env.CLAUDE_CODE_SESSION_ID,
    callId: asString(meta['claudecode/toolUseId']),
  }),
}
