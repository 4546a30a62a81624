import { call } from '@agent-sync/testkit/model'
import { type Agent, createAgent, type Tools } from './agent.ts'
import type { Exit } from './process.ts'
import type { World } from './world.ts'

export type DshProfile = 'headless' | 'web'

export const dshTools: Tools = {
  shell: (command) => call('bash', { command, description: 'Run a command' }),
  read: (file_path) => call('read', { file_path }),
  write: (file_path, content) => call('write', { file_path, content }),
  edit: (file_path, old_string, new_string) => call('edit', { file_path, old_string, new_string }),
}

/** Headless DSH, where each run is a new session. */
export async function setUpDsh(world: World): Promise<Agent> {
  return createAgent(world, 'dsh', dshTools, (prompt, modelUrl, { resume, fork, args = [], cwd, env }) => {
    if (resume ?? fork) throw new Error('Headless DSH cannot resume or fork a session. Use startDshWeb.')
    return world.start('dsh', ['--profile', 'headless', ...args, prompt], {
      cwd,
      env: { DEEPSEEK_API_KEY: 'scripted', DEEPSEEK_BASE_URL: modelUrl, ...env },
    })
  })
}

export function addDshPlugin(world: World, profile: DshProfile, tarball: string): Promise<Exit> {
  return world.run('dsh', ['plugin', '--profile', profile, 'add', tarball])
}

export function removeDshPlugin(world: World, profile: DshProfile, name: string): Promise<Exit> {
  return world.run('dsh', ['plugin', '--profile', profile, 'remove', name])
}
