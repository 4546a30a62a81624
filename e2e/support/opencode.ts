import { realpathSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { call } from '@agent-sync/testkit/model'
import { type Agent, createAgent, numbered, type Tools } from './agent.ts'
import type { World } from './world.ts'

export interface OpenCode extends Agent {
  /** The executable, for its other commands. */
  program: string
  database: string
}

/** Both packages have an `opencode` command, so each is run from the package that holds its executable. */
const PACKAGES = {
  1: { main: 'opencode-ai', beside: '..', executable: 'opencode' },
  2: { main: '@opencode/cli', beside: '../..', executable: '@opencode/cli' },
}

const OFFLINE = {
  OPENCODE_DISABLE_AUTOUPDATE: '1',
  OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
  OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
  OPENCODE_DISABLE_MODELS_FETCH: '1',
}

/** `--model scripted/gpt-5` among a turn's `args` swaps the edit and write tools for a patch tool. */
export async function setUpOpenCode(world: World, { version }: { version: 1 | 2 }): Promise<OpenCode> {
  const limit = { context: 200_000, output: 8192 }
  const scripted = {
    npm: '@ai-sdk/openai-compatible',
    options: { baseURL: '{env:SCRIPTED_MODEL_URL}', apiKey: 'scripted' },
    models: { plain: { limit }, 'gpt-5': { limit } },
  }
  const settings = { autoupdate: false, share: 'disabled', model: 'scripted/plain', provider: { scripted } }
  await world.write(join(world.home, '.config/opencode/opencode.json'), JSON.stringify(settings, null, 2))
  Object.assign(world.env, OFFLINE)

  const program = programOf(version)
  const agent = createAgent(world, 'opencode', toolsOf(world, version), (prompt, modelUrl, options) => {
    const { resume, fork, args = [], cwd } = options
    const flags = [
      // Otherwise version 2 starts a background service that outlives the test.
      version === 2 ? ['--standalone'] : [],
      resume ? ['--session', resume] : [],
      fork ? ['--session', fork, '--fork'] : [],
    ]
    const env = { SCRIPTED_MODEL_URL: `${modelUrl}/v1`, PWD: resolve(world.project, cwd ?? '.'), ...options.env }
    // As an argument, a prompt with spaces is stored inside quotes.
    return world.start(program, ['run', ...flags.flat(), ...args], { cwd, env, input: prompt })
  })
  return { ...agent, program, database: join(world.home, '.local/share/opencode/opencode.db') }
}

function programOf(version: 1 | 2): string {
  const { main, beside, executable } = PACKAGES[version]
  const folder = realpathSync(fileURLToPath(new URL(`../node_modules/${main}`, import.meta.url)))
  const [system, name] = process.platform === 'win32' ? ['windows', 'opencode.exe'] : [process.platform, 'opencode']
  return join(folder, beside, `${executable}-${system}-${process.arch}`, 'bin', name)
}

function toolsOf({ project }: World, version: 1 | 2): Tools {
  const file = (path: string) => ({ [version === 1 ? 'filePath' : 'path']: resolve(project, path) })
  return {
    shell: (command) => numbered(call(version === 1 ? 'bash' : 'shell', { command })),
    read: (path) => call('read', file(path)),
    write: (path, content) => call('write', { ...file(path), content }),
    edit: (path, oldString, newString) => call('edit', { ...file(path), oldString, newString }),
  }
}
