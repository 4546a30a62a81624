import { styleText } from 'node:util'
import { printable } from '@agent-sync/contract'
import { toEscapedJson } from '@agent-sync/contract/internal'
import { runnable } from './command-name.ts'
import { stderr, stdout } from './streams.ts'

export type Style = Parameters<typeof styleText>[0]

/** Characters that JSON leaves raw, and that a terminal or a line splitter acts on. */
const ACTIVE = /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g
const NOT_ASCII = /[^ -~]/g

/** The text may hold our colours, so others' text in it must already be printable. */
export function print(text: string): void {
  if (text) stdout.write(`${text}\n`)
}

/** Windows PowerShell, also over WSL, decodes a result that it captures by its code page, which only ASCII survives. */
export function printJson(values: readonly unknown[], { isStream = false } = {}): void {
  stdout.write(stdout.terminal() || isStream ? toJsonLines(values) : encode(values, NOT_ASCII))
}

/** For a stream of events, which people filter with `grep`. Outside Windows its words stay as they are. */
export function toJsonLines(values: readonly unknown[]): string {
  return encode(values, process.platform === 'win32' && !stdout.terminal() ? NOT_ASCII : ACTIVE)
}

function encode(values: readonly unknown[], escaped: RegExp): string {
  return values.map((value) => `${toEscapedJson(value, escaped)}\n`).join('')
}

export function warn(text: string): void {
  stderr.write(`${printable(runnable(text))}\n`)
}

/** Colours the text if stdout is a terminal that wants colour. */
export function paint(style: Style | undefined, text: string): string {
  const stream = stdout.terminal() ?? (process.env.FORCE_COLOR ? process.stdout : undefined)
  return style && text && stream ? styleText(style, text, { stream }) : text
}
