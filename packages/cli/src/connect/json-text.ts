// jsonc-parser's own `modify` reformats the lines next to a change and drops their comments. These edits touch no other byte.
import type { JsonExtra, KeyPath } from '@agent-sync/contract/host'
import {
  findNodeAtLocation,
  type Node,
  parse,
  type ParseError,
  type ParseOptions,
  parseTree,
  printParseErrorCode,
  visit,
} from 'jsonc-parser'
import { lineEnd, splice, type TextFormat } from './text-format.ts'

const OPTIONS = { allowTrailingComma: true }

export const json: TextFormat = {
  parse(text) {
    const { value, error } = read(text, OPTIONS)
    if (error) throw new Error(`${printParseErrorCode(error.error)} on line ${lineAt(text, error.offset)}`)
    return value
  },

  set(given, path, value) {
    const text = given.trim() ? given : '{}\n'
    const node = nodeAt(text, path)
    if (node) return splice(text, node.offset, endOf(node), print(text, value, indentAt(text, node.offset)))

    const key = path.at(-1)!
    const parent = nodeAt(text, path.slice(0, -1))
    if (parent) return append(text, parent, key, value)
    return json.set(text, path.slice(0, -1), typeof key === 'number' ? [value] : { [key]: value })
  },

  remove(text, path) {
    const node = nodeAt(text, path)!
    const item = node.parent!.type === 'property' ? node.parent! : node
    const code = withBlankComments(text)
    const start = spaceBefore(text, item.offset)
    const commaAfter = /^\s*,/.exec(code.slice(endOf(item)))
    // A line comment before the item must keep its line's end.
    const isAfterComment = code.slice(0, start).trimEnd().length < start
    const keepsBreak = isAfterComment && !/^,?[ \t]*\r?\n/.test(text.slice(endOf(item)))
    const from = keepsBreak ? item.offset : start
    if (commaAfter) {
      const comma = endOf(item) + commaAfter[0].length - 1
      return splice(splice(text, comma, comma + 1, ''), from, endOf(item), '')
    }
    const without = splice(text, from, endOf(item), '')
    const before = spaceBefore(code, item.offset) - 1
    return code[before] === ',' ? splice(without, before, before + 1, '') : without
  },
}

/** The first line that has it, in a text that parses and has lost its byte order mark. */
export function lineWith(extra: Exclude<JsonExtra, 'byte order mark'>, text: string): number | undefined {
  const { error } = read(text, { disallowComments: extra === 'comment', allowTrailingComma: extra === 'comment' })
  return error && lineAt(text, extra === 'comment' ? error.offset : spaceBefore(withBlankComments(text), error.offset))
}

function read(text: string, options: ParseOptions): { value: unknown; error: ParseError | undefined } {
  const errors: ParseError[] = []
  const value: unknown = parse(text.trim() ? text : '{}', errors, options)
  return { value, error: errors[0] }
}

/** Adds a last item, after any comments, on a line of its own. */
function append(text: string, parent: Node, key: string | number, value: unknown): string {
  const last = parent.children?.at(-1)
  const close = endOf(parent) - 1
  const at = spaceBefore(text, close)
  const outer = indentAt(text, parent.offset)
  const indent = outer + indentUnit(text)
  const eol = lineEnd(text)
  const hasComma = last !== undefined && withBlankComments(text).slice(endOf(last), close).includes(',')

  const item = `${typeof key === 'string' ? `${JSON.stringify(key)}: ` : ''}${print(text, value, indent)}`
  const closing = text.slice(at, close).includes('\n') ? '' : eol + outer
  const added = splice(text, at, at, `${eol}${indent}${item}${hasComma ? ',' : ''}${closing}`)
  return last && !hasComma ? splice(added, endOf(last), endOf(last), ',') : added
}

/** Every offset stays the same, which `stripComments` does not promise. */
function withBlankComments(text: string): string {
  let code = text
  visit(
    text,
    { onComment: (offset, length) => (code = splice(code, offset, offset + length, ' '.repeat(length))) },
    OPTIONS,
  )
  return code
}

function print(text: string, value: unknown, indent: string): string {
  return JSON.stringify(value, null, indentUnit(text)).replaceAll('\n', lineEnd(text) + indent)
}

function nodeAt(text: string, path: KeyPath): Node | undefined {
  return findNodeAtLocation(parseTree(text, [], OPTIONS)!, [...path])
}

const endOf = (node: Node) => node.offset + node.length
const lineAt = (text: string, offset: number) => text.slice(0, offset).split('\n').length
const spaceBefore = (text: string, offset: number) => text.slice(0, offset).trimEnd().length
const indentUnit = (text: string) => /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  '
const indentAt = (text: string, offset: number) => /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1))![0]
