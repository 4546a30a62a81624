// The parts of DSH that we use. Nothing is imported from DSH itself: a second copy of its packages breaks the host.
import type { JsonObject } from '@agent-sync/contract'

export interface Session {
  id: string
  header: { version: number; cwd?: string; origin?: string; parentSession?: string; isSeeded?: boolean }
}

interface Agent {
  session: Session
  /** Gives a running turn one more step. It wakes no idle chat. */
  inject(message: Message): void
}

interface Block {
  type: string
  text?: string
}

export interface Message {
  id: string
  role: string
  content: Block[]
  source: { kind: string }
}

export interface SessionEvent {
  type: string
  seq: number
  time: number
  data: JsonObject
  /** Anything but `append` logs earlier content again. */
  surfaceOp?: unknown
}

export interface Execution {
  callId: string
  name: string
  /** As the model wrote them, before any check. */
  arguments: unknown
  /** Absent when no chat makes the call. */
  agent?: Agent
  signal: AbortSignal
}

export interface ToolResult {
  isError: boolean
  value?: unknown
  /** What the model is shown. */
  content?: unknown
  error?: { message: string }
}

export interface Job {
  id: string
  kind: string
  /** Starts with `exit code: 0`, for a command that ended by itself. */
  detail?: string
  /** The session that started it. */
  owner?: string
}

/** A release has one of these. */
export interface Jobs {
  events?: { subscribe(filter: { owners: 'all' }, listener: (event: { type: string; job: Job }) => void): unknown }
  onJobDone?(listener: (job: Job) => void): unknown
  /** Comes with `events`. It reads what is retained of the output, and leaves the model's place in it alone. */
  readAt?(id: string, from: number, owner: string | undefined): { chunks: { text: string }[] }
}

/** What a waterfall's listener gets from `next`, and hands on with any fields that it does not know. */
type Next<Decision> = () => Promise<Decision>

interface StepDecision {
  kind: string
  messages: Message[]
}

interface CallDecision {
  kind: string
  reason?: string
  additionalContexts?: Message[]
}

interface Events {
  'session/created': (session: Session) => void
  'session/event': (session: Session, event: SessionEvent) => void
  'agent/pre-step': (
    step: { agent: Agent; messages: Message[]; step: number },
    next: Next<StepDecision>,
  ) => Promise<StepDecision>
  'agent/turn-stopping': (turn: { agent: Agent; signal: AbortSignal }) => Promise<void>
  'tools/pre-execute': (execution: Execution, next: Next<CallDecision>) => Promise<CallDecision>
  'tools/post-execute': (execution: Execution, result: ToolResult, next: Next<CallDecision>) => Promise<CallDecision>
  'tools/result': (execution: Execution, result: ToolResult) => void
}

export interface Connection {
  rpc: {
    handle(channel: string, handler: (endpoint: string, payload: unknown) => Promise<object>, options: object): unknown
  }
  fetch?: {
    register(route: {
      path: string
      methods: string[]
      requestBody: string
      fetch(request: Request): Promise<Response>
    }): () => unknown
  }
}

/** A profile may lack any of these. */
interface Services {
  connection: Connection
  commands: {
    register(command: {
      name: string
      description: string
      input: { hint: string }
      handler(call: { agent: Agent; rawInput: string }): Promise<{ kind: 'success' | 'error'; text: string }>
    }): unknown
  }
  jobs: Jobs
  systemPrompt: {
    section(section: { name: string; order: number; text: (context: { agent?: Agent }) => string }): unknown
  }
  workingDirectory: { get(session: Session): string | undefined }
}

export interface Context {
  tools: { register(definition: object): unknown }
  get<Name extends keyof Services>(name: Name): Services[Name] | undefined
  inject<Name extends keyof Services>(names: Name[], callback: (ctx: Context & Pick<Services, Name>) => void): unknown
  on<Name extends keyof Events>(name: Name, listener: Events[Name]): unknown
  effect(setUp: () => () => unknown): unknown
}

export function isSubagent({ header }: Session): boolean {
  return header.origin === 'subagent'
}
