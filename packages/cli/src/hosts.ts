import { type SourceAdapter, SyncError } from '@agent-sync/contract'
import { type Host, withParts } from '@agent-sync/contract/host'
import { ADAPTERS } from '@agent-sync/participants'

/** A participant that can be wired. */
export type Program = Pick<SourceAdapter, 'participant' | 'label'> & { host: Host }

export const PROGRAMS: Program[] = ADAPTERS.flatMap(({ participant, label, host }) =>
  host ? { participant, label, host: withParts(host) } : [],
)

export function hostOf(participant: string): Host {
  const program = PROGRAMS.find((known) => known.participant === participant)
  if (program) return program.host
  const names = PROGRAMS.map((known) => known.participant).join(', ')
  throw new SyncError('bad-argument', `"${participant}" has no hooks or MCP server. Give one of ${names}.`)
}
