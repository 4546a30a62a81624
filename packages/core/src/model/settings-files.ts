// The three files in the data folder that hold settings. Reading them changes nothing.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { removePath } from '@agent-sync/bus'
import { asObject, codeOf, type JsonObject, messageOf, SyncError } from '@agent-sync/contract'
import { attempt } from '@agent-sync/contract/internal'
import { writePrivateFile } from '@agent-sync/workspace'
import { parse, type ParseError, printParseErrorCode, stripComments } from 'jsonc-parser'
import { parseSettings } from './settings-rules.ts'
import { CONFIG_FILE, DEFAULT_SETTINGS, type HostSettings, type Settings } from './settings.ts'
import { assertWritable, type Sync } from './sync.ts'

/** What a host's own configuration says about reading. It binds every process. */
export const HOST_FILE = 'host.json'
/** The programs that `connect` and `disconnect` have switched on and off. It beats the other two. */
const CONNECTED_FILE = 'connected.json'

/** Undefined for a file that is there and empty, as it is after a slip or while an editor saves it. */
export function readConfig(folder: string): Partial<Settings> | undefined {
  const path = join(folder, CONFIG_FILE)
  const json = readJson(path)
  return json === undefined ? undefined : parseSettings(json, path)
}

export function readHostSettings(folder: string): Partial<Settings> {
  const path = join(folder, HOST_FILE)
  return parseSettings(readJson(path) ?? {}, path)
}

export function writeHostSettings(folder: string, { participants, exclude }: HostSettings): void {
  const path = join(folder, HOST_FILE)
  if (participants ?? exclude) writeJson(path, { participants, exclude })
  else removePath(path)
}

export function readConnected(folder: string): JsonObject {
  return asObject(readJson(join(folder, CONNECTED_FILE)))
}

/** Has a participant's files read, or no longer read, whatever the `participants` setting says. */
export function setConnected(sync: Sync, participant: string, isConnected: boolean): void {
  assertWritable(sync)
  const { folder } = sync
  const { participants } = { ...DEFAULT_SETTINGS, ...attempt(() => readConfig(folder)), ...readHostSettings(folder) }
  // Where the setting says the same there is no entry, so that a later change to the setting takes effect.
  const entry = isConnected === participants.includes(participant) ? undefined : isConnected
  writeJson(join(folder, CONNECTED_FILE), { ...readConnected(folder), [participant]: entry })
}

function writeJson(path: string, value: object): void {
  writePrivateFile(path, `${JSON.stringify(value, null, 2)}\n`)
}

/** A missing file holds no settings. */
function readJson(path: string): unknown {
  const text = readText(path)
  if (!stripComments(text).trim()) return undefined
  const errors: ParseError[] = []
  const json: unknown = parse(text, errors, { allowTrailingComma: true })
  if (!errors[0]) return json
  const place = `${printParseErrorCode(errors[0].error)} in line ${text.slice(0, errors[0].offset).split('\n').length}`
  const advice = 'A Windows path is written with "/" or "\\\\".'
  throw new SyncError('bad-setting', `${path} is not valid JSON: ${place}. ${advice}`)
}

/** A file that is there and cannot be read is an error: without its `exclude`, too much would be shown. */
function readText(path: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path))
  } catch (cause) {
    const code = codeOf(cause)
    if (code === 'ENOENT' || code === 'ENOTDIR') return '{}'
    const problem =
      code === 'ERR_ENCODING_INVALID_ENCODED_DATA'
        ? 'is not in UTF-8 (Windows PowerShell writes UTF-16 or a local code page). Save it again as UTF-8, for example with "Set-Content -Encoding utf8".'
        : `cannot be read (${messageOf(cause)}). Make it a readable file, or remove it.`
    throw new SyncError('bad-setting', `${path} ${problem}`, { cause })
  }
}
