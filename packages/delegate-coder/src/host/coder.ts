// Runs the coder as a sub-agent of the lead.
import { AsyncLocalStorage } from 'node:async_hooks'
import { randomUUID } from 'node:crypto'
import { addAbortListener } from 'node:events'
import type { Tokens } from '../outcome.ts'
import { ShellValue } from './command.ts'
import { eventsOf, unsupported } from './dsh.ts'
import type { Agent, Context, Execution, Subagent, ToolResult } from './dsh.ts'
import { argumentsOf, lastMessage, lastOfType, tokensUsed, type SessionEvent } from './events.ts'
import type { Route } from './models.ts'

export interface ToolCall {
  id: string
  name: string
  args: Record<string, unknown>
}

export interface ToolOutcome {
  failed: boolean
  created: boolean
  lacksPermission: boolean
}

interface Notice {
  summary: string
  text: string
}

export interface CoderRequest {
  label: string
  rules: string
  prompt: string
  model: Route & { maxTokens: number }
  allowTools: readonly string[]
  signal: AbortSignal
  hooks: {
    mayStep(): boolean
    /** A reason refuses the call. */
    beforeTool(call: ToolCall): Promise<string | undefined>
    afterTool(call: ToolCall, outcome: ToolOutcome): void
    /** A notice sends the coder back to work. */
    beforeStop(lastMessage: string): Promise<Notice | undefined>
  }
}

export type Ending =
  | { kind: 'completed' }
  | { kind: 'cut-off' | 'stopped' }
  | { kind: 'missing-key' | 'unknown-route' | 'error'; message: string }

export interface CoderResult {
  sessionId: string
  ending: Ending
  message: string
  tokens: Tokens
}

const PLUGIN = 'delegate-coder'
const NO_PERMISSION = /\[sandbox: file access denied|rejected escalating|requires approval|user rejected tool/

/** Tells our `agent/created` from those of other sessions that start at the same moment. */
const starting = new AsyncLocalStorage<CoderRequest>()

/** Resolves once the coder is disposed, and its background jobs with it. */
export async function runCoder(ctx: Context, lead: Agent, request: CoderRequest): Promise<CoderResult> {
  let coder: Agent | undefined
  let fault: unknown
  // `agent/created` fires before the first step, so the coder is never without its guard.
  const stopListening = ctx.on('agent/created', ({ agent }) => {
    if (coder || starting.getStore() !== request) return
    try {
      arm(agent, request, ctx.tools.schemas?.(lead))
      coder = agent
    } catch (error) {
      fault = error
    }
  })
  const run = await starting.run(request, () => start(ctx, lead, request)).finally(stopListening)
  // From 0.2.1 the signal covers only the start. A failure to dispose is thrown by the second call, below.
  const onAbort = addAbortListener(request.signal, () => void run.dispose().catch(() => {}))
  try {
    if (!coder) throw fault ?? unsupported('agent/created event for sub-agents')
    const { stopReason } = await run.result
    const events = eventsOf(coder.session)
    const ending = endingOf(stopReason, events)
    return { sessionId: coder.session.id, ending, message: lastMessage(events), tokens: tokensUsed(events) }
  } finally {
    onAbort[Symbol.dispose]()
    await run.dispose()
  }
}

async function start({ subagents }: Context, parent: Agent, coder: CoderRequest): Promise<Subagent> {
  const { label, signal } = coder
  const request = { parent, prompt: [{ type: 'text', text: coder.prompt }], agentOptions: coder.model, maxDepth: 1 }
  if (subagents.start) return subagents.start('spawn', { ...request, label, signal })
  if (!subagents.startActivation) throw unsupported('subagents.start or subagents.startActivation')
  return subagents.startActivation({ provider: 'spawn', label, request, signal, delivery: 'caller' })
}

/** What is registered on the coder's own context affects it alone, and ends with it. */
function arm(coder: Agent, { allowTools, rules, hooks }: CoderRequest, available?: { name: string }[]): void {
  const { ctx, session } = coder
  ctx.on('agent/pre-step', async (_step, next) => (hooks.mayStep() ? next() : { kind: 'reject' }))
  ctx.on('tools/pre-execute', async (execution, next) => {
    const reason = await hooks.beforeTool(callOf(execution))
    return reason === undefined ? next() : { kind: 'deny', reason }
  })
  ctx.on('tools/result', (execution, result) => hooks.afterTool(callOf(execution), outcomeOf(result)))
  ctx.on('agent/turn-stopping', async () => {
    const notice = await hooks.beforeStop(lastMessage(eventsOf(session)))
    if (notice) coder.steer(messageOf(notice, session.header.version))
  })
  // DSH rejects a name that it does not know.
  ctx.tools.restrict({ allow: allowTools.filter((tool) => available?.some(({ name }) => name === tool) ?? true) })
  ctx.systemPrompt.section({ name: `${PLUGIN}:coder`, order: 200, text: rules })
}

function callOf(execution: Execution): ToolCall {
  return { id: execution.callId, name: execution.name, args: argumentsOf(execution.arguments) }
}

function outcomeOf({ isError, value, error }: ToolResult): ToolOutcome {
  return {
    failed: isError,
    created: typeof value === 'object' && value !== null && 'operation' in value && value.operation === 'create',
    lacksPermission: ShellValue.safeParse(value).data?.sandbox?.denied ?? NO_PERMISSION.test(error?.message ?? ''),
  }
}

/** Each session format refuses the other's way of naming a plugin. */
function messageOf({ summary, text }: Notice, format: number): object {
  const author = format >= 4 ? { kind: `plugin:${PLUGIN}` } : { kind: 'plugin', plugin: PLUGIN }
  const source = { ...author, form: 'notice', summary }
  return { id: randomUUID(), role: 'user', content: [{ type: 'text', text }], source }
}

function endingOf(stopReason: string, events: readonly SessionEvent[]): Ending {
  if (stopReason === 'completed') return { kind: 'completed' }
  if (stopReason === 'max-tokens') return { kind: 'cut-off' }
  if (stopReason !== 'error') return { kind: 'stopped' }
  const { code = 'UNKNOWN', message = 'DSH gave no reason' } = lastOfType(events, 'turn/end')?.reason?.error ?? {}
  if (code === 'MISSING_CREDENTIAL') return { kind: 'missing-key', message }
  // What a catalog provider says when its settings name no key and its usual variable is unset.
  if (message.startsWith('Provider is not configured')) return { kind: 'missing-key', message }
  if (code === 'NO_ADAPTER' || code === 'UNKNOWN_MODEL') return { kind: 'unknown-route', message }
  return { kind: 'error', message: `${code}: ${message}` }
}
