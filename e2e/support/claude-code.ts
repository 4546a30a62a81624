import { mkdir } from 'node:fs/promises'
import { join, resolve } from 'node:path'
import { call } from '@agent-sync/testkit/model'
import { type Agent, createAgent, type Tools, type TurnOptions } from './agent.ts'
import type { World } from './world.ts'

export async function setUpClaudeCode(world: World): Promise<Agent> {
  await mkdir(join(world.home, '.claude'), { recursive: true })
  return createAgent(world, 'claude-code', claudeStyleTools(world), (prompt, modelUrl, options) =>
    world.start('claude', claudeStyleArguments(prompt, 'claude-sonnet-4-5', options), {
      cwd: options.cwd,
      env: { ANTHROPIC_BASE_URL: modelUrl, ANTHROPIC_API_KEY: 'scripted', ...options.env },
    }),
  )
}

/** CodeBuddy has the same tools. */
export function claudeStyleTools({ project }: World): Tools {
  return {
    shell: (command) => call('Bash', { command, description: 'Run a command' }),
    read: (path) => call('Read', { file_path: resolve(project, path) }),
    write: (path, content) => call('Write', { file_path: resolve(project, path), content }),
    edit: (path, old_string, new_string) => call('Edit', { file_path: resolve(project, path), old_string, new_string }),
  }
}

/** CodeBuddy has the same flags. */
export function claudeStyleArguments(
  prompt: string,
  model: string,
  { resume, fork, args = [] }: TurnOptions,
): string[] {
  return [
    ['-p', prompt, '--model', model, '--permission-mode', 'acceptEdits'],
    resume ? ['--resume', resume] : [],
    fork ? ['--resume', fork, '--fork-session'] : [],
    ['--allowedTools', 'Bash', 'Read', 'Write', 'Edit', 'Agent', 'ToolSearch', 'DeferExecuteTool'],
    ['mcp__agent-sync', 'mcp__agent_sync'],
    args,
  ].flat()
}
