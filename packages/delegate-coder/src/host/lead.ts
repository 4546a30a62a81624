// The lead's side: its instructions, its tools, and what one of its calls can do.
import * as z from 'zod'
import type { CommandResult } from '../outcome.ts'
import type { RealPath } from '../scope.ts'
import { runCoder, type CoderRequest, type CoderResult } from './coder.ts'
import { commandRunner, type CommandRequest } from './command.ts'
import type { Context, Execution } from './dsh.ts'
import { delegationsIn, modesOf, successfulCalls, type Modes } from './events.ts'
import { createNotice, eventsOf, workingFolder } from './releases.ts'

export const TOOL_SERVICES = ['tools', 'subagents', 'llm', 'fs', 'systemPrompt']

/** The calling session, for the length of one tool call. */
export interface Lead extends Modes {
  sessionId: string
  callId: string
  signal: AbortSignal
  isSubagent: boolean
  folder: string
  /** The delegations whose results its log holds, which in a fork include its origin's. */
  delegationIds: string[]
  realPath: RealPath
  successfulCalls(tool: string, since: number): unknown[]
  runCommand(request: CommandRequest): Promise<CommandResult>
  runCoder(request: CoderRequest): Promise<CoderResult>
}

interface Tool<Value> {
  name: string
  description: string
  /** Shown to the model. DSH does not enforce it. */
  input: z.ZodType
  returns: 'object' | 'string'
  run(args: unknown, lead: Lead): Promise<Value>
  text(value: Value): string
}

export function addLeadRules(ctx: Context, rules: string): void {
  ctx.systemPrompt.section({
    name: 'delegate-coder:lead',
    order: 60,
    text: ({ agent }) => (agent?.session.header.origin === 'subagent' ? '' : rules),
  })
}

/** Before each of a lead's steps, tells it what `newsFor` gives. A failure is printed, since a throw would end its turn. */
export function addNews(ctx: Context, newsFor: (sessionId: string, opensTurn: boolean) => Promise<string | undefined>) {
  ctx.on('agent/pre-step', async ({ agent: { session }, step, messages }, next) => {
    const decision = await next()
    const entering = decision.messages ?? []
    // DSH ends the turn here, unless a message of ours makes it call the model.
    const isLeftEmpty = entering.length === 0 && (step === 1 || messages.length > 0)
    if (decision.kind !== 'enter' || isLeftEmpty || session.header.origin === 'subagent') return decision
    const text = await newsFor(session.id, step === 1).catch((error: unknown) =>
      console.error('delegate-coder:', error),
    )
    if (!text) return decision
    return { ...decision, messages: [...entering, createNotice(session, { summary: text.split('\n')[0]!, text })] }
  })
}

export function addTool<Value>(ctx: Context, tool: Tool<Value>): void {
  const render = (value: Value) => [{ type: 'text', text: tool.text(value) }]
  const cancelled = new WeakMap<Execution, Value>()
  ctx.tools.register({
    name: tool.name,
    description: tool.description,
    parameters: plainJson({ ...z.toJSONSchema(tool.input), $schema: undefined }),
    isConcurrencySafe: () => false,
    output: {
      schema: { type: tool.returns },
      render: (_args: unknown, value: Value) => render(value),
      presentationMeta: (_args: unknown, value: Value) => value,
    },
    async execute(args: unknown, execution: Execution) {
      const value = await tool.run(args, openLead(ctx, execution))
      if (execution.signal.aborted && tool.returns === 'object') cancelled.set(execution, value)
      return plainJson(value)
    },
  })
  // DSH replaces a cancelled call's result with "aborted", but the lead and the card must learn what had changed.
  ctx.on('tools/execute', async (execution, next) => {
    const result = await next()
    const value = cancelled.get(execution)
    return result.isError && value ? { ...result, content: render(value), meta: plainJson(value) } : result
  })
}

function openLead(ctx: Context, execution: Execution): Lead {
  const { agent, callId, signal } = execution
  if (!agent) throw new Error(`${execution.name} can only be called from a session.`)
  const { session } = agent
  const events = eventsOf(session)
  const cwd = workingFolder(ctx, session)
  const resolve = async (path: string, from: string) => ctx.fs.processPath(await ctx.fs.resolve(path, { cwd: from }))
  // DSH's file tools resolve `..` against the workspace's real path, so we must too.
  const realPath = async (path: string) => resolve(path, await resolve('.', cwd))
  return {
    sessionId: session.id,
    callId,
    signal,
    isSubagent: session.header.origin === 'subagent',
    ...modesOf(events, ctx.get('sandboxPolicy')?.resolve({ session }).mode),
    folder: cwd,
    delegationIds: delegationsIn(events).flatMap(({ id }) => id ?? []),
    realPath,
    successfulCalls: (tool, since) => successfulCalls(events, tool, since),
    runCommand: commandRunner(ctx, execution, agent, cwd),
    runCoder: (request) => runCoder(ctx, agent, request),
  }
}

/** DSH fails a call over one undefined property. */
function plainJson(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value))
}
