import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import type { ModelRequest, Step } from '@agent-sync/testkit/model'
import type { Tools } from './agent.ts'
import { dshTools } from './dsh.ts'
import { type Exit, type StartOptions, until } from './process.ts'
import type { World } from './world.ts'

export interface DshEvent {
  type: string
  seq: number
  time: number
  data: Record<string, unknown>
}

export interface DshTurn {
  /** This turn's events, up to its `turn/end`. */
  events: DshEvent[]
  requests: ModelRequest[]
  /** Of the last request: all that the model was told, and the tool results among it. */
  text: string
  toolResults: string[]
}

export interface DshWeb extends Tools {
  /** Changes at each start. */
  url: string
  /** Calls `/api/<method>`, and throws the error that it answers with. */
  rpc: <T = unknown>(method: string, payload?: object) => Promise<T>
  createSession: (options?: { cwd?: string; agentPreset?: string }) => Promise<string>
  /** Sends a prompt and resolves when its turn ends, however it ends. The steps go to the `main` route. */
  run: (sessionId: string, prompt: string, steps: Step[]) => Promise<DshTurn>
  /** Runs a slash command, such as `/permission read-only`. */
  command: (sessionId: string, line: string) => Promise<unknown>
  cancel: (sessionId: string) => Promise<unknown>
  history: (sessionId: string) => Promise<DshEvent[]>
  stop: (signal?: NodeJS.Signals) => Promise<Exit>
  /** Stops it if it runs, and starts it again. */
  restart: () => Promise<void>
}

export interface DshWebOptions extends Pick<StartOptions, 'env'> {
  /** More top-level keys of `settings.yaml`. */
  settings?: object
  args?: string[]
}

/** The web host, with two routes: provider `main` (model `big`, the default) and provider `cheap` (model `small`). */
export async function startDshWeb(world: World, { settings, env, args = [] }: DshWebOptions = {}): Promise<DshWeb> {
  await world.write(join(world.home, '.dsh', 'settings.yaml'), JSON.stringify({ ...baseSettings(world), ...settings }))
  const launch = () =>
    world.start('dsh', ['--profile', 'web', ...args, '--no-open', '--port', '0'], {
      env: { SCRIPTED_KEY: 'scripted', ...env },
    })
  let host = launch()
  const address = async () => (await host.waitForOutput(/(?<=dsh web: )http\S+(?=\s)/))[0]

  const web: DshWeb = {
    ...dshTools,
    url: await address(),
    rpc: (method, payload = {}) => rpc(web.url, method, payload),
    async createSession(options) {
      return (await web.rpc<{ sessionId: string }>('session.create', { cwd: world.project, ...options })).sessionId
    },
    async run(sessionId, prompt, steps) {
      // These routes send no session id, so the prompt tells this turn from other sessions and from sub-agents.
      const when = ({ messages }: ModelRequest) => messages.some(({ role, text }) => role === 'user' && text === prompt)
      const { requests, remaining } = world.model.script(steps, { route: 'main', when })
      const lastSeq = (await web.history(sessionId)).at(-1)?.seq ?? -1
      await web.rpc('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text: prompt }] })
      const events = await until(`the end of the turn "${prompt}"`, async () => {
        const fresh = (await web.history(sessionId)).filter(({ seq }) => seq > lastSeq)
        return fresh.some(({ type }) => type === 'turn/end') ? fresh : undefined
      })
      remaining.length = 0
      const { text = '', toolResults = [] } = requests.at(-1) ?? {}
      return { events, requests, text, toolResults }
    },
    command: (agentId, line) => web.rpc('commands/execute', { args: { agentId, line, images: [] } }),
    cancel: (sessionId) => web.rpc('session.cancel', { sessionId }),
    async history(sessionId) {
      const page = await web.rpc<{ events: { event: DshEvent }[] }>('session.history', { sessionId, maxMessages: 1000 })
      return page.events.map(({ event }) => event)
    },
    stop: (signal) => host.stop(signal),
    async restart() {
      await host.stop()
      host = launch()
      web.url = await address()
    },
  }
  await web.rpc('workspace.create', { path: world.project })
  return web
}

function baseSettings({ model }: World): object {
  const provider = (route: string, id: string) => ({
    api: 'openai-completions',
    baseURL: `${model.url(route)}/v1`,
    apiKeyEnv: 'SCRIPTED_KEY',
    models: [{ id, contextWindow: 200_000, maxTokens: 8192 }],
    retryPolicy: { mode: 'normal', maxRetries: 0 },
  })
  return {
    'llm-pi-ai': { providers: { main: provider('main', 'big'), cheap: provider('cheap', 'small') } },
    'agent-default-model': { provider: 'main', model: 'big' },
    'ui-onboarding': { welcomeNoticeVersion: '2026-08-13.1' },
  }
}

async function rpc<T>(url: string, method: string, payload: object): Promise<T> {
  const response = await fetch(new URL(`/api/${method}`, url), {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ type: 'client-request', rpcId: randomUUID(), method, payload }),
  })
  if (!response.ok) throw new Error(`DSH answered ${method} with ${response.status}: ${await response.text()}`)
  const { result } = (await response.json()) as { result: { ok: true; value: T } | { ok: false; error: unknown } }
  if (!result.ok) throw new Error(`DSH refused ${method}: ${JSON.stringify(result.error)}`)
  return result.value
}
