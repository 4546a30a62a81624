export type { Machine } from '../adapter.ts'
export {
  hookCallId,
  type HookDialect,
  hookOutput,
  readHookInput,
  signatureOf,
  usualHooks,
  withoutTaskNotice,
} from '../hook-protocol.ts'
export type {
  HookAnswer,
  HookEvent,
  Host,
  HostConventions,
  HostSession,
  Installation,
  JsonExtra,
  Place,
} from '../host.ts'
export { underHome } from '../paths.ts'
export {
  type PluginEvent,
  type PluginLink,
  pluginProtocol,
  type PluginSession,
  type ToolSpec,
} from '../plugin-protocol.ts'
export { hookCommand, isOwnHook, quoteForSh, type WindowsShell } from '../wiring/commands.ts'
export { withParts } from '../wiring/conventions.ts'
export { type HookApproval, type HooksOptions, hooksPart } from '../wiring/hooks.ts'
export { FLAT_HOOKS, type HookBinding, type InstalledHook } from '../wiring/hook-layouts.ts'
export type { Finding, KeyPath, Part, SettingsFile, Setup } from '../wiring/part.ts'
export { pluginPart } from '../wiring/plugin.ts'
export { MCP_SERVER, type ServerOptions, serverPart } from '../wiring/server.ts'
