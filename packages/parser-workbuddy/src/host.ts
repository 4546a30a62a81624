import { asString, fileName, resolvePath } from '@agent-sync/contract'
import {
  type HookDialect,
  hookOutput,
  type HostConventions,
  type Installation,
  readHookInput,
  usualHooks,
  withoutTaskNotice,
} from '@agent-sync/contract/host'
import { describeCall } from './calls.ts'
import { configFolders } from './files.ts'
import { tracedSession } from './session.ts'

const dialect: HookDialect = {
  describeCall,
  subagentId: (agentId) => (agentId.startsWith('agent-') ? agentId : `agent-${agentId}`),
}

function installation(folder: string, isDesktop: boolean): Installation {
  const [hidden, plain] = [resolvePath(folder, '.mcp.json'), resolvePath(folder, 'mcp.json')]
  const hooksFile = resolvePath(folder, 'settings.json')
  // The command line reads only `.mcp.json` when both exist, so creating that one would hide the user's servers.
  if (!isDesktop) return { label: 'CodeBuddy', folder, hooksFile, mcpFiles: [hidden, plain] }
  const mcpApproval = "Open WorkBuddy's connector panel and click Trust on agent-sync."
  return { label: 'WorkBuddy', folder, hooksFile, mcpFiles: [plain], mcpApproval }
}

export const host: HostConventions = {
  folderVariables: ['CODEBUDDY_CONFIG_DIR', 'WORKBUDDY_CONFIG_DIR'],
  installations(machine) {
    const desktop = machine.env.WORKBUDDY_CONFIG_DIR && resolvePath(machine.home, machine.env.WORKBUDDY_CONFIG_DIR)
    return configFolders(machine).map((folder) =>
      installation(folder, folder === desktop || fileName(folder).startsWith('.workbuddy')),
    )
  },

  hooks: usualHooks('^(Bash|PowerShell|Write|Edit|MultiEdit|NotebookEdit)$'),
  windowsShell: 'bash',
  readHook(input, env) {
    // SessionStart names no folder.
    const event = withoutTaskNotice(readHookInput({ cwd: env.CODEBUDDY_PROJECT_DIR, ...input }, dialect))
    return event?.moment === 'before-call' ? { ...event, takesContext: false } : event
  },
  answerHook: hookOutput,

  mcpKey: 'mcpServers',
  // Otherwise the model sees only the tools' names, and never the server's instructions.
  mcpOptions: { type: 'stdio', alwaysLoad: true, defer_loading: false },
  // In a sub-agent only the trace names a session that has a file: the parent.
  readMcpCall: (meta) => ({
    sessionId: tracedSession({ _meta: meta }) ?? asString(meta['workbuddy.ai/conversationId']),
  }),
}
