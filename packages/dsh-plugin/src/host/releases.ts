// All that differs between DSH releases. Only 0.1.0-rc.8 has been run; the rest follows DSH's source.
import { randomUUID } from 'node:crypto'
import { asArray, asObject, asString, type JsonObject, patchPaths } from '@agent-sync/contract'
import { CHANNEL, ROUTE } from '../channel.ts'
import type { Connection, Context, Message, Session } from './dsh.ts'

const PLUGIN = 'agent-sync'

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
  try {
    rpc.handle(CHANNEL, async (_endpoint, request) => ({ ok: true, value: await answer(request) }), {
      authority: 'loopback',
    })
  } catch (error) {
    if (!routes) throw error
    const fetch = async (request: Request) => Response.json(await answer(await request.json()))
    ctx.effect(() => routes.register({ path: ROUTE, methods: ['POST'], requestBody: 'buffered', fetch }))
  }
}

/** From 0.2.1 a chat can move to another folder. Its header keeps the first. */
export function workingFolder(ctx: Context, session: Session): string | undefined {
  return ctx.get('workingDirectory')?.get(session)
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
