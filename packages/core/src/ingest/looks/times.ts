import { lstatSync } from 'node:fs'
import { attempt } from '@agent-sync/contract/internal'

/** A file's times may lag behind the clock by this much. */
const TICK_MS = 20
const COARSE_TICK_MS = 2000

/** The span in which a file was last written, by the system's clock. Undefined when there is no file. */
export function writtenAt(file: string): { fromMs: number; toMs: number } | undefined {
  const fromMs = attempt(() => lstatSync(file, { throwIfNoEntry: false })?.ctimeMs)
  if (fromMs === undefined) return undefined
  return { fromMs: Math.floor(fromMs), toMs: fromMs + (fromMs % 1000 === 0 ? COARSE_TICK_MS : TICK_MS) }
}

/** True also when there is no file, since nothing tells when it went. */
export function mayHaveChangedSince(file: string, atMs: number): boolean {
  return (writtenAt(file)?.toMs ?? Infinity) >= atMs
}
