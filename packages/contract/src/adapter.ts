import type { Envelope } from './envelope.ts'
import type { Host, HostConventions } from './host.ts'
import type { JsonObject } from './json.ts'

type Unstamped<E> = E extends Envelope
  ? Omit<E, 'id' | 'participant' | 'sessionId' | 'sourceId' | 'cwd' | 'offset' | 'observed'>
  : never

/** An envelope as a parser emits it: unredacted and uncut. The reader adds the rest. */
export type Draft = Unstamped<Envelope> & {
  /** Unique in the session and taken from the record alone. A call's key is its call id. */
  key: string
  /** Defaults to the state's. */
  sessionId?: string
  /** Defaults to the state's. A result passes `''`, which leaves the folder to its call. */
  cwd?: string
  /** The record was written after the event began, so its place in the file says nothing about order. */
  late?: boolean
  /** Defaults to the record's place in the file. A database's rows have none, so their parser gives one. */
  offset?: number
}

/** Text that only a deep read shows. Unredacted, like a draft. */
export interface Detail {
  /** For a result, the time at which its call began. */
  ts: number
  kind: 'input' | 'output' | 'reasoning'
  text: string
  /** The key of the call that an input or an output belongs to. For what a script printed, the script's. */
  call?: string
  /** The program moved the whole output to this file, and `text` is only its preview. The caller may read it. */
  file?: string
}

/** How to find the outputs that a program has moved to files. */
export interface MovedOutputs {
  /** Each record that points to one holds this text as it is. */
  marker: string
  /** Where those of a session's file must lie. Needed unless the pointer is one that no command can print. */
  folder?(path: string): string
}

/** Where a parser puts what it learns from one line. */
export interface Sink {
  emit(draft: Draft): void
  /** The line is not JSON. */
  damaged(): void
  /** The record has a type that the parser does not know, or none. */
  unknown(type: unknown): void
  /** Present only while a deep read wants this line. */
  detail?: ((detail: Detail) => void) | undefined
}

/** Saved as JSON with the file's cursor. It stays small, and holds nothing that anybody said or ran. */
export interface ParserState {
  /** Drafts are dropped while there is none. */
  sessionId?: string
  cwd?: string
  /**
   * A renamed fork may show its own id only after its copied history. That history was read under these ids,
   * and `readSession` leaves it out.
   */
  copiedFrom?: string[]
  /** What is older than this was copied from another session. `readSession` leaves it out, however late that shows. */
  copiedUntil?: number
}

/** All that an adapter may know of the machine. */
export interface Machine {
  home: string
  env: Readonly<Record<string, string | undefined>>
}

/**
 * SQL that reads sessions from a set of tables, and from no other. The follower runs it. A session reads as a file
 * would whose line 1 is its `header`, and whose other lines are the `record` of each of its `rows`.
 */
export interface SessionQueries {
  /** Every session's `id`, `changedAt` (Unix milliseconds), `isSubagent`, and a `version` that changes with any row. */
  sessions: string
  /** Given `:session`, one JSON object. It is parsed again before each read of changed rows. */
  header: string
  /** Given `:session`, each row's `id` and a `version` that changes when its record does, in order. */
  rows: string
  /** Given `:row`, one JSON object. It is parsed again whenever it changes, with the state that the last read left. */
  record: string
}

/** A SQLite database counts as a folder of sessions, so a session's path is `DATABASE/ID`. */
export interface SessionDatabase {
  /** Which files directly in a root are databases. A root may also be one itself, under any name. */
  fileName: RegExp
  /**
   * One for each set of session tables that the database has. A session that is in several is taken from the one
   * where it changed last, or else from the first.
   */
  queries(has: (table: string, column?: string) => boolean): SessionQueries[]
}

/** A JSON file in which a program keeps what a session's records do not say. It may be rewritten at any time. */
export interface Sidecar<State extends ParserState> {
  /** Undefined for a session file that is not where the program put it. */
  pathOf(sessionFile: string): string | undefined
  /** Called before the first line of every read. */
  read(content: JsonObject, state: State, sink: Sink): void
}

/** All that is known about one program. No method does I/O. */
export interface SourceAdapter<State extends ParserState = ParserState> {
  participant: string
  /** The name that people know the program by. */
  label: string
  /** Raise it when the same file gives other envelopes: stored files are then read again. */
  version: number
  /** The environment variable that tells the program's shell commands their session. */
  sessionVariable?: string
  /** Absent for a program that is only read: it gets no digest, gate or tools. */
  host?: Host | HostConventions
  /** For a program that keeps its sessions in databases, and not in files. */
  database?: SessionDatabase
  sidecar?: Sidecar<State>
  movedOutputs?: MovedOutputs

  /** The folders to search, at any depth, for session files. */
  roots(machine: Machine): string[]
  /** Files outside the roots that hold the titles of many sessions. They go through `parse` too. */
  titleFiles?(machine: Machine): string[]
  /**
   * Where new files appear now, given the files in use. Their recently changed subfolders are searched too.
   * Defaults to the roots.
   */
  liveFolders?(machine: Machine, nowMs: number, livePaths: readonly string[]): string[]
  /** How many levels of subfolders are searched however old they are, since new files appear only below them. */
  fixedLevels?: number
  /** The folder of a session's sub-agents. Defaults to one that is named like its file. */
  subagentFolder?(path: string): string | undefined
  /** A session or title file's `sourceId`, which survives a move or compression. Undefined for any other file. */
  identify(path: string): string | undefined

  /** Whether this record could only have been written by this program. */
  recognises(record: JsonObject): boolean
  /** The state before line 1. The file may have been renamed. */
  start(path: string): State
  /**
   * Reads one line and updates `state` in place. The line starts with `{` and ends with `}`, and its
   * bytes are valid only during the call. After line 1, any stretch of lines may have been left out.
   */
  parse(line: Buffer, state: State, sink: Sink): void
}
