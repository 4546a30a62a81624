// Edits by the parser's ranges. Libraries that print a changed document again lose comments next to the change.
import type { KeyPath } from '@agent-sync/contract/host'
import { isObject } from '@agent-sync/contract/parser'
import { type AST, getStaticTOMLValue, ParseError, parseTOML } from 'toml-eslint-parser'
import { lineEnd, splice, type TextFormat } from './text-format.ts'

interface Definition {
  path: KeyPath
  node: AST.TOMLTable | AST.TOMLKeyValue | AST.TOMLContentNode
}

/** The keys that we write need no quotes, and JSON's strings, booleans and lists of them are TOML too. */
export const toml: TextFormat = {
  parse(text) {
    try {
      return getStaticTOMLValue(parseTOML(text))
    } catch (error) {
      throw error instanceof ParseError ? new Error(`${error.message} on line ${error.lineNumber}`) : error
    }
  },

  set(text, path, value) {
    const definitions = definitionsIn(parseTOML(text).body[0].body)
    const at = (wanted: KeyPath) => definitions.find((each) => each.path.join('\n') === wanted.join('\n'))?.node
    const known = at(path)
    if (known?.type === 'TOMLKeyValue') return splice(text, ...known.value.range, inline(value))

    const eol = lineEnd(text)
    const key = path.at(-1)
    const pair = `${key} = ${inline(value)}`
    const parent = at(path.slice(0, -1))
    const outer = parent?.type === 'TOMLKeyValue' ? parent.value : parent
    if (outer?.type === 'TOMLInlineTable') {
      const start = outer.range[0] + 1
      return splice(text, start, start, ` ${pair}${outer.body.length > 0 ? ',' : ''}`)
    }
    if (outer?.type === 'TOMLArray') {
      const last = outer.elements.at(-1)
      const end = last?.range[1] ?? outer.range[0] + 1
      return splice(text, end, end, (last ? ', ' : '') + inline(value))
    }
    if (parent && !isObject(value)) return splice(text, parent.range[1], parent.range[1], eol + pair)
    const name = path.filter((each) => typeof each === 'string').join('.')
    const gap = text === '' ? '' : text.endsWith('\n') ? eol : eol + eol
    return text + gap + [typeof key === 'number' ? `[[${name}]]` : `[${name}]`, ...pairsOf(value), ''].join(eol)
  },

  remove(text, path) {
    const found = definitionsIn(parseTOML(text).body[0].body, [], path).filter((each) => startsWith(each.path, path))
    return found.reduceRight((rest, { node: { range, parent } }) => {
      const isInline = parent.type === 'TOMLInlineTable' || parent.type === 'TOMLArray'
      return (isInline ? withoutComma : withoutLine)(rest.slice(0, range[0]), rest.slice(range[1]))
    }, text)
  },
}

/** Every table header, key and list item with its full path, each before those inside it. None inside `leaf` is given. */
function definitionsIn(nodes: Definition['node'][], outer: KeyPath = [], leaf?: KeyPath): Definition[] {
  return nodes.flatMap((node, index) => {
    const keys = node.type === 'TOMLKeyValue' ? getStaticTOMLValue(node.key) : [index]
    const path = node.type === 'TOMLTable' ? node.resolvedKey : [...outer, ...keys]
    const value = node.type === 'TOMLKeyValue' ? node.value : node
    const inner = value.type === 'TOMLValue' ? [] : value.type === 'TOMLArray' ? value.elements : value.body
    return [{ path, node }, ...(leaf && startsWith(path, leaf) ? [] : definitionsIn(inner, path, leaf))]
  })
}

function startsWith(path: KeyPath, start: KeyPath): boolean {
  return start.every((key, depth) => path[depth] === key)
}

function pairsOf(table: unknown): string[] {
  return Object.entries(table as object).flatMap(([key, value]) =>
    value === undefined ? [] : `${key} = ${inline(value)}`,
  )
}

function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(', ')}]`
  return isObject(value) ? `{ ${pairsOf(value).join(', ')} }` : JSON.stringify(value)
}

function withoutComma(before: string, after: string): string {
  // Line ends stay, since one may close a comment.
  if (/^\s*,/.test(after)) return before.replace(/[ \t]*$/, '') + after.replace(/^\s*,/, '')
  return before.replace(/,?[ \t]*$/, '') + after
}

/** Takes the blank line above too. */
function withoutLine(before: string, after: string): string {
  return before.replace(/(?<=\n)\r?\n$/, '') + after.replace(/^[ \t]*\r?\n/, '')
}
