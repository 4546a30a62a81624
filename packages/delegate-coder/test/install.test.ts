import { readdirSync, readFileSync } from 'node:fs'
import { expect, it } from 'vitest'
import { BANNER } from '../src/banner.ts'
import { installPreset } from '../src/install.ts'
import { createWorkspace } from './workspace.ts'

function withTarget(files: Record<string, string>) {
  const shipped = { 'new/delegate-coder.mjs': `${BANNER} 2`, 'new/preset.yml': 'name', 'new/agent.cordis.yml': 'rows' }
  const { at, write } = createWorkspace(shipped)
  for (const [name, text] of Object.entries(files)) write(`dual-ai/${name}`, text)
  return {
    install: () => installPreset(at('new'), at('dual-ai')),
    files: () =>
      Object.fromEntries(readdirSync(at('dual-ai')).map((name) => [name, readFileSync(at(`dual-ai/${name}`), 'utf8')])),
  }
}

it("replaces the code, adds what is missing and keeps the user's rows", () => {
  const { install, files } = withTarget({ 'delegate-coder.mjs': `${BANNER} 1`, 'agent.cordis.yml': 'edited' })
  install()
  expect(files()).toEqual({ 'delegate-coder.mjs': `${BANNER} 2`, 'agent.cordis.yml': 'edited', 'preset.yml': 'name' })
})

it.each<Record<string, string>>([{ 'agent.cordis.yml': 'mine' }, { 'delegate-coder.mjs': 'my own code' }])(
  "leaves someone else's preset of the same name alone: %j",
  (theirs) => {
    const { install, files } = withTarget(theirs)
    expect(install).toThrow('holds another preset')
    expect(files()).toEqual(theirs)
  },
)
