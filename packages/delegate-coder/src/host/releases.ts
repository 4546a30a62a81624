// All that differs between DSH releases, chosen by what the host offers. The card's bundle holds this file too.
// 0.1.0-rc.8 and 0.2.1 are tested. What is marked "after" follows DSH's upgrade guides.
import type { ComponentType } from 'react'
import type { Address, ClientContext } from '../client/dsh.ts'
import type { Agent, Context, ProviderEntry, Session, Subagent, ToolResult } from './dsh.ts'
import type { Chunk, SessionEvent } from './events.ts'

const PLUGIN = 'delegate-coder'
const CHANNEL = `/${PLUGIN}`
const ROUTE = `/api/${PLUGIN}`

export function unsupported(call: string): Error {
  const message = `This DSH release has no ${call}, which ${PLUGIN} needs. It is tested on DSH 0.1.0-rc.8 and 0.2.1.`
  return Object.assign(new Error(message), { code: 'UNSUPPORTED_HOST' })
}

export function eventsOf(session: Session): readonly SessionEvent[] {
  const events = session.snapshotEvents?.() ?? session.events
  if (!events) throw unsupported('session.events or session.snapshotEvents')
  return events
}

/** From 0.2.1 a session can move to another folder. Its header keeps the first. */
export function workingFolder(ctx: Context, session: Session): string {
  return ctx.get('workingDirectory')?.get(session) ?? session.header.cwd ?? process.cwd()
}

/** Session format 4 puts a result in the message itself; earlier formats wrap it in a block. */
export function resultBlockOf({ data: { message } }: SessionEvent) {
  return message?.content[0]?.type === 'tool-result' ? message.content[0] : message
}

export function isCallFromCode({ type }: SessionEvent): boolean {
  return type === 'tool/code-dispatch' || type === 'tool/ptc-dispatch'
}

/** Each session format refuses the other's way of naming a plugin. */
export function createNotice({ header }: Session, { summary, text }: { summary: string; text: string }): object {
  const author = header.version >= 4 ? { kind: `plugin:${PLUGIN}` } : { kind: 'plugin', plugin: PLUGIN }
  const source = { ...author, form: 'notice', summary }
  return { id: crypto.randomUUID(), role: 'user', content: [{ type: 'text', text }], source }
}

/** Reports each piece of a reply, and `undefined` when a reply starts or ends. From 0.1.3 the pieces are not logged. */
export function onReplyChunk(ctx: Context, listener: (session: Session, chunk?: Chunk) => void): void {
  ctx.on('agent/assistant-stream', ({ agent, frame }) => listener(agent.session, frame.chunk))
  ctx.on('session/event', (session, { type, data }) => {
    if (['assistant/chunk', 'assistant/message', 'llm/retry', 'turn/end'].includes(type)) listener(session, data.chunk)
  })
}

/** 0.2.1 takes the task as `request`, and the releases after it take the task's fields. Each ignores the other form. */
export function startSubagent(ctx: Context, task: object, label: string, signal: AbortSignal): Promise<Subagent> {
  const { subagents } = ctx
  if (subagents.start) return subagents.start('spawn', { ...task, label, signal })
  if (!subagents.startActivation) throw unsupported('subagents.start or subagents.startActivation')
  return subagents.startActivation({ ...task, request: task, provider: 'spawn', label, signal, delivery: 'caller' })
}

/** DSH refuses to allow a tool that is not mounted. After 0.2.3-alpha.2 that refusal is the only way to find out. */
export function allowOnly({ ctx }: Agent, tools: readonly string[]): void {
  const isMounted = (tool: string) => {
    try {
      ctx.tools.restrict({ allow: [tool] })()
      return true
    } catch {
      return false
    }
  }
  ctx.tools.restrict({ allow: tools.filter(isMounted) })
}

/** After 0.2.3-alpha.2 some models get `apply_patch` in place of `write` and `edit`. */
export const PATCH_TOOL = { name: 'apply_patch', argument: 'input' }

/**
 * Undefined where one tool cannot be called on its own. After 0.2.1-rc.2 `execute` takes a batch, and throws before
 * it runs anything. Until then it reports every failure as a result.
 */
export async function callTool(ctx: Context, call: object): Promise<ToolResult | undefined> {
  try {
    const result = await ctx.tools.execute?.(call)
    return typeof result?.isError === 'boolean' ? result : undefined
  } catch {
    return undefined
  }
}

