import * as z from 'zod'

const name = z.string().trim().min(1)

/** What a user may write in a row. An empty `config:` reaches us as null, a missing one as undefined. */
export const SettingsSchema = z.preprocess(
  (config) => config ?? {},
  z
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
    .partial(),
)

export type WrittenSettings = z.infer<typeof SettingsSchema>
export type Settings = Required<WrittenSettings>

export function withDefaults(written: WrittenSettings, platform = process.platform): Settings {
  const shellTool = written.shellTool ?? (platform === 'win32' ? 'pwsh' : 'bash')
  return {
    provider: 'xiaomi',
    model: 'mimo-v2.5',
    maxTokens: 65_536,
    shellTool,
    allowTools: [shellTool, 'read', 'write', 'edit', 'glob', 'grep', 'todo_write', 'job_output', 'job_kill'],
    maxRepairs: 2,
    maxSteps: 80,
    timeoutMs: 30 * 60_000,
    acceptanceTimeoutMs: 5 * 60_000,
    ...written,
  }
}
