// A program's wiring is a list of parts, each in one of its files. Parts edit files in memory: `connect` saves them.
import type { JsonObject } from '../json.ts'

export type KeyPath = readonly (string | number)[]

/** One of a program's files. Edits by key keep the rest of the text as it is, comments included. */
export interface SettingsFile {
  readonly path: string
  /** The path without the links in its folder. */
  readonly realPath: string
  readonly exists: boolean
  /** A file that `connect` created is removed when `disconnect` leaves it blank. */
  text: string
  /** The text read as TOML if the name says so, else as JSON. */
  readonly value: JsonObject
  get(path: KeyPath): unknown
  /** Creates missing parents. An index one past a list's end appends. */
  set(path: KeyPath, value: unknown): void
  /** Parents that are left empty go too, unless they were there before `connect`. */
  remove(path: KeyPath): void
}

/** What a part may know of the machine. */
export interface Setup {
  participant: string
  platform: NodeJS.Platform
  /** The program and arguments that start agent-sync, with no shell. An upgrade does not change them. */
  launcher: readonly [string, ...string[]]
  open(path: string): SettingsFile
  /** Gives hex digits. */
  sha256(text: string): string
  /** The numbers that `command --version` prints. Empty if it is not on the PATH, and when unwiring. */
  versionOf(command: string): number[]
  /** JavaScript for a function that opens a `PluginLink`. */
  pluginLink(): string
}

/** The result of one of `doctor`'s checks. */
export interface Finding {
  /** Stable, and the same for each outcome of one check. */
  code: string
  /** A `note` is worth knowing, and does no harm by itself. */
  level: 'ok' | 'note' | 'problem'
  message: string
  /** What only the person can do, which `connect` tells them too. A problem without one is mended by `connect`. */
  fix?: string
}

/** `install` and `uninstall` are idempotent, and return the steps that are left to the person. */
export interface Part {
  what: 'hooks' | 'MCP server' | 'plugin'
  path: string
  /** Absent where ours does not belong, though a person may have put it there. `connect` then uninstalls it. */
  install?(file: SettingsFile): string[]
  uninstall(file: SettingsFile): string[]
  inspect?(file: SettingsFile): Finding[]
}
