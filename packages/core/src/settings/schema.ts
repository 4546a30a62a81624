import { MODES } from '@agent-sync/bus'
import { asObject, clip, SyncError } from '@agent-sync/contract'
import * as z from 'zod'
import { DEFAULT_SETTINGS, type HostSettings, type Settings } from './settings.ts'

const MAX_TIMER_MS = 2 ** 31 - 1
const MAX_PROBLEMS = 5

/** A pattern that can never match would leave a project shown without a word. */
const folderPattern = z
  .string()
  .trim()
  .min(1)
  .regex(/^\P{Cc}*$/u, 'A backslash there makes a control character: write a Windows path with "/" or "\\\\"')
  .regex(/^(?![$%])/, 'Variables are not expanded: write the path out, or start it with "~/"')

function settingsSchema(participants: readonly string[]) {
  return z
    .strictObject({
      participants: z.array(z.enum([...participants, 'dsh'])),
      defaultMode: z.enum(MODES),
      watch: z.boolean(),
      pollMs: z.number().min(10).max(MAX_TIMER_MS),
      pushMs: z.number().min(10).max(MAX_TIMER_MS),
      recentWindowMs: z.number().min(0),
      fileWindowMs: z.number().min(0),
      commandWindowMs: z.number().min(0),
      gate: z.enum(['stop', 'warn', 'off']),
      exclude: z.array(folderPattern),
    })
    .partial()
}

/** `where` names the file or row in the message. */
export function parseSettings(value: unknown, where: string, participants: readonly string[]): Partial<Settings> {
  return check(settingsSchema(participants), value, where)
}

/** The same for a host's configuration, which may be absent and may also name the data folder. */
export function parseHostSettings(value: unknown, where: string, participants: readonly string[]): HostSettings {
  const schema = settingsSchema(participants).extend({ baseDir: z.string().min(1).optional() })
  const settings = check(schema, value ?? {}, where)
  // A key that is present and undefined would beat `config.json` and the defaults.
  return Object.fromEntries(Object.entries(settings).filter(([, setting]) => setting !== undefined))
}

function check<Result>(schema: z.ZodType<Result>, value: unknown, where: string): Result {
  const result = schema.safeParse(value)
  if (result.success) return result.data
  const problems = result.error.issues.slice(0, MAX_PROBLEMS).map((issue) => explain(issue, value))
  throw new SyncError('bad-setting', `Wrong setting in ${where}: ${problems.join(' ')} Correct or remove it.`)
}

function explain(issue: z.core.$ZodIssue, settings: unknown): string {
  if (issue.code === 'unrecognized_keys') {
    const moving = issue.keys.includes('baseDir') ? ' To move the data folder, set AGENT_SYNC_HOME.' : ''
    return `${issue.message}. The settings are ${Object.keys(DEFAULT_SETTINGS).join(', ')}.${moving}`
  }
  if (issue.path.length === 0) return `${issue.message}.`
  const key = String(issue.path[0])
  return `"${key}" is ${clip(JSON.stringify(asObject(settings)[key]), 200)}. ${issue.message}.`
}
