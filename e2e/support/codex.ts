import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { call, type Reply } from '@agent-sync/testkit/model'
import { type Agent, createAgent, type Tools } from './agent.ts'
import type { World } from './world.ts'

export interface CodexHook {
  key: string
  currentHash: string
  trustStatus: 'untrusted' | 'modified' | 'trusted'
}

export interface Codex extends Agent {
  /** `body` is what stands between `*** Begin Patch` and `*** End Patch`. */
  patch: (body: string) => Reply
  mcp: (server: string, tool: string, args?: object) => Reply
  /** One request to `codex app-server`, such as `thread/name/set`. */
  rpc: <T>(method: string, params: object) => Promise<T>
  hooks: () => Promise<CodexHook[]>
  /** Does what the user does in `/hooks`. */
  approveHooks: () => Promise<void>
}

export interface CodexOptions {
  /** Tools are called from JavaScript, as by current models. */
  codeMode?: boolean
  sandbox?: 'read-only' | 'workspace-write' | 'danger-full-access'
}

const SETTINGS = `model_provider = "scripted"
approval_policy = "never"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features.plugins = false
model_providers.scripted.name = "scripted"
model_providers.scripted.wire_api = "responses"
model_providers.scripted.request_max_retries = 0
model_providers.scripted.stream_max_retries = 0
`

export async function setUpCodex(world: World, options: CodexOptions = {}): Promise<Codex> {
  const { codeMode = false, sandbox = 'danger-full-access' } = options
  const configFile = join(world.home, '.codex', 'config.toml')
  const config = existsSync(configFile) ? await world.read(configFile) : ''
  if (!config.includes('model_providers.scripted'))
    await world.write(configFile, `${SETTINGS}model_providers.scripted.base_url = "${world.model.url()}/v1"\n${config}`)

  const tool = codeMode ? scriptedCall : call
  const patch = (body: string) => tool('apply_patch', `*** Begin Patch\n${body}\n*** End Patch\n`)
  const tools: Tools = {
    shell: (cmd) => tool('exec_command', { cmd, login: false, yield_time_ms: 30_000 }),
    read: (path) => tools.shell(`cat '${path}'`),
    write: (path, text) => patch(`*** Add File: ${path}\n+${text.replace(/\n$/, '').replaceAll('\n', '\n+')}`),
    edit: (path, oldLine, newLine) => patch(`*** Update File: ${path}\n@@\n-${oldLine}\n+${newLine}`),
  }
  const agent = createAgent(world, 'codex', tools, (prompt, modelUrl, { resume, fork, args = [], ...rest }) => {
    const settings = [
      `model="${codeMode ? 'gpt-6.3-astra' : 'gpt-5.5'}"`,
      `sandbox_mode="${sandbox}"`,
      `model_providers.scripted.base_url="${modelUrl}/v1"`,
      // Otherwise a turn starts without the tools of a server that is slow to start.
      ...mcpServersIn(configFile).map((name) => `mcp_servers.${name}.required=true`),
    ].flatMap((setting) => ['-c', setting])
    const session = [...(resume ? ['resume', resume] : []), ...(fork ? ['fork', fork] : [])]
    return world.start('codex', ['exec', '--skip-git-repo-check', ...settings, ...args, ...session, prompt], rest)
  })

  async function hooks(): Promise<CodexHook[]> {
    const { data } = await rpc<{ data: { hooks: CodexHook[] }[] }>(world, 'hooks/list', { cwds: [world.project] })
    return data.flatMap((folder) => folder.hooks)
  }

  return {
    ...agent,
    patch,
    mcp: (server, name, args = {}) => {
      const namespace = `mcp__${server.replaceAll('-', '_')}`
      return codeMode ? scriptedCall(`${namespace}__${name}`, args) : call(name, args, namespace)
    },
    rpc: (method, params) => rpc(world, method, params),
    hooks,
    async approveHooks() {
      const trusted = (await hooks()).map(({ key, currentHash }) => [key, { trusted_hash: currentHash }] as const)
      const edit = { keyPath: 'hooks.state', value: Object.fromEntries(trusted), mergeStrategy: 'upsert' }
      await rpc(world, 'config/value/write', edit)
    },
  }
}

function mcpServersIn(configFile: string): string[] {
  return readFileSync(configFile, 'utf8').match(/(?<=^\[mcp_servers\.)[\w-]+(?=\])/gm) ?? []
}

function scriptedCall(name: string, args: object | string): Reply {
  return call('exec', `text(await tools.${name}(${JSON.stringify(args)}))`)
}

async function rpc<T>(world: World, method: string, params: object): Promise<T> {
  const server = world.start('codex', ['app-server'], { keepStdin: true })
  async function ask(id: number, request: object): Promise<T> {
    server.send(`${JSON.stringify({ id, ...request })}\n`)
    const [line] = await server.waitForOutput(new RegExp(`^\\{("error":.*,)?"id":${id}[,}].*\\n`, 'm'))
    const { result, error } = JSON.parse(line) as { result: T; error?: { message: string } }
    if (error) throw new Error(`Codex refused ${method}: ${error.message}`)
    return result
  }
  await ask(1, { method: 'initialize', params: { clientInfo: { name: 'e2e', version: '0' } } })
  server.send('{"method":"initialized"}\n')
  return ask(2, { method, params }).finally(server.stop)
}
