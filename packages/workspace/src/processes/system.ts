export interface SystemProcess {
  pid: number
  parentPid: number
  /** Never changes, and differs for the next process with this pid. */
  start: string
  startMs: number
  /** The program's file name. */
  name: string
  /** Its arguments, joined by spaces. */
  commandLine(): string
}

/** Where pids mean the same. */
export interface Origin {
  machine: string
  /** Linux counts start times from the boot, and pids within a namespace. */
  boot?: string
  namespace?: string
}

/** One way of reading the process table. Ended processes that nobody has waited for are left out. */
export interface System {
  origin: Origin
  get(pid: number): SystemProcess | 'ended' | undefined
  /** Undefined when the table cannot be read. */
  all(): SystemProcess[] | undefined
  /** The current folders of those that tell. Undefined where the system tells none. */
  foldersOf(pids: number[]): Map<number, string> | undefined
}
