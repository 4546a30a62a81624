import { readFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { readSettings, saveDefaultRoute, withDefaults } from '../src/settings.ts'
import { createWorkspace } from './workspace.ts'

const folderWith = (text?: string) => createWorkspace(text === undefined ? {} : { 'settings.json': text }).at('.')

it.each([undefined, null, {}])('gives the defaults for the row %j', (row) => {
  const settings = readSettings({ row }, folderWith())
  expect(settings).toMatchObject({ provider: 'xiaomi', model: 'mimo-v2.5', maxTokens: 65_536 })
  expect(settings.mistake).toBeUndefined()
})

it('uses pwsh on Windows, and lets the allowed tools follow the shell', () => {
  expect(withDefaults({}, 'win32')).toMatchObject({ shellTool: 'pwsh', allowTools: expect.arrayContaining(['pwsh']) })
  expect(withDefaults({ shellTool: 'bash' }, 'win32').allowTools).not.toContain('pwsh')
})

it('lets the file win over the rows, key by key, as people really save it', () => {
  const rows = { preset: { maxSteps: 1, maxRepairs: 1, model: 'a' }, profile: { maxSteps: 2, model: 'b' } }
  const folder = folderWith('\uFEFF{\r\n  // 便宜\r\n  "model": "c",\r\n}\r\n')
  expect(readSettings(rows, folder)).toMatchObject({ maxRepairs: 1, maxSteps: 2, model: 'c' })
})

it.each([
  [{ modle: 'x' }, /^unknown key "modle" \(the keys are provider, model, .*\) in the row$/],
  [{ maxRepairs: -1 }, /^bad value for "maxRepairs" .* in the row$/],
  [{ timeoutMs: 2 ** 31 }, /"timeoutMs"/],
  ['zai/glm', /"config"/],
])('names the mistake in %j', (row, mistake) => {
  expect(readSettings({ 'the row': row }, folderWith()).mistake).toMatch(mistake)
})

it.each([undefined, '', '{ "maxSteps": 3, "model": "old" } // mine'])('saves a default route into %j', (text) => {
  const folder = folderWith(text)
  saveDefaultRoute(folder, { provider: 'zai', model: 'glm' })
  expect(readSettings({}, folder)).toMatchObject({ provider: 'zai', model: 'glm', maxSteps: text ? 3 : 80 })
  expect(readFileSync(`${folder}/settings.json`, 'utf8').includes('// mine')).toBe(Boolean(text))
})

it('names the line of a broken file, and does not replace it', () => {
  const broken = '{\n  "maxSteps" 3\n}'
  const folder = folderWith(broken)
  expect(readSettings({}, folder).mistake).toMatch(/settings\.json cannot be read: .* on line 2/)
  expect(() => saveDefaultRoute(folder, { provider: 'a', model: 'b' })).toThrow('was not saved')
  expect(readFileSync(`${folder}/settings.json`, 'utf8')).toBe(broken)
})
