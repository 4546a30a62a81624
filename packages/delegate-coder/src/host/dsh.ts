// The parts of DSH that we use. Members that only some releases have are optional: see releases.ts.
import type { Chunk, SessionEvent } from './events.ts'

export interface Session {
  id: string
  header: { version: number; cwd?: string; origin?: string }
  events?: readonly SessionEvent[]
  snapshotEvents?(): readonly SessionEvent[]
}

export interface Agent {
  ctx: Context
  session: Session
  steer(message: object): void
}

export interface Execution {
  callId: string
  rootCallId: string
  name: string
  arguments: unknown
  agent?: Agent
  token: symbol
  signal: AbortSignal
  deferContext(message: object): void
}

export interface ToolResult {
  isError: boolean
  value?: unknown
  error?: { message: string }
  additionalContexts?: object[]
}

export interface Subagent {
  result: Promise<{ stopReason: string }>
  dispose(): Promise<void>
}

export interface ProviderEntry {
  provider: string
  settingsNs: string
  settingsPath: string[]
  /** False for a provider from DSH's catalog. */
  declared?: boolean
  nativeAuth?: { env: string[] }
}

interface StepDecision {
  kind: string
  messages?: object[]
}

interface Events {
  'session/event': (session: Session, event: SessionEvent) => void
  'agent/assistant-stream': (event: { agent: Agent; frame: { chunk?: Chunk } }) => void
  'agent/created': (event: { agent: Agent }) => void
  'agent/pre-step': (
    event: { agent: Agent; step: number; messages: object[] },
    next: () => Promise<StepDecision>,
  ) => Promise<StepDecision>
  'agent/turn-stopping': () => Promise<void>
  'tools/pre-execute': (execution: Execution, next: () => Promise<object>) => Promise<object>
  'tools/execute': (execution: Execution, next: () => Promise<ToolResult>) => Promise<object>
  'tools/result': (execution: Execution, result: ToolResult) => void
}

interface Row {
  id?: string
  name: string
  config?: { id?: string; plugins?: Row[] }
}

interface RowTree {
  import(name: string, stack?: unknown): unknown
  write(): void
}

interface OptionalServices {
  dshHomePath: () => string
  workingDirectory: { get(session: Session): string | undefined }
  sandboxPolicy: { resolve(request: { session?: Session }): { mode: string } }
  shell: {
    resolve(request: object): object
    execute?(spec: object): Promise<{ result(): Promise<unknown> }>
  }
  loader: {
    builtins: { include?: new (...args: never[]) => RowTree }
    entries(): Iterable<{ options: Row }>
  }
  agentPresets: {
    resolve(id: string): Promise<{ path?: string }>
    roots?: readonly { path: string; trust: string }[]
    register?(definition: object): Promise<() => Promise<void>>
  }
  shellEnv: { register(contributor: object): () => void }
  jobs: {
    kill(id: string, owner: string, reason: string): unknown
    wait(id: string, timeoutMs: number, owner: string): Promise<unknown>
  }
  sessions: { get(id: string): Session | undefined }
  sessionQuery: { readSession(id: string): Promise<{ events: SessionEvent[] }> }
  settings: { describe(options: { redactSecrets: true }): { ns: string; value: unknown }[] }
  credentials: {
    describe(variable: string): Promise<{ configured: boolean }>
    describeRecord?(key: string): Promise<{ configured: boolean }>
  }
  connection: {
    rpc?: {
      handle(channel: string, handler: (endpoint: string, payload: unknown) => unknown, options: object): unknown
    }
    fetch?: { register(route: object): unknown }
  }
  llm: {
    listProviders(): { id: string }[]
    listConfigurableProviders?(): ProviderEntry[]
    listModels(provider: string): Promise<{ id: string }[]>
    resolveCallConfig(route: object): Promise<{ maxTokens?: number }>
    discoverModels?(namespace: string, request: object): Promise<{ id: string; maxTokens?: number }[]>
  }
  /** The `config` of the plugin's row in the profile, as written. */
  delegateCoderRow: { config: unknown }
}

export interface Context {
  tools: {
    register(definition: object): unknown
    restrict(filter: { allow: string[] }): () => void
    execute?(call: object): Promise<ToolResult>
  }
  subagents: {
    start?(backend: string, request: object): Promise<Subagent>
    startActivation?(spec: object): Promise<Subagent>
  }
  fs: {
    resolve(path: string, options: { cwd: string }): Promise<object>
    processPath(target: object): string
  }
  systemPrompt: {
    section(section: { name: string; order: number; text: string | ((context: { agent?: Agent }) => string) }): unknown
  }
  fiber: { entry?: { parent: { tree: RowTree } } }
  get<Name extends keyof OptionalServices>(name: Name): OptionalServices[Name] | undefined
  provide<Name extends keyof OptionalServices>(name: Name, value: OptionalServices[Name]): unknown
  on<Name extends keyof Events>(name: Name, listener: Events[Name]): () => void
  inject(services: string[], callback: (ctx: Context) => unknown): unknown
  effect(setUp: () => () => Promise<void>): unknown
  plugin(plugin: unknown, config: object): PromiseLike<unknown>
}
