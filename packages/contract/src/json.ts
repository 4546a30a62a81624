// Session files are read through these instead of a schema: any field may be missing, and speed matters.

export type JsonObject = { readonly [key: string]: unknown }

const EMPTY: JsonObject = Object.freeze({})

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** The value if it is an object, else an empty one. */
export function asObject(value: unknown): JsonObject {
  return isObject(value) ? value : EMPTY
}

export function asArray(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : []
}

export function asString(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined
}

export function asNumber(value: unknown): number | undefined {
  return typeof value === 'number' && Number.isFinite(value) ? value : undefined
}

/** A whole number, such as an exit code, which some releases and models write as a string. */
export function asInteger(value: unknown): number | undefined {
  const number = typeof value === 'string' && /^-?\d+$/.test(value) ? Number(value) : value
  return Number.isSafeInteger(number) ? (number as number) : undefined
}

/** Unix milliseconds, from a number or an ISO string. */
export function asTime(value: unknown): number | undefined {
  return asNumber(typeof value === 'string' ? Date.parse(value) : value)
}

export function isUuid(text: string): boolean {
  return /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i.test(text)
}

/** The time at which a version 7 UUID was made. NaN for any other id, so that no comparison holds. */
export function uuidTime(id: unknown): number {
  const [, high, low] = /^([\da-f]{8})-([\da-f]{4})-7/i.exec(asString(id) ?? '') ?? []
  return high ? Number.parseInt(high + low, 16) : Number.NaN
}

/** Undefined unless the text is a JSON object. */
export function parseObject(text: string | Buffer): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text.toString())
    return isObject(value) ? value : undefined
  } catch {
    return undefined
  }
}

/** A call's arguments, which a program may log as the text that its model wrote. */
export function asInput(value: unknown): JsonObject {
  return asObject(typeof value === 'string' ? parseObject(value) : value)
}

/** The value as JSON, with each character that `escaped` (a global pattern) matches written as `\uXXXX`. */
export function toEscapedJson(value: unknown, escaped: RegExp): string {
  return JSON.stringify(value).replace(escaped, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
}

/** The text of a message or a result: a string, a `{ text }` block, or a list of such blocks. */
export function textOf(content: unknown): string {
  return Array.isArray(content) ? content.flat().map(blockText).filter(Boolean).join('\n') : blockText(content)
}

function blockText(block: unknown): string {
  return typeof block === 'string' ? block : (asString(asObject(block).text) ?? '')
}
