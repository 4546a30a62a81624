import { toEscapedJson } from '@agent-sync/contract/internal'
import { isObject } from '@agent-sync/contract/parser'

/** As Python writes JSON: a space after each separator and only ASCII. `order` arranges every object's keys. */
export function reserialise(value: unknown, order: (keys: string[]) => string[]): string {
  if (Array.isArray(value)) return `[${value.map((item) => reserialise(item, order)).join(', ')}]`
  if (isObject(value)) {
    const members = order(Object.keys(value)).map((key) => `${JSON.stringify(key)}: ${reserialise(value[key], order)}`)
    return `{${members.join(', ')}}`
  }
  return toEscapedJson(value, /[\u0080-\uffff]/g)
}

/** The JSON text with `change` applied to every value inside, innermost first. */
export function mapValues(json: string, change: (value: unknown) => unknown): string {
  return JSON.stringify(JSON.parse(json, (key, value: unknown) => (key === '' ? value : change(value))))
}
