import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { dataFolder, writePrivateFile } from '@agent-sync/core'
import { STORE_FORMAT } from '@agent-sync/core/internal'
import { checkPlugin } from '@agent-sync/participants'
import { expect, it, onTestFinished } from 'vitest'

function setUp() {
  const home = mkdtempSync(join(tmpdir(), 'agent-sync-checks-'))
  onTestFinished(() => rmSync(home, { recursive: true }))
  const machine = { home, env: {} }
  const folder = dataFolder(machine)
  const at = new Date(Date.now() - 3_600_000)
  const put = (name: string, fields: object) => writePrivateFile(join(folder, name), JSON.stringify({ at, ...fields }))
  const boot = (fields: object) => put('boot.json', { baseDir: folder, storeFormat: STORE_FORMAT, ...fields })
  const checks = () => checkPlugin(machine, folder)
  const problems = () => checks().flatMap(({ level, code }) => (level === 'problem' ? code : []))
  return { home, folder, put, boot, checks, problems }
}

it("reports the plugin's last start and last fault", () => {
  const { put, boot, checks, problems } = setUp()
  boot({ state: 'running', version: '0.1.0' })
  expect(checks()).toMatchObject([{ level: 'ok', message: 'The plugin 0.1.0 last started 1 h ago.' }])
  boot({ state: 'starting' })
  expect(problems()).toEqual(['plugin-boot'])
  boot({ state: 'running', baseDir: '/elsewhere' })
  expect(problems()).toEqual(['data-folder'])

  boot({ state: 'running' })
  put('last-error.json', { where: 'gate', code: 'late', message: 'Slow' })
  expect(checks()).toContainEqual(expect.objectContaining({ code: 'plugin-fault', level: 'note' }))
  boot({ state: 'failed' })
  put('last-error.json', { where: 'store', message: 'No SQLite' })
  expect(problems()).toEqual(['plugin-fault'])
})

it('names a plugin that is older than the store', () => {
  const { boot, problems } = setUp()
  boot({ state: 'running', storeFormat: undefined })
  expect(problems()).toEqual(['plugin-outdated'])
})

it('notices a plugin that runs without the AGENT_SYNC_HOME of this process', () => {
  const { home, folder, boot } = setUp()
  boot({ state: 'running' })
  const other = join(home, 'other')
  expect(checkPlugin({ home, env: { AGENT_SYNC_HOME: other } }, other)).toContainEqual(
    expect.objectContaining({ code: 'data-folder', message: expect.stringContaining(folder) }),
  )
})
