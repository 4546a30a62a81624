import { lstatSync } from 'node:fs'
import { attempt } from '@agent-sync/contract/internal'
import { lagOf } from '@agent-sync/workspace'

/** The span in which a file was last written, by the system's clock. Undefined when there is no file. */
export function writtenAt(file: string): { fromMs: number; toMs: number } | undefined {
  const fromMs = attempt(() => lstatSync(file, { throwIfNoEntry: false })?.ctimeMs)
  if (fromMs === undefined) return undefined
  return { fromMs: Math.floor(fromMs), toMs: fromMs + lagOf(fromMs) }
}

/** True also when there is no file, since nothing tells when it went. */
export function mayHaveChangedSince(file: string, atMs: number): boolean {
  return (writtenAt(file)?.toMs ?? Infinity) >= atMs
}
