import { readFileSync } from 'node:fs'
import { type JsonObject, parseObject, type SourceAdapter } from '@agent-sync/contract'
import { attempt } from '@agent-sync/contract/internal'
import type { Source } from './source.ts'

/** A fork's sidecar is written just after its copied records, which would pass for new work without it. */
const WRITTEN_WITHIN_MS = 2000
const POLL_MS = 25

/** What the sidecar of a session file holds, if the program keeps one and it can be read. */
export function readSidecar({ sidecar }: SourceAdapter, sessionFile: string): JsonObject | undefined {
  const path = sidecar?.pathOf(sessionFile)
  return path === undefined ? undefined : attempt(() => parseObject(readFileSync(path, 'utf8').trim()))
}

/** Waits for the sidecar of a file that has just been written. False if the deadline comes first. */
export async function awaitSidecar({ adapter, path, modifiedMs }: Source, deadline: number): Promise<boolean> {
  while (adapter.sidecar && Math.abs(Date.now() - modifiedMs) < WRITTEN_WITHIN_MS && !readSidecar(adapter, path)) {
    if (Date.now() >= deadline) return false
    await new Promise((resolve) => setTimeout(resolve, POLL_MS))
  }
  return true
}
