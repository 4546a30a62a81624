import type { KeyPath } from '@agent-sync/contract/host'

/** Edits that keep the rest of a text as it is. */
export interface TextFormat {
  /** What it throws names a place, and quotes nothing. */
  parse: (text: string) => unknown
  /** Creates missing parents. An index one past an array's end appends. */
  set: (text: string, path: KeyPath, value: unknown) => string
  remove: (text: string, path: KeyPath) => string
}

export function splice(text: string, start: number, end: number, insert: string): string {
  return text.slice(0, start) + insert + text.slice(end)
}

export function lineEnd(text: string): string {
  return text.includes('\r\n') ? '\r\n' : '\n'
}
