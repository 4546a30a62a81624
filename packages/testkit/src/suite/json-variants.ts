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

/** A copy in which `change` has had its say on every value inside, innermost first. */
export function mapValues(value: unknown, change: (value: unknown) => unknown): unknown {
  const visit = (child: unknown) => change(mapValues(child, change))
  if (Array.isArray(value)) return value.map(visit)
  if (!isObject(value)) return value
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, visit(child)]))
}
