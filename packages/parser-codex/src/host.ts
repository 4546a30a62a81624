import { join } from 'node:path'
import { asObject, asString, type JsonObject } from '@agent-sync/contract'
import {
  type HookApproval,
  type HookBinding,
  type HookDialect,
  hookCommand,
  hookOutput,
  hooksPart,
  type Host,
  type Part,
  readHookInput,
  serverPart,
  type Setup,
} from '@agent-sync/contract/host'
import { codexHome } from './files.ts'
import { describeCall } from './tool-use.ts'

const HOOKS: HookBinding[] = [
  { event: 'SessionStart' },
  { event: 'UserPromptSubmit' },
  { event: 'PreToolUse', matcher: 'Bash|apply_patch' },
  // A poll of a long command fires no hook. A listener ends as it announces a note, so reading that starts the next.
  { event: 'PreToolUse', matcher: '^(Bash|mcp__.*__agent_watch)$', listens: true },
  { event: 'PostToolUse' },
  { event: 'Stop' },
]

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
    // It hashes the one command that it runs on its system.
    const { commandWindows, ...rest } = handler
    const hashes = [rest.command, commandWindows].map((command) => {
      const fields = Object.entries({ async: false, ...rest, command }).sort(([a], [b]) => (a < b ? -1 : 1))
      return sha256(JSON.stringify({ event_name: eventName, hooks: [Object.fromEntries(fields)], matcher }))
    })
    return state.enabled !== false && hashes.some((hash) => state.trusted_hash === `sha256:${hash}`)
  },
}

/** Codex in WSL shares Windows' settings and gives `command` to bash, so one that `connect` wrote there stays. */
function commandsFor(setup: Setup, { command }: JsonObject): Record<string, string> {
  const portable = { command: hookCommand(setup, 'either') }
  if (setup.platform !== 'win32') return portable
  return { ...(!asString(command)?.startsWith('"/') && portable), commandWindows: hookCommand(setup, 'native') }
}

/** Hooks in `config.toml` run beside those in `hooks.json`, and its `features` can switch both off. */
function inConfig(part: Part): Part {
  return {
    ...part,
    inspect(file) {
      const flag = ['hooks', 'codex_hooks'].find((name) => file.get(['features', name]) === false)
      const message = `"features.${flag}" is false in ${file.path}, so no hook runs.`
      const fix = `Remove "${flag}" from [features] in ${file.path}. Until then there is no digest and no gate.`
      return flag ? [{ code: 'hooks', level: 'problem', message, fix }] : (part.inspect?.(file) ?? [])
    },
  }
}

export const host: Host = {
  folderVariables: ['CODEX_HOME'],
  rejectsInJson: ['byte order mark', 'comment', 'trailing comma'],
  installations: (machine) => [{ label: 'Codex', folder: codexHome(machine) }],
  parts({ folder }, setup) {
    const config = join(folder, 'config.toml')
    const hooks = {
      commands: (handler: JsonObject) => commandsFor(setup, handler),
      approval: { ...hookApproval, path: config },
    }
    return [
      hooksPart(setup, { ...hooks, path: join(folder, 'hooks.json'), bindings: HOOKS }),
      inConfig(hooksPart(setup, { ...hooks, path: config, bindings: [] })),
      serverPart(setup, { path: config, key: ['mcp_servers'] }),
    ]
  },

  // A patch sent through the shell fires a second time, with a fresh id that no rollout holds.
  readHook: (input) => readHookInput({ ...input, tool_use_id: input.parent_tool_use_id ?? input.tool_use_id }, dialect),
  answerHook: hookOutput,
  readMcpCall(meta) {
    const sessionId = asString(meta.threadId)
    const rootId = asString(meta.sessionId)
    return { sessionId, parentSessionId: rootId === sessionId ? undefined : rootId }
  },
}
