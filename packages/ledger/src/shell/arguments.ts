import { fileName } from '@agent-sync/contract'
import type { Word } from './scope.ts'

export interface Arguments {
  operands: Word[]
  /** How many of the operands came before `--`. Undefined without one. */
  dashesAt: number | undefined
  has(...flags: string[]): boolean
  value(...flags: string[]): Word | undefined
}

export function names(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/))
}

/** `python` for `C:\Python\Python.exe`. */
export function programName(text: string): string {
  return (/[\\/]/.test(text) ? fileName(text) : text).toLowerCase().replace(/\.(?:exe|cmd|bat)$/, '')
}

/** By its spelling alone: `a.ts`, `*.{css,scss}` and `Makefile` do, and `src` and `v1.2` do not. */
export function looksLikeFile(text: string): boolean {
  return /[^./\\]\.(?:[A-Za-z]\w*|\{[\w,]+\})$|file$/.test(text)
}

const SYSTEM_FOLDER = /^(?:\/usr(?:\/local)?|\/opt\/homebrew)?\/s?bin\/[^/]+$|^[a-z]:[\\/](?:windows|program files)/i
const TOOL_FOLDER = /(?:env[\\/](?:bin|Scripts)|conda3?[\\/]bin|\.(?:local|cargo)[\\/]bin|\.bin)[\\/][^\\/]+$/

/** Whether a program is named, or given by a path into a folder of installed programs, so that its name says what it is. */
export function isInstalled(program: string): boolean {
  return !/[\\/]/.test(program) || SYSTEM_FOLDER.test(program) || TOOL_FOLDER.test(program)
}

/**
 * Reads getopt-style arguments of a program whose flags are only partly known. `valued` lists those that
 * take a value. With `untilOperand`, all from the first operand on are operands, as for a wrapper.
 */
export function readArguments(words: readonly Word[], valued = '', untilOperand = false): Arguments {
  const takesValue = (flag: string) => ` ${valued} `.includes(` ${flag} `)
  const flags = new Map<string, Word | undefined>()
  const operands: Word[] = []
  let dashesAt: number | undefined

  for (let index = 0; index < words.length; index++) {
    const word = words[index]!
    const { text } = word
    if (dashesAt !== undefined || (untilOperand && operands.length > 0) || !/^-./.test(text)) operands.push(word)
    else if (text === '--') dashesAt = operands.length
    else if (text.startsWith('--')) {
      const equals = text.indexOf('=')
      if (equals > 0) flags.set(text.slice(0, equals), { ...word, text: text.slice(equals + 1) })
      else flags.set(text, takesValue(text) ? words[++index] : undefined)
    } else {
      for (let at = 1; at < text.length && /\w/.test(text[at]!); at++) {
        const flag = `-${text[at]}`
        flags.set(flag, undefined)
        if (!takesValue(flag)) continue
        flags.set(flag, at + 1 < text.length ? { ...word, text: text.slice(at + 1) } : words[++index])
        break
      }
    }
  }
  return {
    operands,
    dashesAt,
    has: (...wanted) => wanted.some((flag) => flags.has(flag)),
    value: (...wanted) => wanted.map((flag) => flags.get(flag)).find(Boolean),
  }
}
