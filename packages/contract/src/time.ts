export const MINUTE_MS = 60_000
export const HOUR_MS = 60 * MINUTE_MS
export const DAY_MS = 24 * HOUR_MS

/** `45 s`, `12 min`, `3 h 5 min`, `4 d`. */
export function formatDuration(ms: number): string {
  const seconds = Math.max(0, Math.round(ms / 1000))
  const minutes = Math.floor(seconds / 60)
  const hours = Math.floor(minutes / 60)
  if (minutes === 0) return `${seconds} s`
  if (hours === 0) return `${minutes} min`
  if (hours >= 48) return `${Math.floor(hours / 24)} d`
  return minutes % 60 === 0 || hours >= 10 ? `${hours} h` : `${hours} h ${minutes % 60} min`
}

export function ago(ts: number, nowMs: number): string {
  return `${formatDuration(nowMs - ts)} ago`
}

/** Local time, as `2027-01-02 18:05:09`. `Intl` would cost a hook more than all its work. */
export function formatTime(ms: number): string {
  const local = new Date(ms - new Date(ms).getTimezoneOffset() * MINUTE_MS)
  return Number.isNaN(local.getTime()) ? 'an unknown time' : local.toISOString().slice(0, 19).replace('T', ' ')
}

/** Local time, as `01-02 18:05`. */
export function shortTime(ms: number): string {
  return formatTime(ms).slice(5, 16)
}
