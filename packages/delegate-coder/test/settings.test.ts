import { expect, it } from 'vitest'
import { SettingsSchema, withDefaults } from '../src/settings.ts'

it.each([undefined, null, {}])('gives the defaults for %j', (config) => {
  expect(withDefaults(SettingsSchema.parse(config), 'linux')).toMatchObject({
    provider: 'xiaomi',
    model: 'mimo-v2.5',
    maxTokens: 65_536,
    allowTools: ['bash', 'read', 'write', 'edit', 'glob', 'grep', 'todo_write', 'job_output', 'job_kill'],
  })
})

it('uses pwsh on Windows, and lets the allowed tools follow the shell', () => {
  expect(withDefaults({}, 'win32')).toMatchObject({ shellTool: 'pwsh', allowTools: expect.arrayContaining(['pwsh']) })
  expect(withDefaults({ shellTool: 'bash' }, 'win32').allowTools).not.toContain('pwsh')
})

it.each([{ maxStep: 1 }, { maxRepairs: -1 }, { timeoutMs: 2 ** 31 }, { model: ' ' }])('rejects %j', (config) => {
  expect(SettingsSchema.safeParse(config).success).toBe(false)
})
