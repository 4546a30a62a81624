import { styleText } from 'node:util'
import { printable } from '@agent-sync/contract'
import { toEscapedJson } from '@agent-sync/contract/internal'

export type Style = Parameters<typeof styleText>[0]

/** Characters that JSON leaves raw, and that a terminal or a line splitter acts on. */
const ACTIVE = /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g

/** The text may hold our colours, so others' text in it must already be printable. */
export function print(text: string): void {
  if (text) process.stdout.write(`${text}\n`)
}

export function printJson(values: readonly unknown[]): void {
  process.stdout.write(toJsonLines(values))
}

export function toJsonLines(values: readonly unknown[]): string {
  return values.map((value) => `${toEscapedJson(value, ACTIVE)}\n`).join('')
}

export function warn(text: string): void {
  process.stderr.write(`${printable(text)}\n`)
}

/** Colours the text if stdout is a terminal that wants colour. */
export function paint(style: Style | undefined, text: string): string {
  return style && text ? styleText(style, text, { stream: process.stdout }) : text
}
