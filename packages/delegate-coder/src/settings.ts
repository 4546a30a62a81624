// Settings come from the preset's row, the plugin's row and settings.json. The later wins, key by key.
import { join } from 'node:path'
import { messageOf } from '@agent-sync/contract'
import { readIfPresent, writePrivateFile } from '@agent-sync/workspace'
import { applyEdits, modify, parse, printParseErrorCode, type ParseError } from 'jsonc-parser'
import * as z from 'zod'
import type { Route } from './host/index.ts'

const name = z.string().trim().min(1)

const SettingsSchema = z
  .strictObject({
    provider: name,
    model: name,
    maxTokens: z.int().positive(),
    shellTool: z.enum(['bash', 'pwsh']),
    allowTools: z.array(name),
    maxRepairs: z.int().nonnegative(),
    maxSteps: z.int().positive(),
    timeoutMs: z.int32().positive(),
    acceptanceTimeoutMs: z.int32().positive(),
  })
  .partial()

type Written = z.infer<typeof SettingsSchema>

export interface Settings extends Required<Written> {
  /** What is wrong in the user's settings, and where. A place with a mistake is not applied. */
  mistake?: string
}

function settingsFile(dataFolder: string): string {
  return join(dataFolder, 'settings.json')
}

/** `rows` holds each row's `config`, by where the user finds it. Never throws, since that would stop DSH. */
export function readSettings(rows: Record<string, unknown>, dataFolder: string): Settings {
  const file = settingsFile(dataFolder)
  const written: Written = {}
  const mistakes: string[] = []
  const apply = (place: string, config: unknown) => {
    const { data, error } = SettingsSchema.safeParse(config ?? {})
    Object.assign(written, data)
    mistakes.push(...(error?.issues ?? []).map((issue) => `${describe(issue)} in ${place}`))
  }
  for (const [place, config] of Object.entries(rows)) apply(place, config)
  try {
    apply(file, parseJson(textOf(file)))
  } catch (error) {
    mistakes.push(`${file} cannot be read: ${messageOf(error)}`)
  }
  return { ...withDefaults(written), ...(mistakes.length > 0 && { mistake: mistakes.join('; ') }) }
}

/** Keeps the file's other keys and its comments. Throws rather than replace a file that it cannot read. */
export function saveDefaultRoute(dataFolder: string, { provider, model }: Route): void {
  const file = settingsFile(dataFolder)
  let text = textOf(file)
  try {
    parseJson(text)
    for (const [key, value] of Object.entries({ provider, model })) {
      text = applyEdits(text, modify(text, [key], value, { formattingOptions: { insertSpaces: true, tabSize: 2 } }))
    }
  } catch (error) {
    throw new Error(`The default was not saved, as ${file} cannot be read: ${messageOf(error)}`)
  }
  writePrivateFile(file, text)
}

export function withDefaults(written: Written, platform = process.platform): Settings {
  const shellTool = written.shellTool ?? (platform === 'win32' ? 'pwsh' : 'bash')
  return {
    provider: 'xiaomi',
    model: 'mimo-v2.5',
    maxTokens: 65_536,
    shellTool,
    allowTools: [
      shellTool,
      'read',
      'write',
      'edit',
      'apply_patch',
      'glob',
      'grep',
      'todo_write',
      'job_output',
      'job_kill',
    ],
    maxRepairs: 2,
    maxSteps: 80,
    timeoutMs: 30 * 60_000,
    acceptanceTimeoutMs: 5 * 60_000,
    ...written,
  }
}

function describe(issue: z.core.$ZodIssue): string {
  if (issue.code !== 'unrecognized_keys')
    return `bad value for "${issue.path.join('.') || 'config'}" (${issue.message})`
  return `unknown key "${issue.keys.join('", "')}" (the keys are ${Object.keys(SettingsSchema.shape).join(', ')})`
}

/** Notepad writes a byte order mark. */
function textOf(file: string): string {
  return readIfPresent(file)?.replace(/^\uFEFF/, '') ?? ''
}

function parseJson(text: string): unknown {
  const errors: ParseError[] = []
  const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true })
  if (text.includes('\0')) throw new Error('it is not saved as UTF-8')
  if (!errors[0]) return value
  const line = text.slice(0, errors[0].offset).split('\n').length
  throw new Error(`${printParseErrorCode(errors[0].error)} on line ${line}`)
}
