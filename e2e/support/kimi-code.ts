import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { call } from '@agent-sync/testkit/model'
import { type Agent, createAgent, numbered, type Tools } from './agent.ts'
import type { World } from './world.ts'

const SETTINGS = `default_model = "scripted"
telemetry = false

[providers.scripted]
type = "openai"
base_url = ""
api_key = "scripted"

[models.scripted]
provider = "scripted"
model = "scripted"
max_context_size = 200000
`

const TOOLS: Tools = {
  shell: (command) => numbered(call('Bash', { command })),
  read: (path) => call('Read', { path }),
  write: (path, content) => call('Write', { path, content }),
  edit: (path, old_string, new_string) => call('Edit', { path, old_string, new_string }),
}

/** The model's address is in the settings, so a turn must have made its first request before the next starts. */
export async function setUpKimiCode(world: World): Promise<Agent> {
  const config = join(world.home, '.kimi-code/config.toml')
  await world.write(config, SETTINGS)
  return createAgent(world, 'kimi-code', TOOLS, (prompt, modelUrl, { resume, args = [], cwd, env }) => {
    writeFileSync(config, readFileSync(config, 'utf8').replace(/^base_url = .*/m, `base_url = "${modelUrl}/v1"`))
    return world.start('kimi', [...(resume ? ['--session', resume] : []), ...args, '-p', prompt], {
      cwd,
      env: { KIMI_DISABLE_TELEMETRY: '1', KIMI_CODE_NO_AUTO_UPDATE: '1', ...env },
    })
  })
}
