// Which hooks a release can be given. One that meets an event that it does not know runs none of the person's hooks.
import { resolvePath } from '@agent-sync/contract'
import {
  type Finding,
  FLAT_HOOKS,
  type HookBinding,
  hookCommand,
  hooksPart,
  MCP_SERVER,
  type Part,
  type Place,
  serverPart,
  type SettingsFile,
  type Setup,
} from '@agent-sync/contract/host'

const HOOKS: HookBinding[] = [
  { event: 'UserPromptSubmit' },
  // Our own tools too: only a hook can tell the server which session calls.
  { event: 'PreToolUse', matcher: `^(Bash|Write|Edit|mcp__${MCP_SERVER}__.*)$` },
  { event: 'PostToolUse', matcher: '^(Bash|Write|Edit)$' },
  { event: 'PostToolUseFailure', matcher: '^(Bash|Write|Edit)$' },
  { event: 'PostCompact' },
  { event: 'Stop' },
]
/** From 2.12 on. Nothing else tells the model anything after a failed call, and old releases drop a start's context. */
const NEWER_HOOKS: HookBinding[] = [{ event: 'SessionStart' }, { event: 'PostToolBatch' }]

const OLDER_RELEASE: Finding = {
  code: 'release',
  level: 'note',
  message: 'No Kimi Code 2.12 or later is on the PATH, so it hears news only at a prompt.',
  fix: 'For news after each call, upgrade Kimi Code or put it on the PATH, then run "agent-sync connect kimi-code".',
}
const REFUSED: Finding = {
  code: 'release',
  level: 'problem',
  message: 'This release of Kimi Code does not know the hook on PostToolBatch, so it runs no hook at all.',
}

export function parts({ folder }: Place, setup: Setup): Part[] {
  const path = resolvePath(folder, 'config.toml')
  const [major, minor = 0] = setup.versionOf('kimi')
  // Where `kimi` is not on the PATH, what an earlier `connect` found out still holds.
  const isNewer = major === undefined ? hasNewerHook(setup.open(path)) : major > 2 || (major === 2 && minor >= 12)
  const hooks = hooksPart(setup, {
    path,
    bindings: isNewer ? [...HOOKS, ...NEWER_HOOKS] : HOOKS,
    layout: FLAT_HOOKS,
    commands: () => ({ command: hookCommand(setup, 'native') }),
  })
  const inspectOlder = (file: SettingsFile) =>
    hasNewerHook(file) ? [REFUSED] : [...hooks.inspect!(file), OLDER_RELEASE]
  return [
    isNewer ? hooks : { ...hooks, inspect: inspectOlder },
    serverPart(setup, { path: resolvePath(folder, 'mcp.json'), key: ['mcpServers'] }),
  ]
}

function hasNewerHook(file: SettingsFile): boolean {
  return FLAT_HOOKS.list(file).some(({ event }) => event === 'PostToolBatch')
}
