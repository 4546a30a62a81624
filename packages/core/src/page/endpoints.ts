// Each read and each action of a page, with the input that it takes.
import { MODES } from '@agent-sync/bus'
import { KINDS } from '@agent-sync/contract'
import * as z from 'zod'
import { dismiss } from '../api/dismiss.ts'
import { note, resolveNote } from '../api/notes.ts'
import { syncMode } from '../api/privacy.ts'
import { releaseClaim } from '../coordinate/claims.ts'
import { diagnose } from '../doctor/diagnose.ts'
import { catchUpQuickly } from '../ingest/catch-up.ts'
import { findNote } from '../model/notes.ts'
import { notPeers } from '../query/lookup.ts'
import { toActor } from '../query/overview/actors.ts'
import { bind } from '../query/sessions.ts'
import { listProjects } from '../query/status.ts'
import { type Asker, chatOf } from './asker.ts'
import { countStops, setCleared } from './attention.ts'
import { briefFor } from './brief.ts'
import { claimForPerson, restoreClaim } from './claims.ts'
import { aboutSession, entriesOf } from './conversation.ts'
import { historyOf, previewUndo, undoChange } from './history.ts'
import { pinNote, toPageNote } from './notes.ts'
import { searchForPerson } from './search.ts'

const CATCH_UP_MS = 100
const MAX_SESSIONS = 1000

const name = z.string().min(1).max(200)
const path = z.string().trim().min(1).max(4096)
const text = z.string().max(100_000)
const row = z.int().nonnegative()

function endpoint(isAction: boolean) {
  return <Shape extends z.ZodRawShape, Value>(
    shape: Shape,
    run: (asker: Asker, args: z.output<z.ZodObject<Shape>>) => Value,
  ) => {
    const input = z.strictObject(shape)
    return { isAction, run: (asker: Asker, args: z.input<typeof input>) => run(asker, input.parse(args)) }
  }
}
const [read, action] = [endpoint(false), endpoint(true)]

export const ENDPOINTS = {
  projects: read({}, ({ sync }) => listProjects(sync)),
  sessions: read({}, ({ sync, person }) =>
    sync.bus.sessions
      .list({ projects: person.projects, rootsOnly: true, except: notPeers(person), limit: MAX_SESSIONS })
      .map((session) => toActor(sync, person, session)),
  ),
  session: read({ session: name }, (asker, { session }) => aboutSession(asker, session)),
  conversation: read({ session: name, around: row.optional(), limit: z.int().min(1).max(500) }, entriesOf),
  brief: read({ session: name }, (asker, { session }) => briefFor(asker, session)),
  history: read(
    { path: path.optional(), session: name.optional(), at: row.optional(), limit: z.int().min(1).max(500) },
    historyOf,
  ),
  undoPreview: read({ id: name }, (asker, { id }) => previewUndo(asker, id)),
  search: read(
    {
      query: text,
      participants: z.array(name).max(100).optional(),
      kinds: z.array(z.enum(KINDS)).max(100).optional(),
      session: name.optional(),
      sinceMinutes: z.number().positive().optional(),
      keyOnly: z.boolean().optional(),
      deep: z.boolean().optional(),
      all: z.boolean().optional(),
      limit: z.int().min(1).max(1000),
    },
    (asker, { sinceMinutes, ...request }) =>
      searchForPerson(asker, { ...request, sinceTs: sinceMinutes && asker.sync.now() - sinceMinutes * 60_000 }),
  ),
  stops: read({}, countStops),
  health: read({}, async ({ sync, checks }) => {
    const { problems } = await catchUpQuickly(sync, { deadline: Date.now() + CATCH_UP_MS })
    return [...diagnose(sync, { problems, integrity: false }), ...checks()]
  }),

  note: action({ text, to: name.optional(), replyTo: name.optional(), pin: z.boolean().optional() }, (asker, request) =>
    toPageNote(asker, findNote(asker.person, note(asker.sync, asker.person.caller, request).id)),
  ),
  pin: action({ id: name }, (asker, { id }) => pinNote(asker, id)),
  resolve: action({ id: name }, ({ sync, person }, { id }) => resolveNote(sync, person.caller, id)),
  claim: action(
    {
      paths: z.array(path).max(100).optional(),
      command: path.optional(),
      text: text.optional(),
      minutes: z.number().optional(),
      force: z.boolean().optional(),
    },
    claimForPerson,
  ),
  release: action({ id: row }, ({ sync }, { id }) => releaseClaim(sync, id)),
  restore: action({ id: row }, (asker, { id }) => restoreClaim(asker, id)),
  undo: action({ id: name }, (asker, { id }) => undoChange(asker, id)),
  dismiss: action({ session: name }, ({ sync, person }, { session }) => dismiss(sync, person.caller, session)),
  clear: action({ ids: z.array(name).max(1000), isCleared: z.boolean() }, ({ sync }, { ids, isCleared }) =>
    setCleared(sync, ids, isCleared),
  ),
  bind: action({ session: name.optional() }, (asker, { session }) => bind(asker.sync, chatOf(asker), session)),
  mode: action({ mode: z.enum(MODES).optional(), participants: z.array(name).max(100).optional() }, (asker, request) =>
    syncMode(asker.sync, chatOf(asker), request),
  ),
}

export type EndpointName = keyof typeof ENDPOINTS
export type Args<Name extends EndpointName> = Parameters<(typeof ENDPOINTS)[Name]['run']>[1]
export type Result<Name extends EndpointName> = Awaited<ReturnType<(typeof ENDPOINTS)[Name]['run']>>
