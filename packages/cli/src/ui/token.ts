import { randomBytes } from 'node:crypto'
import { join } from 'node:path'
import { asString, asTime } from '@agent-sync/contract'
import { HOUR_MS } from '@agent-sync/contract/internal'
import { readReport, writeReport } from '@agent-sync/core/internal'

const FILE = 'ui.json'
const KEPT_MS = HOUR_MS

export const newToken = () => randomBytes(24).toString('base64url')

/** A start on the same port within an hour of the last run has its token, so that an open page goes on. */
export function openToken(folder: string, port: number): { token: string; keep: () => void } {
  const path = join(folder, FILE)
  const last = readReport(path)
  const isRecent = last?.port === port && Math.abs(Date.now() - (asTime(last.at) ?? 0)) < KEPT_MS
  const token = (isRecent && asString(last.token)) || newToken()
  return { token, keep: () => void writeReport(path, { port, token }) }
}
