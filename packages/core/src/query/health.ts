import { existsSync } from 'node:fs'
import type { Problem } from '@agent-sync/follower'
import type { Sync } from '../model/sync.ts'

/** How well one program's files are being read. It holds numbers and record types, and nothing that anybody said. */
export interface SourceHealth {
  enabled: boolean
  roots: { path: string; exists: boolean }[]
  files: number
  lines: number
  damagedLines: number
  tooLongLines: number
  /** By record type. */
  unknownRecords: Record<string, number>
  unreadableFiles: number
  lastRecordAt: number | null
}

export function sourceHealth(sync: Sync, problems: readonly Problem[] = []): Record<string, SourceHealth> {
  const entries = sync.adapters.map((adapter) => {
    const { participant } = adapter
    const enabled = sync.settings.participants.includes(participant)
    const health: SourceHealth = {
      enabled,
      roots: enabled ? adapter.roots(sync.machine).map((path) => ({ path, exists: existsSync(path) })) : [],
      ...sync.bus.cursors.totals(participant, adapter.version),
      unreadableFiles: problems.filter((problem) => problem.participant === participant).length,
    }
    return [participant, health] as const
  })
  return Object.fromEntries(entries)
}
