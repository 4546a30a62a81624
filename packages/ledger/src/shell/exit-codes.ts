/** The program was not found, or may not be run. */
export const NOT_STARTED: ReadonlySet<number | undefined> = new Set([126, 127])
/** A timeout, or SIGINT, SIGKILL or SIGTERM. */
export const KILLED: ReadonlySet<number | undefined> = new Set([-1, 124, 130, 137, 143])
export const BROKEN_PIPE = 141
