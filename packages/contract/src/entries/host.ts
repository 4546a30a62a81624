export type { Machine } from '../adapter.ts'
export { type HookDialect, hookOutput, readHookInput } from '../hook-protocol.ts'
export type { HookAnswer, HookEvent, Host, HostConventions, HostSession, Installation, Place } from '../host.ts'
export {
  type PluginEvent,
  type PluginLink,
  pluginProtocol,
  type PluginSession,
  type ToolSpec,
} from '../plugin-protocol.ts'
export { hookCommand, isOwnCommand, quoteForSh, type WindowsShell } from '../wiring/commands.ts'
export { withParts } from '../wiring/conventions.ts'
export {
  type HookApproval,
  type HookBinding,
  type HooksOptions,
  hooksPart,
  type InstalledHook,
} from '../wiring/hooks.ts'
export type { Finding, KeyPath, Part, SettingsFile, Setup } from '../wiring/part.ts'
export { pluginPart } from '../wiring/plugin.ts'
export { MCP_SERVER, mcpCommand, type ServerOptions, serverPart } from '../wiring/server.ts'
