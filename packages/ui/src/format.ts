import { DAY_MS, HOUR_MS, MINUTE_MS } from '@agent-sync/contract/browser'
import type { Words } from './words/index.ts'

/** In the largest unit that it fills. */
export function duration(ms: number, { units }: Words): string {
  if (ms < MINUTE_MS) return units.seconds(Math.max(0, Math.floor(ms / 1000)))
  if (ms < HOUR_MS) return units.minutes(Math.floor(ms / MINUTE_MS))
  return ms < 2 * DAY_MS ? units.hours(Math.floor(ms / HOUR_MS)) : units.days(Math.floor(ms / DAY_MS))
}

/** With the next smaller unit too. */
export function exactDuration(ms: number, words: Words): string {
  const [unitMs, smallerMs] = ms < HOUR_MS ? [MINUTE_MS, 1000] : [HOUR_MS, MINUTE_MS]
  const hasRest = ms > unitMs && ms < DAY_MS && ms % unitMs >= smallerMs
  return hasRest ? `${duration(ms, words)} ${duration(ms % unitMs, words)}` : duration(ms, words)
}

export function ago(ts: number, now: number, words: Words): string {
  return now - ts < 10_000 ? words.justNow : words.ago(duration(now - ts, words))
}

/** With the date, unless that is today's. */
export function clock(ts: number, now: number, words: Words): string {
  return new Date(ts).toDateString() === new Date(now).toDateString()
    ? timeOfDay(ts)
    : `${day(ts, words, new Date(ts).getFullYear() !== new Date(now).getFullYear())} ${timeOfDay(ts)}`
}

const TICK_STEPS_MS = [
  ...[1, 2, 5, 10, 15, 30].map((n) => n * MINUTE_MS),
  ...[1, 2, 4, 12].map((n) => n * HOUR_MS),
  ...[1, 2, 5].map((n) => n * DAY_MS),
]
const MAX_TICKS = 8

/** Round local times within the range that ends now. */
export function ticksOf(now: number, rangeMs: number, words: Words): { ts: number; label: string }[] {
  const stepMs = TICK_STEPS_MS.find((step) => rangeMs / step <= MAX_TICKS) ?? rangeMs
  const zoneMs = new Date(now).getTimezoneOffset() * MINUTE_MS
  const ticks = []
  for (let ts = now - ((now - zoneMs) % stepMs); ts > now - rangeMs; ts -= stepMs)
    ticks.push({ ts, label: stepMs < DAY_MS ? timeOfDay(ts) : day(ts, words) })
  return ticks
}

function timeOfDay(ts: number): string {
  return new Date(ts).toTimeString().slice(0, 5)
}

function day(ts: number, { locale }: Words, withYear = false): string {
  return new Date(ts).toLocaleDateString(locale, {
    year: withYear ? 'numeric' : undefined,
    month: 'short',
    day: 'numeric',
  })
}
