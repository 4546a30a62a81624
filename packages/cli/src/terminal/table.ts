import { printable } from '@agent-sync/contract'
import measure from 'fast-string-truncated-width'
import { paint, type Style } from './output.ts'
import { stdout } from './streams.ts'

export type Cell = string | { text: string; style: Style | undefined }

const GAP = '  '
const MIN_LAST_COLUMNS = 24

/**
 * Lines up the cells by the columns that they take on a terminal, where a Chinese character takes two. Any text is
 * safe in a cell. With `fit`, the last one is cut where the terminal's line ends.
 */
export function table(rows: readonly (readonly Cell[])[], { fit = false } = {}): string {
  const cells = rows.map((row) => row.map(toCell))
  const widths: number[] = []
  for (const row of cells) row.forEach(({ width }, column) => (widths[column] = Math.max(widths[column] ?? 0, width)))

  const used = widths.slice(0, -1).reduce((sum, width) => sum + width + GAP.length, 0)
  const columns = fit && stdout.terminal()?.columns
  const room = columns ? Math.max(MIN_LAST_COLUMNS, columns - used - 1) : Infinity
  const line = (row: ReturnType<typeof toCell>[]) =>
    row.map(({ text, style, width }, column) =>
      column === widths.length - 1
        ? paint(style, cut(text, room))
        : paint(style, text) + ' '.repeat(widths[column]! - width),
    )
  return cells.map((row) => line(row).join(GAP).trimEnd()).join('\n')
}

export function headings(...names: string[]): Cell[] {
  return names.map(dim)
}

export function dim(text: string): Cell {
  return { text, style: 'dim' }
}

function toCell(cell: Cell, column: number, row: readonly Cell[]) {
  const { text: raw, style } = typeof cell === 'string' ? { text: cell, style: undefined } : cell
  const text = printable(raw).replace(/[\t\n]/g, ' ')
  // Measuring compiles large patterns, and the last cell is not padded.
  const isPlain = column === row.length - 1 || /^[ -~…]*$/.test(text)
  return { text, style, width: isPlain ? text.length : measure(text).width }
}

function cut(text: string, columns: number): string {
  if (columns === Infinity) return text
  const { index, truncated } = measure(text, { limit: columns, ellipsis: '…' })
  return truncated ? `${text.slice(0, index)}…` : text
}
