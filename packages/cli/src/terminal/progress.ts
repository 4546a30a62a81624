const DELAY_MS = 400
const REDRAW_MS = 100
const BAR_CELLS = 24
const CLEAR_LINE = '\r\x1b[K'

export interface ProgressBar {
  update: (progress: { doneBytes: number; totalBytes: number }) => void
  clear: () => void
}

/** Appears on stderr only if the work takes a while, and only on a terminal. */
export function createProgressBar(): ProgressBar {
  let nextDrawAt = Date.now() + DELAY_MS
  let isDrawn = false
  return {
    update({ doneBytes, totalBytes }) {
      if (Date.now() < nextDrawAt || !process.stderr.isTTY || totalBytes === 0) return
      nextDrawAt = Date.now() + REDRAW_MS
      isDrawn = true
      const bar = '█'.repeat(Math.round((doneBytes / totalBytes) * BAR_CELLS)).padEnd(BAR_CELLS, '░')
      const line = `Indexing ${bar} ${megabytes(doneBytes)} of ${megabytes(totalBytes)} MB`
      // A line that wraps cannot be drawn over.
      process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || Infinity) - 1))
    },
    clear() {
      if (isDrawn) process.stderr.write(CLEAR_LINE)
    },
  }
}

function megabytes(bytes: number): number {
  return Math.round(bytes / 1e6)
}
