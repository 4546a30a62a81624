// All that differs between DSH releases, chosen by what the host offers. What is marked "after" follows DSH's source.
import { randomUUID } from 'node:crypto'
import { asArray, asObject, asString, type JsonObject, patchPaths } from '@agent-sync/contract'
import { OWN_CHANNEL, SHARED_CHANNEL } from '../channel.ts'
import { type Connection, type Context, isSubagent, type Job, type Jobs, type Message, type Session } from './dsh.ts'

const PLUGIN = 'agent-sync'
const PARENT_GUIDANCE = /^Your parent agent id is "/

/** How the `minimal` preset's shell ends its text. That of 0.2 marks every exit code, and the others only a failure. */
export const PERSISTENT_EXIT =
  /(?<=^|\n)\[(?:exit code:|Command finished with exit code|shell exited: code) (\d+)\](?:\nThe persistent .*)?$/

/**
 * Session format 4 (from 0.1.7) refuses the kind `plugin`, while any other kind in an older session stops its
 * migration. A message without an id makes the stored session unloadable.
 */
export function createNotice({ header }: Session, text: string, summary: string): Message {
  const author = header.version >= 4 ? { kind: `plugin:${PLUGIN}` } : { kind: 'plugin', plugin: PLUGIN }
  const source = { ...author, form: 'notice', summary }
  return { id: randomUUID(), role: 'user', content: [{ type: 'text', text }], source }
}

/** From 0.1.5 `rpc.handle` throws for a plugin from outside DSH, which gets a route behind the page's login instead. */
export function openChannel(
  ctx: Context & { connection: Connection },
  answer: (request: unknown) => Promise<object>,
): void {
  const { rpc, fetch: routes } = ctx.connection
  const resultOf = async (request: unknown) => ({ ok: true, value: await answer(request) })
  try {
    rpc.handle(OWN_CHANNEL.channel, (_endpoint, request) => resultOf(request), { authority: 'loopback' })
  } catch (cause) {
    if (!routes)
      throw new Error(
        'This DSH refuses connection.rpc.handle and has no connection.fetch, so the Sync tab gets no data.',
        { cause },
      )
    // It answers as a channel does, so the page can use DSH's own client, which knows the way to the host.
    const fetch = async (request: Request) => {
      const { rpcId, payload } = asObject(await request.json())
      return Response.json({ type: 'server-response', rpcId, result: await resultOf(payload) })
    }
    const path = `${SHARED_CHANNEL.channel}/${SHARED_CHANNEL.endpoint}`
    ctx.effect(() => routes.register({ path, methods: ['POST'], requestBody: 'buffered', fetch }))
  }
}

/** From 0.1.7 jobs have an event stream. A foreground command is then a job too, which is removed as it returns. */
export function watchJobs(
  jobs: Jobs,
  { onEnded, onRemoved }: { onEnded: (job: Job, output?: string) => void; onRemoved: (job: Job) => void },
): void {
  function outputOf({ id, owner }: Job): string | undefined {
    const chunks = jobs.readAt?.(id, 0, owner).chunks
    return chunks?.map(({ text }) => text).join('')
  }

  if (jobs.events)
    jobs.events.subscribe({ owners: 'all' }, ({ type, job }) => {
      if (type === 'settled') onEnded(job, outputOf(job))
      if (type === 'removed') onRemoved(job)
    })
  else if (jobs.onJobDone) jobs.onJobDone((job) => onEnded(job))
  else
    throw new Error('This DSH has neither jobs.events nor jobs.onJobDone, so how a background command ends is unknown.')
}

/**
 * The blocks of a message that the user, or a sub-agent's parent, wrote. From 0.2.1 DSH puts a block of its own before
 * a parent's later messages and another after its first. After 0.2.2-rc.3 the first is an `agent-message` too.
 */
export function promptBlocks(session: Session, { source, content }: JsonObject): readonly unknown[] {
  const { kind, senderSessionId } = asObject(source)
  if (!isSubagent(session)) return kind === 'user' ? asArray(content) : []
  const blocks = asArray(content).filter((block) => !PARENT_GUIDANCE.test(asString(asObject(block).text) ?? ''))
  if (kind === 'user') return blocks
  return kind === 'agent-message' && senderSessionId === session.header.parentSession ? blocks.slice(1) : []
}

/** After 0.2.1-rc.3 a fork's header says that it holds copied history, but not whose. */
export function isOrphanFork({ header }: Session): boolean {
  return header.isSeeded === true && header.parentSession === undefined
}

/** From 0.2.1 a chat can move to another folder. Its header keeps the first. */
export function workingFolder(ctx: Context, session: Session): string {
  return ctx.get('workingDirectory')?.get(session) ?? session.header.cwd ?? process.cwd()
}

/** The files of an `apply_patch` call, a tool that comes after 0.2.3-alpha.2. */
export function patchedFiles(tool: string, input: JsonObject, cwd: string) {
  return tool === 'apply_patch' ? patchPaths(asString(input.input) ?? '', cwd) : undefined
}

/** A patch that fails midway is no error to DSH. */
export function isPartlyApplied(value: unknown): boolean {
  return asArray(asObject(value).operations).some((operation) => asObject(operation).status !== 'completed')
}

/** The job of a command that outlives its call. Later releases also promote a slow command to one. */
export function jobOf(value: unknown): string | undefined {
  const { kind, jobId } = asObject(value)
  return kind === 'background' || kind === 'promoted' ? asString(jobId) : undefined
}
