// Edits by the parser's ranges. Libraries that print a changed document again lose comments next to the change.
import { isObject } from '@agent-sync/contract/parser'
import { type AST, getStaticTOMLValue, ParseError, parseTOML } from 'toml-eslint-parser'
import { type KeyPath, lineEnd, splice, type TextFormat } from './text-format.ts'

interface Definition {
  path: KeyPath
  node: AST.TOMLTable | AST.TOMLKeyValue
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
    const pair = `${path.at(-1)} = ${inline(value)}`
    const parent = at(path.slice(0, -1))
    if (parent?.type === 'TOMLKeyValue' && parent.value.type === 'TOMLInlineTable') {
      const start = parent.value.range[0] + 1
      return splice(text, start, start, ` ${pair}${parent.value.body.length > 0 ? ',' : ''}`)
    }
    if (parent && !isObject(value)) return splice(text, parent.range[1], parent.range[1], eol + pair)
    const gap = text === '' ? '' : text.endsWith('\n') ? eol : eol + eol
    return text + gap + [`[${path.join('.')}]`, ...pairsOf(value), ''].join(eol)
  },

  remove(text, path) {
    const found = definitionsIn(parseTOML(text).body[0].body).find((each) =>
      path.every((key, depth) => each.path[depth] === key),
    )
    if (!found) return text
    const [start, end] = found.node.range
    const [before, after] = [text.slice(0, start), text.slice(end)]
    const join = found.node.parent.type === 'TOMLInlineTable' ? withoutComma : withoutLine
    return toml.remove(join(before, after), path)
  },
}

/** Every table header and key with its full path, each before those inside it. */
function definitionsIn(nodes: Definition['node'][], outer: KeyPath = []): Definition[] {
  return nodes.flatMap((node) => {
    if (node.type === 'TOMLTable')
      return [{ path: node.resolvedKey, node }, ...definitionsIn(node.body, node.resolvedKey)]
    const path = [...outer, ...getStaticTOMLValue(node.key)]
    return [{ path, node }, ...(node.value.type === 'TOMLInlineTable' ? definitionsIn(node.value.body, path) : [])]
  })
}

function pairsOf(table: unknown): string[] {
  return Object.entries(table as object).map(([key, value]) => `${key} = ${inline(value)}`)
}

function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(', ')}]`
  return isObject(value) ? `{ ${pairsOf(value).join(', ')} }` : JSON.stringify(value)
}

function withoutComma(before: string, after: string): string {
  return /^\s*,/.test(after) ? before.trimEnd() + after.replace(/^\s*,/, '') : before.replace(/,?\s*$/, '') + after
}

/** Takes the blank line above too. */
function withoutLine(before: string, after: string): string {
  return before.replace(/(?<=\n)\r?\n$/, '') + after.replace(/^[ \t]*\r?\n/, '')
}