/** Runs a command where no other plugin sees it, under the session's policy: the host's default may be wider. */
export async function runInShell(ctx: Context, session: Session, request: object): Promise<unknown> {
  const shell = ctx.get('shell')
  const sandboxPolicy = ctx.get('sandboxPolicy')?.resolve({ session })
  if (!shell?.execute || !sandboxPolicy) throw unsupported('tools.execute, or shell.execute with a sandbox policy')
  return (await shell.execute(shell.resolve({ ...request, sandboxPolicy }))).result()
}

/** From 0.1.7 the shell tool turns a command that is out of time into a job. This ends it, and gives a timed-out result. */
export async function endIfPromoted(ctx: Context, session: Session, value: unknown): Promise<unknown> {
  const { kind, jobId, timeoutMs, output } = { ...(value as object) } as Record<string, unknown>
  if (kind !== 'promoted' || typeof jobId !== 'string') return value
  const jobs = ctx.get('jobs')
  if (!jobs) throw unsupported(`jobs.kill to end ${jobId}, the acceptance command that ran out of time`)
  jobs.kill(jobId, session.id, 'acceptance ran out of time')
  // A job that is waited for sends its session no notice.
  await jobs.wait(jobId, 10_000, session.id)
  return { exitCode: null, timedOut: true, timeoutMs, stdout: { text: output }, stderr: { text: '' } }
}

/** The variables that a catalog provider reads when its settings name none. Before 0.2.1 we can only try the usual one. */
export function ambientKeys({ provider, nativeAuth }: ProviderEntry): { names: string[]; complete: boolean } {
  if (nativeAuth) return { names: nativeAuth.env, complete: true }
  return { names: [`${provider.toUpperCase().replace(/\W/g, '_')}_API_KEY`], complete: false }
}

/** Before 0.1.7 a user's preset is a folder in this one. From then on a plugin registers it. */
export function userPresetFolder(ctx: Context): string | undefined {
  return ctx.get('agentPresets')?.roots?.find(({ trust }) => trust === 'user')?.path
}

/** From 0.1.5 `rpc.handle` throws for a plugin from outside DSH, which gets a route behind the page's login instead. */
export function answerPage(ctx: Context, answer: (request: unknown) => Promise<object>): void {
  const { rpc, fetch: routes } = ctx.get('connection') ?? {}
  if (routes) {
    const fetch = async (request: Request) => Response.json(await answer(await request.json()))
    routes.register({ path: ROUTE, methods: ['POST'], requestBody: 'buffered', fetch })
  } else if (rpc) {
    const handler = async (_endpoint: string, request: unknown) => ({ ok: true, value: await answer(request) })
    rpc.handle(CHANNEL, handler, { authority: 'loopback' })
  } else throw unsupported('connection.fetch or connection.rpc')
}

/** The page's side of `answerPage`. `connection.api` leaves in 0.1.2, before the routes come. */
export async function askHost(ctx: ClientContext, request: object): Promise<unknown> {
  const connection = ctx.get('connection')
  if (!connection?.api) {
    const headers = { 'content-type': 'application/json' }
    const response = await fetch(`.${ROUTE}`, { method: 'POST', headers, body: JSON.stringify(request) })
    if (response.ok) return response.json()
    if (response.status !== 404) throw new Error(`DSH answered with status ${response.status}.`)
  }
  const reply = await connection?.rpc.call(CHANNEL, 'ask', request)
  if (!reply?.ok) throw new Error('DSH refused the request.')
  return reply.value
}

/** The releases that fold a finished turn's calls away take a list of things to show after it. Earlier ones take one. */
export function showAtTurnEnd<Props>({ slots }: ClientContext, component: ComponentType<Props>): void {
  const name = 'conversation.chat.turnTail'
  slots.inject(name, () =>
    slots.spec?.(name)?.kind === 'list' ? slots.register({ name, id: PLUGIN }, component) : () => {},
  )
}

/** A coder is `one-shot` before 0.2.1 and `continuable` from then on, where `unknown` opens either. */
export async function openSubagent(ctx: ClientContext, address: Omit<Address, 'mode'>): Promise<void> {
  const sessions = ctx.get('sessions')
  const workspace = ctx.get('uiWorkspace')
  await sessions?.refreshSubagents?.(address.parentSessionId)
  if (sessions?.openSubagent) sessions.openSubagent({ ...address, mode: 'one-shot' })
  else if (workspace) workspace.openSession({ ...address, mode: 'unknown' })
  else throw unsupported('sessions.openSubagent or uiWorkspace.openSession')
}
