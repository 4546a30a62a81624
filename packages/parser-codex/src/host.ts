import { join } from 'node:path'
import { asObject, asString } from '@agent-sync/contract'
import {
  type HookApproval,
  type HookDialect,
  hookOutput,
  type HostConventions,
  readHookInput,
} from '@agent-sync/contract/host'
import { codexHome } from './files.ts'
import { describeCall } from './tool-use.ts'

const dialect: HookDialect = {
  describeCall: ({ name, input, cwd }) => ({ status: 'running', ...describeCall(name, input, cwd) }),
  subagentId: (threadId) => threadId,
}

/** Codex keeps a hash of each approved definition, under the hook's place in its file. */
const hookApproval: HookApproval = {
  step: 'Start Codex, type /hooks and trust the agent-sync hooks. Until then Codex skips them without a word.',
  isGiven({ file, event, matcher, groupIndex, handlerIndex, handler }, settings, sha256) {
    const eventName = event.replace(/\B[A-Z]/g, '_$&').toLowerCase()
    const state = asObject(
      asObject(asObject(settings.hooks).state)[[file, eventName, groupIndex, handlerIndex].join(':')],
    )
    const fields = Object.entries({ async: false, ...handler }).sort(([a], [b]) => (a < b ? -1 : 1))
    const definition = JSON.stringify({ event_name: eventName, hooks: [Object.fromEntries(fields)], matcher })
    return state.enabled !== false && state.trusted_hash === `sha256:${sha256(definition)}`
  },
}

export const host: HostConventions = {
  folderVariables: ['CODEX_HOME'],
  installations(machine) {
    const folder = codexHome(machine)
    return [{ label: 'Codex', folder, hooksFile: join(folder, 'hooks.json'), mcpFiles: [join(folder, 'config.toml')] }]
  },

  hooks: [
    { event: 'SessionStart' },
    { event: 'UserPromptSubmit' },
    { event: 'PreToolUse', matcher: 'Bash|apply_patch' },
    { event: 'PostToolUse' },
  ],
  windowsShell: 'powershell',
  hookApproval,
  // A patch sent through the shell fires a second time, with a fresh id that no rollout holds.
  readHook: (input) => readHookInput({ ...input, tool_use_id: input.parent_tool_use_id ?? input.tool_use_id }, dialect),
  answerHook: hookOutput,

  mcpKey: 'mcp_servers',
  mcpOptions: {},
  readMcpCall(meta) {
    const sessionId = asString(meta.threadId)
    const rootId = asString(meta.sessionId)
    return { sessionId, parentSessionId: rootId === sessionId ? undefined : rootId }
  },
}
