// What hooks, MCP servers and plugins leave for `diagnose`. These are files, since a fault may be the database's own.
import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { removePath } from '@agent-sync/bus'
import {
  asObject,
  asString,
  asTime,
  codeOf,
  type JsonObject,
  messageOf,
  oneLine,
  parseObject,
  redact,
} from '@agent-sync/contract'
import { attempt } from '@agent-sync/contract/internal'
import { writePrivateFile } from '@agent-sync/workspace'

const HEALTH_FOLDER = 'health'
const MAX_MESSAGE_CHARS = 600

export interface Fault {
  where: string
  /** The error's. `late` is a missed deadline and no more. */
  code?: string
  message: string
  at: number
}

/** Notes that one of this program's hooks has run without a fault. */
export function recordFiring(folder: string, participant: string): void {
  attempt(() => {
    mkdirSync(join(folder, HEALTH_FOLDER), { recursive: true, mode: 0o700 })
    writeFileSync(join(folder, HEALTH_FOLDER, `${participant}.fired`), '\n', { mode: 0o600 })
  })
}

export function lastFiring(folder: string, participant: string): number | undefined {
  return attempt(() => Math.ceil(statSync(join(folder, HEALTH_FOLDER, `${participant}.fired`)).mtimeMs))
}

/** Keeps a program's latest fault. `where` names the hook's event, or the server's task. */
export function recordFault(folder: string, participant: string, where: string, error: unknown): void {
  writeFault(faultFile(folder, participant), where, error)
}

export function faultFile(folder: string, participant: string): string {
  return join(folder, HEALTH_FOLDER, `${participant}.fault.json`)
}

export function writeFault(path: string, where: string, error: unknown, more: object = {}): boolean {
  const [message, stack] = [messageOf(error), asString(asObject(error).stack) ?? ''].map((text) => redact(text))
  return writeReport(path, { where, code: codeOf(error), message, stack, ...more })
}

export function readFault(path: string): Fault | undefined {
  const { where, code, message, at } = readReport(path) ?? {}
  if (typeof message !== 'string') return undefined
  return {
    where: asString(where) ?? 'unknown',
    code: asString(code),
    message: oneLine(message, MAX_MESSAGE_CHARS),
    at: asTime(at) ?? 0,
  }
}

/** Adds the time. False if the file cannot be written, which `diagnose` finds out for itself. */
export function writeReport(path: string, fields: object): boolean {
  const text = `${JSON.stringify({ ...fields, at: new Date().toISOString() }, null, 2)}\n`
  return attempt(() => (writePrivateFile(path, text), true)) ?? false
}

/** Undefined for a file that is missing or damaged. */
export function readReport(path: string): JsonObject | undefined {
  return attempt(() => parseObject(readFileSync(path)))
}

export function removeReport(path: string): void {
  attempt(() => removePath(path))
}
