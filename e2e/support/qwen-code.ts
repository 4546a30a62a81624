import { join, resolve } from 'node:path'
import { call } from '@agent-sync/testkit/model'
import { type Agent, createAgent, numbered, type Tools } from './agent.ts'
import type { World } from './world.ts'

const SETTINGS = {
  general: { enableAutoUpdate: false },
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
  security: { auth: { selectedType: 'openai' } },
  memory: { enableManagedAutoMemory: false },
}

const IN_TERMINAL = `sleep 600 | script -qc 'stty cols 120 rows 40; qwen --yolo -i "$PROMPT"' /dev/null`

/** `inTerminal` starts the interactive program, which has more tools and does not end by itself. */
export async function setUpQwenCode(world: World, { inTerminal = false, toolMode = 'direct' } = {}): Promise<Agent> {
  const settings = { ...SETTINGS, tools: { mode: toolMode, todoWrite: { enabled: true } } }
  await world.write(join(world.home, '.qwen/settings.json'), JSON.stringify(settings, null, 2))
  const absolute = (path: string) => resolve(world.project, path)
  const tools: Tools = {
    shell: (command) => numbered(call('run_shell_command', { command })),
    read: (path) => call('read_file', { file_path: absolute(path) }),
    write: (path, content) => call('write_file', { file_path: absolute(path), content }),
    edit: (path, old_string, new_string) => call('edit', { file_path: absolute(path), old_string, new_string }),
  }
  return createAgent(world, 'qwen-code', tools, (prompt, modelUrl, { resume, fork, args = [], cwd, env }) => {
    const session = [...(resume ? ['--resume', resume] : []), ...(fork ? ['--resume', fork, '--fork-session'] : [])]
    const model = { OPENAI_API_KEY: 'scripted', OPENAI_BASE_URL: `${modelUrl}/v1`, OPENAI_MODEL: 'scripted' }
    if (inTerminal) return world.start('sh', ['-c', IN_TERMINAL], { cwd, env: { ...model, ...env, PROMPT: prompt } })
    return world.start('qwen', ['--yolo', ...session, ...args, '-p', prompt], { cwd, env: { ...model, ...env } })
  })
}
