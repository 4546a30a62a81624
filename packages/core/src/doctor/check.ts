/** The result of one check. */
export interface Check {
  /** Stable, and the same for each outcome of one check. */
  code: string
  /** Absent for a check of the data folder. */
  participant?: string
  /** A `note` is worth knowing, and does no harm by itself. */
  level: 'ok' | 'note' | 'problem'
  message: string
  /** What to do. Every problem has one. */
  fix?: string
}
