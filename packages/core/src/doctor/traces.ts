// What hooks and MCP servers leave for `diagnose`. These are files, since a fault may be the database's own.
import { mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { asString, asTime, type JsonObject, messageOf, oneLine, parseObject, redact } from '@agent-sync/contract'

const TRACES = 'health'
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
  leave(folder, `${participant}.fired`, '\n')
}

/** Keeps a program's latest fault. `where` names the hook's event, or the server's task. */
export function recordFault(folder: string, participant: string, where: string, error: unknown): void {
  const fault: Fault = { where, message: oneLine(redact(messageOf(error)), MAX_MESSAGE_CHARS), at: Date.now() }
  leave(folder, `${participant}.fault.json`, JSON.stringify(fault))
}

export function lastFiring(folder: string, participant: string): number | undefined {
  try {
    return Math.ceil(statSync(join(folder, TRACES, `${participant}.fired`)).mtimeMs)
  } catch {
    return undefined
  }
}

export function lastFault(folder: string, participant: string): Fault | undefined {
  return readFault(join(folder, TRACES, `${participant}.fault.json`))
}

export function readFault(path: string): Fault | undefined {
  const { where, code, message, at } = readTrace(path) ?? {}
  if (typeof message !== 'string') return undefined
  return {
    where: asString(where) ?? 'unknown',
    code: asString(code),
    message: oneLine(message, MAX_MESSAGE_CHARS),
    at: asTime(at) ?? 0,
  }
}

/** Undefined for a file that is missing or half written. */
export function readTrace(path: string): JsonObject | undefined {
  try {
    return parseObject(readFileSync(path))
  } catch {
    return undefined
  }
}

function leave(folder: string, name: string, text: string): void {
  try {
    mkdirSync(join(folder, TRACES), { recursive: true, mode: 0o700 })
    writeFileSync(join(folder, TRACES, name), text, { mode: 0o600 })
  } catch {
    // `diagnose` finds out for itself that the folder cannot be written.
  }
}
