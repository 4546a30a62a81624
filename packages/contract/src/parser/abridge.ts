// An envelope keeps only the ends of an output, so its middle need not be decoded.

/** More than an envelope keeps of each end, even of Chinese text. */
const KEPT_BYTES = 3600
/** Private keys, our frames and reminders are removed by their two ends, so a text that has one is not cut. */
const MARKS = ['-----BEGIN', '/agent-sync', '<system-reminder'].map((mark) => Buffer.from(mark))
const NEWLINE = Buffer.from('\\n')
const BACKSLASH = 0x5c

/**
 * The JSON text of `line`, without the middle of the string that fills `from` to `to`. Only whole lines of it are left
 * out, so that redaction sees in the rest what it would have seen.
 */
export function withoutMiddle(line: Buffer, from = 0, to = line.length): string {
  if (to - from < 3 * KEPT_BYTES) return line.toString()
  const start = line.indexOf(NEWLINE, from + KEPT_BYTES)
  const end = line.lastIndexOf(NEWLINE, to - KEPT_BYTES)
  const canCut = start !== -1 && start < end && line[start - 1] !== BACKSLASH && line[end - 1] !== BACKSLASH
  if (!canCut || MARKS.some((mark) => line.subarray(from, to).includes(mark))) return line.toString()
  return `${line.toString('utf8', 0, start)}\\n…${line.toString('utf8', end)}`
}
