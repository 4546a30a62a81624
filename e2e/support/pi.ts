import { join } from 'node:path'
import { call } from '@agent-sync/testkit/model'
import { type Agent, createAgent, numbered, type Tools } from './agent.ts'
import type { World } from './world.ts'

const TOOLS: Tools = {
  shell: (command) => numbered(call('bash', { command })),
  read: (path) => call('read', { path }),
  write: (path, content) => call('write', { path, content }),
  edit: (path, oldText, newText) => call('edit', { path, edits: [{ oldText, newText }] }),
}

/** A base URL cannot come from a variable in `models.json`, so an extension declares the model. */
const PROVIDER = `export default (pi) => pi.registerProvider('scripted', {
  baseUrl: process.env.SCRIPTED_MODEL_URL, api: 'openai-completions', apiKey: 'scripted',
  models: [{ id: 'plain', name: 'plain', reasoning: false, input: ['text', 'image'], contextWindow: 200000,
    maxTokens: 8192, cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 } }],
})
`

export async function setUpPi(world: World): Promise<Agent> {
  const folder = join(world.home, '.pi/agent')
  await world.write(join(folder, 'extensions/scripted.js'), PROVIDER)
  await world.write(
    join(folder, 'settings.json'),
    JSON.stringify({ defaultProvider: 'scripted', defaultModel: 'plain' }),
  )
  Object.assign(world.env, { PI_OFFLINE: '1', PI_SKIP_VERSION_CHECK: '1', PI_TELEMETRY: '0' })

  return createAgent(world, 'pi', TOOLS, (prompt, modelUrl, { resume, fork, args = [], cwd, env }) => {
    const flags = [resume ? ['--session', resume] : [], fork ? ['--fork', fork] : [], args].flat()
    return world.start('pi', [...flags, '-p', prompt], { cwd, env: { SCRIPTED_MODEL_URL: `${modelUrl}/v1`, ...env } })
  })
}
