import { type SourceAdapter, SyncError } from '@agent-sync/contract'
import type { HostConventions } from '@agent-sync/contract/host'
import { ADAPTERS } from '@agent-sync/participants'

/** An adapter whose program has hooks and MCP. */
export type Program = SourceAdapter & { host: HostConventions }

export const PROGRAMS = ADAPTERS.filter((adapter): adapter is Program => 'host' in adapter)

export function hostOf(participant: string): HostConventions {
  const program = PROGRAMS.find((known) => known.participant === participant)
  if (program) return program.host
  const names = PROGRAMS.map((known) => known.participant).join(', ')
  throw new SyncError('bad-argument', `"${participant}" has no hooks or MCP server. Give one of ${names}.`)
}
