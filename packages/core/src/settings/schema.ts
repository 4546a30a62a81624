import { MODES } from '@agent-sync/bus'
import { asObject, SyncError } from '@agent-sync/contract'
import { z } from 'zod'
import { DEFAULT_SETTINGS, type HostSettings, type Settings } from './settings.ts'

const MAX_TIMER_MS = 2 ** 31 - 1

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
      exclude: z.array(z.string().trim().min(1)),
    })
    .partial()
}

/** `where` names the file or row in the message. */
export function parseSettings(value: unknown, where: string, participants: readonly string[]): Partial<Settings> {
  return check(settingsSchema(participants), value, where)
}

/** The same for a host's configuration, which may be absent and may also name the data folder. */
export function parseHostSettings(value: unknown, where: string, participants: readonly string[]): HostSettings {
  return check(settingsSchema(participants).extend({ baseDir: z.string().min(1).optional() }), value ?? {}, where)
}

function check<Result>(schema: z.ZodType<Result>, value: unknown, where: string): Result {
  const result = schema.safeParse(value)
  if (result.success) return result.data
  const problems = result.error.issues.map((issue) => {
    if (issue.code === 'unrecognized_keys') {
      const baseDir = issue.keys.includes('baseDir') ? ' To move the data folder, set AGENT_SYNC_HOME.' : ''
      return `${issue.message}. The settings are ${Object.keys(DEFAULT_SETTINGS).join(', ')}.${baseDir}`
    }
    const [key] = issue.path
    return key === undefined
      ? `${issue.message}.`
      : `"${String(key)}" is ${JSON.stringify(asObject(value)[String(key)])}. ${issue.message}.`
  })
  throw new SyncError('bad-setting', `Wrong setting in ${where}: ${problems.join(' ')} Correct or remove it.`)
}
