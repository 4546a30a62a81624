import type { ModelRequest, Step } from '@agent-sync/testkit/model'
import type { Tools } from './agent.ts'
import { configure, connect, type DshApi, type DshEvent } from './dsh-api.ts'
import { dshTools } from './dsh.ts'
import { type Exit, type StartOptions, until } from './process.ts'
import type { World } from './world.ts'

export interface DshTurn {
  /** This turn's events, up to its `turn/end`. */
  events: DshEvent[]
  requests: ModelRequest[]
  /** Of the last request: all that the model was told, and the tool results among it. */
  text: string
  toolResults: string[]
}

export interface DshWeb extends Tools, Omit<DshApi, 'prompt'> {
  /** Changes at each start. Opening it logs a browser in. */
  url: string
  createSession: (options?: { cwd?: string; agentPreset?: string }) => Promise<string>
  /** Sends a prompt and resolves when its turn ends, however it ends. The steps go to the `main` route. */
  run: (sessionId: string, prompt: string, steps: Step[]) => Promise<DshTurn>
  cancel: (sessionId: string) => Promise<unknown>
  stop: (signal?: NodeJS.Signals) => Promise<Exit>
  /** Stops it if it runs, and starts it again. */
  restart: () => Promise<void>
}

export interface DshWebOptions extends Pick<StartOptions, 'env'> {
  /** More sections of `settings.yaml`. Where DSH has no such file, they become rows. */
  settings?: object
  args?: string[]
}

/** The web host, with two routes: provider `main` (model `big`, the default) and provider `cheap` (model `small`). */
export async function startDshWeb(world: World, { settings, env, args = [] }: DshWebOptions = {}): Promise<DshWeb> {
  const start = await configure(world, { ...modelSettings(world), ...settings })
  const launch = () =>
    world.start('dsh', ['--profile', 'web', ...start.args, ...args, '--no-open', '--port', '0'], {
      env: { SCRIPTED_KEY: 'scripted', ...start.env, ...env },
    })
  let host = launch()
  const address = async () => (await host.waitForOutput(/(?<=dsh web: )http\S+(?=\s)/))[0]
  const url = await address()
  let api = await connect(url)

  const web: DshWeb = {
    ...dshTools,
    url,
    rpc: (method, payload) => api.rpc(method, payload),
    async createSession(options) {
      return (await web.rpc<{ sessionId: string }>('session.create', { cwd: world.project, ...options })).sessionId
    },
    async run(sessionId, prompt, steps) {
      // These routes send no session id, so the prompt tells this turn from other sessions and from sub-agents.
      const when = ({ messages }: ModelRequest) => messages.some(({ role, text }) => role === 'user' && text === prompt)
      const { requests, remaining } = world.model.script(steps, { route: 'main', when })
      const lastSeq = (await web.history(sessionId)).at(-1)?.seq ?? -1
      await api.prompt(sessionId, prompt)
      const events = await until(`the end of the turn "${prompt}"`, async () => {
        const fresh = (await web.history(sessionId)).filter(({ seq }) => seq > lastSeq)
        return fresh.some(({ type }) => type === 'turn/end') ? fresh : undefined
      })
      remaining.length = 0
      const { text = '', toolResults = [] } = requests.at(-1) ?? {}
      return { events, requests, text, toolResults }
    },
    command: (sessionId, line) => api.command(sessionId, line),
    cancel: (sessionId) => web.rpc('session.cancel', { sessionId }),
    history: (sessionId) => api.history(sessionId),
    stop: (signal) => host.stop(signal),
    async restart() {
      await host.stop()
      host = launch()
      web.url = await address()
      api = await connect(web.url)
    },
  }
  await web.rpc('workspace.create', { path: world.project })
  return web
}

function modelSettings({ model }: World): object {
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
  }
}
