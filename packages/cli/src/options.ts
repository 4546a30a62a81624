// Flags that several commands share, and the parsers of their values.
import { KINDS } from '@agent-sync/contract'
import { DAY_MS, HOUR_MS, type Kind, MINUTE_MS } from '@agent-sync/contract/internal'
import { InvalidArgumentError, Option } from '@commander-js/extra-typings'

const UNIT_MS: Record<string, number> = { s: 1000, m: MINUTE_MS, h: HOUR_MS, d: DAY_MS, w: 7 * DAY_MS }
const DURATION = /^(\d+(?:\.\d+)?)([smhdw])$/
const DATE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)?))?$/

export const jsonOption = () => new Option('--json', 'print JSON: one object, or one on each line for a list')
export const allOption = () => new Option('--all', 'every project, not just this one')
export const sessionOption = () => new Option('--session <session>', 'only this session and its sub-agents')
export const participantOption = () =>
  new Option('--participant <name>', 'only this program, such as codex (repeatable)').argParser(parseList)
export const sinceOption = () =>
  new Option('--since <time>', 'from this long ago (30m, 2h, 7d) or this date (2027-01-31)').argParser(parseTime)
export const limitOption = <Limit extends number | undefined>(limit: Limit) =>
  new Option('--limit <n>', 'show at most this many').argParser(parseCount).default(limit)

export const pathOption = (description: string) =>
  new Option('--path <path>', `${description} (repeatable)`).argParser(collect)

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value]
}

/** For a flag that may be repeated, or given several names between commas. */
export function parseList(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(',').map((name) => name.trim())]
}

export function parseKinds(text: string, earlier: Kind[] = []): Kind[] {
  return parseList(text, earlier).map((name) => {
    const kind = KINDS.find((known) => known === name)
    if (!kind) throw new InvalidArgumentError(`Choose from ${KINDS.join(', ')}.`)
    return kind
  })
}

function parseCount(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError('Give a whole number above 0.')
  return Number(text)
}

export function parseMinutes(text: string): number {
  if (!(Number(text) > 0)) throw new InvalidArgumentError('Give a number above 0.')
  return Number(text)
}

/** In milliseconds. A bare number is seconds. */
export function parseSpan(text: string): number {
  const spanMs = spanOf(/\d$/.test(text) ? `${text}s` : text)
  if (spanMs === undefined) throw new InvalidArgumentError('Give a span such as 90s, 10m or 2h.')
  return spanMs
}

/** A span back from now, or a date, which is local unless it names its zone. */
export function parseTime(text: string): number {
  const spanMs = spanOf(text)
  if (spanMs !== undefined) return Date.now() - spanMs

  const [, day = '', time = '00:00'] = DATE.exec(text) ?? []
  const ts = Date.parse(`${day}T${time}`)
  // `Date` would take the 30th of February for a day in March.
  if (Number.isNaN(ts) || !new Date(day).toISOString().startsWith(day)) {
    throw new InvalidArgumentError(
      'Give a span such as 30m, 2h or 7d, or a date such as 2027-01-31 or "2027-01-31 14:00".',
    )
  }
  return ts
}

function spanOf(text: string): number | undefined {
  const [, amount, unit] = DURATION.exec(text) ?? []
  return unit === undefined ? undefined : Number(amount) * UNIT_MS[unit]!
}
