import type { Cost } from './measure.ts'

export interface Quantity {
  value: number
  unit: string
  /** The most that it may be. */
  target?: number
}

export interface Figure {
  work: string
  corpus: string
  quantities: Quantity[]
  cost?: Cost
  maxMiB?: number
}

/** The report is Markdown, in the form of docs/performance.md. */
export function printHeading(title: string): void {
  console.log(`\n### ${title}\n`)
  printRow(['Work', 'Corpus', 'Figure', 'Target', 'Wall', 'Peak'])
  printRow(['---', '---', '--:', '--:', '--:', '--:'])
}

export function printFigure({ work, corpus, quantities, cost, maxMiB }: Figure): void {
  const peak = cost && { value: cost.peakMiB, unit: 'MiB', target: maxMiB }
  const targets = [...quantities, peak].flatMap((quantity) =>
    quantity?.target === undefined ? [] : `${quantity.target} ${quantity.unit}`,
  )
  const wall = cost ? show({ value: cost.wallMs, unit: 'ms' }) : ''
  printRow([work, corpus, quantities.map(show).join(', '), targets.join(', '), wall, peak ? show(peak) : ''])
}

/** CPU time as a multiple of a baseline's. */
export function ratio(cost: Cost, baseline: Cost, unit: string, target?: number): Quantity {
  return { value: cost.cpuMs / baseline.cpuMs, unit, target }
}

/** A figure that misses its target is bold. */
function show({ value, unit, target = Infinity }: Quantity): string {
  const digits = value < 10 && !Number.isInteger(value) ? 2 : 0
  const text = `${value.toLocaleString('en', { minimumFractionDigits: digits, maximumFractionDigits: digits })} ${unit}`
  return value > target ? `**${text}**` : text
}

function printRow(cells: string[]): void {
  console.log(`| ${cells.join(' | ')} |`)
}
