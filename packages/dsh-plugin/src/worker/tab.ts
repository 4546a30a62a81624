import { KINDS } from '@agent-sync/contract'
import {
  bind,
  type Caller,
  catchUpQuickly,
  catchUpSoon,
  diagnose,
  dismiss,
  handoff,
  itemDetail,
  overview,
  releaseClaim,
  search,
  type Sync,
  syncMode,
  USER,
} from '@agent-sync/core'
import { markerOf, MODES } from '@agent-sync/core/internal'
import { renderBrief } from '@agent-sync/handoff'
import { checkPlugin } from '@agent-sync/participants'
import { DSH } from '@agent-sync/participants/dsh'
import * as z from 'zod'
import { PARTICIPANT } from '../host/caller.ts'

const CATCH_UP_MS = 100
const HIT_CHARS = 1200
const HIT_LINE_CHARS = 120

/** The chat whose tab asks, and the person who looks at it. */
interface Asker {
  sync: Sync
  chat: Caller
  person: Caller
}

function endpoint<Shape extends z.ZodRawShape, Result>(
  shape: Shape,
  run: (asker: Asker, args: z.output<z.ZodObject<Shape>>) => Result,
) {
  const input = z.object(shape)
  return (asker: Asker, args: z.input<typeof input>) => run(asker, input.parse(args))
}

const ENDPOINTS = {
  overview: endpoint(
    { rangeMs: z.number().positive().optional(), revision: z.string().optional() },
    async ({ sync, chat }, request) => {
      await catchUpQuickly(sync, { deadline: Date.now() + CATCH_UP_MS })
      const current = overview(sync, chat, request)
      return current && { ...current, programs: programsOf(sync) }
    },
  ),

  detail: endpoint({ id: z.int() }, ({ sync, person }, { id }) => itemDetail(sync, id, person.cwd)),

  search: endpoint(
    {
      query: z.string(),
      participants: z.array(z.string()).optional(),
      kinds: z.array(z.enum(KINDS)).optional(),
      session: z.string().optional(),
      sinceMinutes: z.number().positive().optional(),
      keyOnly: z.boolean().optional(),
      deep: z.boolean().optional(),
      all: z.boolean().optional(),
      limit: z.int().min(1).max(1000),
    },
    async ({ sync, person }, { sinceMinutes, ...request }) => {
      const { behind } = await catchUpSoon(sync)
      const sinceTs = sinceMinutes && sync.now() - sinceMinutes * 60_000
      const { hits, more } = await search(sync, person, { ...request, sinceTs, textChars: HIT_CHARS })
      const markIn = markerOf(request.query, HIT_LINE_CHARS)
      const marked = hits.map(({ envelope: _envelope, ...hit }) => ({ ...hit, mark: markIn(hit.text) }))
      return { hits: marked, more, isBehind: behind !== undefined }
    },
  ),

  brief: endpoint({ session: z.string() }, ({ sync, person }, { session }) =>
    renderBrief(handoff(sync, person, { session, checkDisk: true })),
  ),

  bind: endpoint({ session: z.string().optional() }, ({ sync, chat }, { session }) => bind(sync, chat, session)),

  mode: endpoint(
    { mode: z.enum(MODES).optional(), participants: z.array(z.string()).optional() },
    ({ sync, chat }, request) => syncMode(sync, chat, request),
  ),

  release: endpoint({ id: z.int() }, ({ sync }, { id }) => releaseClaim(sync, id)),

  dismiss: endpoint({ session: z.string() }, ({ sync, person }, { session }) => dismiss(sync, person, session)),

  health: endpoint({}, async ({ sync }) => {
    const { problems } = await catchUpQuickly(sync, { deadline: Date.now() + CATCH_UP_MS })
    return [...diagnose(sync, { problems, integrity: false }), ...checkPlugin(sync.machine, sync.folder)]
  }),
}

export type Endpoints = typeof ENDPOINTS

const Request = z.object({
  endpoint: z.enum(Object.keys(ENDPOINTS) as (keyof Endpoints)[]),
  chat: z.object({ sessionId: z.string().min(1), cwd: z.string().min(1) }),
  args: z.unknown(),
})

export function answerTab(sync: Sync, request: unknown, asChat: (caller: Caller) => Caller): unknown {
  const { endpoint: name, chat, args } = Request.parse(request)
  const person = { participant: USER, cwd: chat.cwd }
  return ENDPOINTS[name]({ sync, person, chat: asChat({ participant: PARTICIPANT, ...chat }) }, args as never)
}

function programsOf({ adapters, settings }: Sync) {
  return [
    { participant: DSH.participant, label: DSH.label, isRead: true },
    ...adapters.map(({ participant, label }) => ({
      participant,
      label,
      isRead: settings.participants.includes(participant),
    })),
  ]
}
