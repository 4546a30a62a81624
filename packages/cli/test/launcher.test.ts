import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, it } from 'vitest'
import type { Build } from '../src/connect/build.ts'
import { installLauncher, removeLauncher } from '../src/connect/launcher.ts'
import { createHome } from './run.ts'

/** The home is the data folder, and has these files in its `bin/`. */
function setUp(names: string[]) {
  const { home, project } = createHome()
  const theirs = names.map((name) => join(home, 'bin', name))
  for (const path of theirs) {
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, 'mine')
  }
  const build = { code: () => project, isInstalled: false } as Build
  writeFileSync(join(project, 'agent-sync.cjs'), '')
  return {
    home,
    install: () => installLauncher({ folder: home, platform: process.platform, node: process.execPath }, build, {}),
    texts: () => theirs.map((path) => readFileSync(path, 'utf8')),
  }
}

it("comes and goes beside the person's own files", () => {
  const { home, install, texts } = setUp(['copy/notes.txt', 'pins.json'])
  expect([install(), install(), removeLauncher(home)]).toEqual([true, false, true])
  expect(texts()).toEqual(['mine', 'mine'])
  expect(readdirSync(join(home, 'bin')).sort()).toEqual(['copy', 'pins.json'])
})

it('does not replace another command of its name', () => {
  const { home, install, texts } = setUp(['agent-sync'])
  expect(install).toThrow(/is not our launcher.*AGENT_SYNC_HOME/)
  expect([removeLauncher(home), texts()]).toEqual([false, ['mine']])
})
