import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Bus } from '@agent-sync/bus'
import { codeOf, messageOf, SyncError } from '@agent-sync/contract'
import { CONFIG_FILE, type Settings } from './settings.ts'

const CHECKED_CONFIG = 'checkedConfig'

interface Checked {
  text: string
  settings: Partial<Settings>
}

/** The settings in `config.json`. The store remembers the last text that passed, so zod loads only after a change. */
export async function readConfig(
  folder: string,
  bus: Bus,
  participants: readonly string[],
): Promise<Partial<Settings>> {
  const path = join(folder, CONFIG_FILE)
  const text = readText(path)
  if (!text) return {}
  const checked = bus.meta.get<Checked>(CHECKED_CONFIG)
  if (checked?.text === text) return checked.settings

  const { parseSettings } = await import('./schema.ts')
  const settings = parseSettings(parseJson(text, path), path, participants)
  if (bus.writable) bus.meta.set(CHECKED_CONFIG, { text, settings } satisfies Checked)
  return settings
}

/** A file that is there and cannot be read is an error: without its `exclude`, too much would be shown. */
function readText(path: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path)).trim()
  } catch (cause) {
    const code = codeOf(cause)
    if (code === 'ENOENT' || code === 'ENOTDIR') return ''
    const problem =
      code === 'ERR_ENCODING_INVALID_ENCODED_DATA'
        ? 'is not in UTF-8 (Windows PowerShell writes UTF-16 or a local code page). Save it again as UTF-8, for example with "Set-Content -Encoding utf8".'
        : `cannot be read (${messageOf(cause)}). Make it a readable file, or remove it.`
    throw new SyncError('bad-setting', `${path} ${problem}`, { cause })
  }
}

function parseJson(text: string, path: string): unknown {
  try {
    return JSON.parse(text)
  } catch (cause) {
    const advice = 'JSON has no comments or trailing commas, and a Windows path is written with "/" or "\\\\".'
    throw new SyncError('bad-setting', `${path} is not valid JSON: ${messageOf(cause)}. ${advice}`, { cause })
  }
}
