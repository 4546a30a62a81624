// Each program is strict about its settings in its own way, and `doctor` must know it.
import { join } from 'node:path'
import { say } from '@agent-sync/testkit/model'
import { expect, it } from 'vitest'
import {
  type Agent,
  type Codex,
  createWorld,
  installCli,
  setUpClaudeCode,
  setUpCodeBuddy,
  setUpCodex,
  setUpKimiCode,
  setUpQwenCode,
  type World,
} from '../support/index.ts'

const NOTE = 'Leave the lockfile alone'

const FOR_ANY_FILE = { clean: (text: string) => text, 'byte order mark': (text: string) => `\uFEFF${text}` }
const FOR_JSON = {
  ...FOR_ANY_FILE,
  comment: (text: string) => text.replace('{', '{\n// mine\n'),
  'trailing comma': (text: string) => text.replace(/\s*\}\s*$/, ',\n}\n'),
}

const FILES: [string, (world: World) => Promise<Agent | Codex>][] = [
  ['.codex/hooks.json', setUpCodex],
  ['.codex/config.toml', setUpCodex],
  ['.claude/settings.json', setUpClaudeCode],
  ['.codebuddy/settings.json', setUpCodeBuddy],
  ['.qwen/settings.json', setUpQwenCode],
  ['.kimi-code/config.toml', setUpKimiCode],
  ['.kimi-code/mcp.json', setUpKimiCode],
]

it.for(FILES)('doctor objects to %s just when its program does', async ([name, setUp]) => {
  const world = await createWorld()
  world.env.AGENT_SYNC_WAIT_MS = '20000'
  const cli = await installCli(world)
  const agent = await setUp(world)
  await world.run('agent-sync', ['connect', agent.participant])
  if ('approveHooks' in agent) await agent.approveHooks()
  await cli.json(['note', NOTE, '--pin'])
  const path = join(world.home, name)
  const text = await world.read(path)

  for (const [variant, change] of Object.entries(name.endsWith('.json') ? FOR_JSON : FOR_ANY_FILE)) {
    await world.write(path, change(text))
    const { stdout } = await cli.run(['doctor'])
    const turn = agent.start('Say hello', [say('Hello.')])
    await turn.process.exited
    const [request] = turn.requests
    const isLoaded = name.endsWith('mcp.json')
      ? JSON.stringify(request?.tools).includes('agent_watch')
      : request?.text.includes(NOTE)
    expect.soft(stdout.includes(`without the ${variant}`), variant).toBe(!isLoaded)
  }
})
