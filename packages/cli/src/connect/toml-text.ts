import { parse, patch, stringify } from '@decimalturn/toml-patch'
import type { KeyPath, TextFormat } from './settings-file.ts'

type Table = Record<string | number, unknown>

export const toml: TextFormat = {
  parse(text) {
    try {
      return parse(text) as unknown
    } catch (error) {
      // The parser's message quotes the line.
      const { line } = error as { line?: number }
      throw new Error(line ? `invalid TOML on line ${line}` : 'invalid TOML')
    }
  },

  /** A new table goes at the end with a header, as the program would write it, unless its parent is an inline table. */
  set(text, path, value) {
    const isNewTable = typeof value === 'object' && !Array.isArray(value)
    const appended = isNewTable ? appendTable(text, path, value) : undefined
    if (appended && isValid(appended)) return appended
    return change(text, path, (table, key) => (table[key] = value))
  },

  remove: (text, path) => change(text, path, (table, key) => delete table[key]),
}

function change(text: string, path: KeyPath, edit: (table: Table, key: string | number) => void): string {
  const root = parse(text) as Table
  const table = path.slice(0, -1).reduce((outer, key) => (outer[key] ??= {}) as Table, root)
  edit(table, path.at(-1)!)
  return patch(text, root)
}

/** The keys of `path` need no quotes. */
function appendTable(text: string, path: KeyPath, value: unknown): string {
  const gap = text === '' ? '' : text.endsWith('\n') ? '\n' : '\n\n'
  const table = `${gap}[${path.join('.')}]\n${stringify(value, { bracketSpacing: false })}`
  return text + table.replaceAll('\n', text.includes('\r\n') ? '\r\n' : '\n')
}

function isValid(text: string): boolean {
  try {
    parse(text)
    return true
  } catch {
    return false
  }
}
