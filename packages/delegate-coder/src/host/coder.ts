// Runs the coder as a sub-agent of the lead.
import { AsyncLocalStorage } from 'node:async_hooks'
import { addAbortListener } from 'node:events'
import { asInput } from '@agent-sync/contract/parser'
import type { Tokens } from '../outcome.ts'
import { markCommands, ShellValue } from './command.ts'
import type { Agent, Context, Execution, ToolResult } from './dsh.ts'
import { lastMessage, lastOfType, tokensUsed, type SessionEvent } from './events.ts'
import type { Route } from './models.ts'
import { allowOnly, createNotice, eventsOf, startSubagent, unsupported } from './releases.ts'

export interface ToolCall {
  id: string
  name: string
  args: Record<string, unknown>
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
  /** Set in the environment of the coder's commands. */
  variable: string
  signal: AbortSignal
  hooks: {
    /** Called before the coder's first step. */
    started(sessionId: string): void
    mayStep(): boolean
    /** A reason refuses the call. */
    beforeTool(call: ToolCall): Promise<string | undefined>
    afterTool(call: ToolCall, lacksPermission: boolean): void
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
      arm(agent, request)
      coder = agent
    } catch (error) {
      fault = error
    }
  })
  const task = {
    parent: lead,
    prompt: [{ type: 'text', text: request.prompt }],
    agentOptions: request.model,
    maxDepth: 1,
  }
  const start = async () => startSubagent(ctx, task, request.label, request.signal)
  const run = await starting.run(request, start).finally(stopListening)
  // The signal may cover only the start. A failure to dispose is thrown by the second call, below.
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

/** What is registered on the coder's own context affects it alone, and ends with it. */
function arm(coder: Agent, { allowTools, rules, variable, hooks }: CoderRequest): void {
  const { ctx, session } = coder
  ctx.on('agent/pre-step', async (_step, next) => (hooks.mayStep() ? next() : { kind: 'reject' }))
  ctx.on('tools/pre-execute', async (execution, next) => {
    const reason = await hooks.beforeTool(callOf(execution))
    return reason === undefined ? next() : { kind: 'deny', reason }
  })
  ctx.on('tools/result', (execution, result) => hooks.afterTool(callOf(execution), lacksPermission(result)))
  ctx.on('agent/turn-stopping', async () => {
    const notice = await hooks.beforeStop(lastMessage(eventsOf(session)))
    if (notice) coder.steer(createNotice(session, notice))
  })
  markCommands(ctx, variable, ({ agent }) => agent?.session.id === session.id)
  allowOnly(coder, allowTools)
  ctx.systemPrompt.section({ name: 'delegate-coder:coder', order: 200, text: rules })
  hooks.started(session.id)
}

function callOf(execution: Execution): ToolCall {
  return { id: execution.callId, name: execution.name, args: asInput(execution.arguments) }
}

function lacksPermission({ value, error }: ToolResult): boolean {
  return ShellValue.safeParse(value).data?.sandbox?.denied ?? NO_PERMISSION.test(error?.message ?? '')
}

function endingOf(stopReason: string, events: readonly SessionEvent[]): Ending {
  if (stopReason === 'completed') return { kind: 'completed' }
  if (stopReason === 'max-tokens') return { kind: 'cut-off' }
  if (stopReason !== 'error') return { kind: 'stopped' }
  const { code = 'UNKNOWN', message = 'DSH gave no reason' } = lastOfType(events, 'turn/end')?.reason?.error ?? {}
  // A catalog provider has no code for it when its settings name no key and its usual variable is unset.
  if (code === 'MISSING_CREDENTIAL' || message.startsWith('Provider is not configured'))
    return { kind: 'missing-key', message }
  if (code === 'NO_ADAPTER' || code === 'UNKNOWN_MODEL') return { kind: 'unknown-route', message }
  return { kind: 'error', message: `${code}: ${message}` }
}
