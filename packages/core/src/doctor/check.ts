import type { Finding } from '@agent-sync/contract/host'

/** A finding that always has a `fix` if it is a problem. */
export interface Check extends Finding {
  /** Absent for a check of the data folder. */
  participant?: string
}
