export type { Machine } from '../adapter.ts'
export { type HookDialect, hookOutput, readHookInput } from '../hook-protocol.ts'
export {
  type HookAnswer,
  type HookApproval,
  type HookBinding,
  type HookEvent,
  type HostConventions,
  type HostSession,
  type Installation,
  type InstalledHook,
  MCP_SERVER,
} from '../host.ts'
