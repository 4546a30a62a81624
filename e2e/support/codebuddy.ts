import { join } from 'node:path'
import { type Agent, createAgent } from './agent.ts'
import { claudeStyleArguments, claudeStyleTools } from './claude-code.ts'
import type { World } from './world.ts'

const MODEL = {
  id: 'scripted',
  name: 'scripted',
  vendor: 'OpenAI',
  apiKey: 'scripted',
  // CodeBuddy fills this in from its environment.
  url: '${SCRIPTED_MODEL_URL}',
  maxInputTokens: 200_000,
  maxOutputTokens: 8192,
  supportsToolCall: true,
}

/** With `workbuddy`, runs the bundle that the WorkBuddy desktop embeds, from `~/.workbuddy`. */
export async function setUpCodeBuddy(world: World, { workbuddy = false } = {}): Promise<Agent> {
  const root = join(world.home, workbuddy ? '.workbuddy' : '.codebuddy')
  const flavour = workbuddy && {
    CODEBUDDY_FORCE_LITE_WB_BUNDLE: '1',
    CODEBUDDY_CONFIG_DIR: root,
    WORKBUDDY_CONFIG_DIR: root,
  }
  await world.write(join(root, 'models.json'), JSON.stringify({ models: [MODEL], availableModels: [MODEL.id] }))

  return createAgent(world, 'workbuddy', claudeStyleTools(world), (prompt, modelUrl, options) =>
    world.start('codebuddy', claudeStyleArguments(prompt, MODEL.id, options), {
      cwd: options.cwd,
      env: { ...flavour, SCRIPTED_MODEL_URL: `${modelUrl}/v1/chat/completions`, ...options.env },
    }),
  )
}
