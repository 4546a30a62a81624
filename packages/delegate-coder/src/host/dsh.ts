// The parts of DSH that we use. Members that only some releases have are optional, and say which.
import type { WrittenSettings } from '../settings.ts'
import type { SessionEvent } from './events.ts'

export interface Session {
  id: string
  header: { version: number; cwd?: string; origin?: string }
  /** Before 0.1.2. */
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

interface Events {
  'agent/created': (event: { agent: Agent }) => void
  'agent/pre-step': (event: unknown, next: () => Promise<object>) => Promise<object>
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
  /** From 0.2.1. */
  workingDirectory: { get(session: Session): string | undefined }
  sandboxPolicy: { resolve(request: { session: Session }): { mode: string } }
  shell: {
    resolve(request: object): object
    /** From 0.1.7. */
    execute?(spec: object): Promise<{ result(): Promise<unknown> }>
  }
  loader: {
    builtins: { include?: new (...args: never[]) => RowTree }
    entries(): Iterable<{ options: Row }>
  }
  agentPresets: {
    resolve(id: string): Promise<{ path?: string }>
    /** Before 0.1.7. */
    roots?: readonly { path: string; trust: string }[]
    register?(definition: object): Promise<() => Promise<void>>
  }
  delegateCoderSettings: WrittenSettings
}

export interface Context {
  tools: {
    register(definition: object): unknown
    restrict(filter: { allow: string[] }): unknown
    /** These two leave together, after 0.2.1. */
    schemas?(agent: Agent): { name: string }[]
    execute?(call: object): Promise<ToolResult>
  }
  subagents: {
    /** Before 0.2.1. */
    start?(backend: string, request: object): Promise<Subagent>
    startActivation?(spec: object): Promise<Subagent>
  }
  llm: {
    listProviders(): { id: string }[]
    listModels(provider: string): Promise<{ id: string }[]>
    resolveCallConfig(route: object): Promise<{ maxTokens?: number }>
    discoverModels?(namespace: string, request: object): Promise<{ id: string; maxTokens?: number }[]>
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
  inject(services: string[], callback: (ctx: Context) => Promise<void>): unknown
  effect(setUp: () => () => Promise<void>): unknown
  plugin(plugin: unknown, config: object): PromiseLike<unknown>
}

export function unsupported(call: string): Error {
  const message = `This DSH release has no ${call}, which delegate-coder needs. It is tested on DSH 0.1.0-rc.8.`
  return Object.assign(new Error(message), { code: 'UNSUPPORTED_HOST' })
}

export function eventsOf(session: Session): readonly SessionEvent[] {
  const events = session.snapshotEvents?.() ?? session.events
  if (!events) throw unsupported('session.events or session.snapshotEvents')
  return events
}
