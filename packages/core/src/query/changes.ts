// Who changed what: the changes that looks have found, and the patches that transcripts give.
import type { EventQuery, StoredEvent } from '@agent-sync/bus'
import { displayPath, type EnvelopeOf, lastTime, pathKey, redact, resolvePath } from '@agent-sync/contract'
import { createFileFilter } from '@agent-sync/ledger'
import { diffOf, explain, type Reason, whyNotUndoable } from '@agent-sync/workspace'
import { USER } from '../model/caller.ts'
import {
  callOf,
  type ChangeEvent,
  changeId,
  changeIn,
  hunksOf,
  isAuthorless,
  isChange,
  keptVersions,
  originsOf,
} from '../model/changes.ts'
import { familyIds } from '../model/family.ts'
import { expandHome } from '../model/settings.ts'
import type { Sync } from '../model/sync.ts'
import { isAtHome, othersFilter, type Viewer } from '../model/viewer.ts'
import { findSession } from './lookup.ts'
import { searchByPath } from './path-search.ts'

export interface ChangesRequest {
  /** Files, folders or globs, absolute or relative to the caller's. */
  paths?: readonly string[] | undefined
  session?: string | undefined
  participants?: readonly string[] | undefined
  sinceTs?: number | undefined
  /** Every project. */
  all?: boolean | undefined
  /** Give each change's patch. */
  patch?: boolean | undefined
  limit?: number | undefined
}

/** Why a change cannot be undone, for a reader that has its own words. */
export type Obstacle = Reason | 'unseen' | 'uncertain'

export interface ChangeRow {
  id: string
  path: string
  ts: number
  /** Null, like `sessionId`, for a change with no author. */
  participant: string | null
  sessionId: string | null
  /** False if it only happened during that session's call. */
  certain: boolean
  undoable: boolean
  /** A clause that can follow "because". */
  whyNotUndoable?: string
  obstacle?: Obstacle
  kind: 'added' | 'modified' | 'deleted'
  /** Both are 0 where the lines are unknown. */
  added: number
  removed: number
  /** Unified and redacted. A chat gets none of an uncertain change. */
  patch?: string
  /** The command that made it. */
  command?: string
  /** What the session had been asked, and what it said next to the change. */
  request?: string
  remark?: string
}

/** One file of an event. */
export interface FileEvent {
  event: StoredEvent
  index: number
  path: string
}

export const DEFAULT_CHANGES = 50
export const UNSEEN = 'no look saw it, so no version was kept'

const MAX_LATER_ANSWERS = 20

/** Newest first. */
export function findChanges(sync: Sync, viewer: Viewer, request: ChangesRequest): { rows: ChangeRow[]; more: boolean } {
  const { bus, disk } = sync
  const { paths = [], sinceTs, all, limit = DEFAULT_CHANGES } = request
  const target = request.session === undefined ? undefined : findSession(sync, viewer, request.session, { all })
  const given = paths.map((path) => resolvePath(viewer.caller.cwd, expandHome(path, sync.machine.home)))
  const wanted = given.map((path) => disk.realPath(path))
  const named = wanted.flatMap((path) => bus.projects.find(disk.projectOf(path).key)?.id ?? [])
  const projects = all || target ? undefined : [...viewer.projects, ...named]
  const isWanted = wanted.length > 0 ? createFileFilter(wanted, disk) : () => true

  // A call's edit and its change are both among the events, and only one of them is shown.
  const query: EventQuery = {
    kinds: ['change', 'edit'],
    projects,
    sessions: target && familyIds(sync, target),
    participants: request.participants ?? othersFilter(viewer).participants?.concat(viewer.caller.participant),
    sinceTs,
    limit: 2 * limit + 2,
    accept: (envelope) => filesOf(envelope).some(isWanted),
  }
  const events =
    wanted.length > 0 ? searchByPath(sync, query, [...new Set([...given, ...wanted])]) : bus.events.search(query)
  const files = distinctFiles(sync, events).filter(({ path }) => isWanted(path))
  files.sort((a, b) => timeOf(b) - timeOf(a) || b.event.seq - a.event.seq)
  const rows = files.slice(0, limit).map((file) => ({
    ...factsOf(sync, viewer, file, request.patch),
    ...reasonsFor(sync, file, projects),
  }))
  return { rows, more: files.length > limit }
}

/** The files of these events, less those of an edit that a look has seen too. */
export function distinctFiles({ disk }: Sync, events: readonly StoredEvent[]): FileEvent[] {
  const keyOf = (call: string | undefined, path: string) => `${call} ${pathKey(disk.realPath(path))}`
  const certain = events.filter(isChange).filter(({ envelope }) => envelope.certain)
  const seen = new Set(certain.map(({ envelope }) => keyOf(envelope.call, envelope.path)))
  return events.flatMap((event) =>
    filesOf(event.envelope)
      .map((path, index) => ({ event, index, path }))
      .filter(({ path }) => isChange(event) || !seen.has(keyOf(event.envelope.id, path))),
  )
}

export function filesOf(envelope: StoredEvent['envelope']): string[] {
  if (envelope.kind === 'change') return [envelope.path]
  return envelope.kind === 'edit' && (envelope.status === 'done' || envelope.partial) ? envelope.paths : []
}

const timeOf = ({ event }: FileEvent) => lastTime(event.envelope)

function factsOf(sync: Sync, viewer: Viewer, file: FileEvent, withPatch = false): ChangeRow {
  const { event, index, path } = file
  const { participant, sessionId } = event.envelope
  const author = isAuthorless(event.envelope) ? { participant: null, sessionId: null } : { participant, sessionId }
  const { hunks, ...facts } = isChange(event)
    ? seenOnDisk(sync, event, withPatch && maySeeLines(sync, viewer, event))
    : toldByTranscript(event.envelope as EnvelopeOf<'edit'>, path)
  const row = { id: changeId(event, index), path, ts: timeOf(file), ...author, ...facts }
  return withPatch && hunks ? { ...row, patch: withHeader(row, event.envelope.cwd, hunks) } : row
}

function maySeeLines(sync: Sync, { caller }: Viewer, event: ChangeEvent): boolean {
  return originsOf(sync, event)?.every(({ envelope }) => envelope.certain || caller.participant === USER) ?? false
}

function seenOnDisk(sync: Sync, { envelope }: ChangeEvent, withHunks: boolean) {
  const store = keptVersions(sync)
  const change = changeIn(envelope)
  const reason = whyNotUndoable(change, store)
  const whole = withHunks && store ? diffOf(change, store)?.patch : undefined
  const told = envelope.certain && !envelope.patch ? callOf(sync, envelope) : undefined
  const { added, removed, patch } =
    (told?.envelope.kind === 'edit' && patchOf(told.envelope, envelope.path)) || envelope
  return {
    certain: envelope.certain,
    undoable: !reason,
    ...(reason && { whyNotUndoable: explain(reason), obstacle: reason }),
    kind: change.kind,
    added,
    removed,
    hunks: whole ? redact(hunksOf(whole)) : patch,
  }
}

function toldByTranscript(edit: EnvelopeOf<'edit'>, path: string) {
  const { added = 0, removed = 0, patch } = patchOf(edit, path) ?? {}
  const kind: ChangeRow['kind'] = edit.removed?.includes(path) ? 'deleted' : 'modified'
  const obstacle: Obstacle = 'unseen'
  return { certain: true, undoable: false, whyNotUndoable: UNSEEN, obstacle, kind, added, removed, hunks: patch }
}

function patchOf({ patches }: EnvelopeOf<'edit'>, file: string) {
  return patches?.find(({ path }) => pathKey(path) === pathKey(file))
}

function withHeader({ path, kind }: ChangeRow, root: string, hunks: string): string {
  const name = displayPath(root, path).replaceAll('\\', '/')
  const [from, to] = [kind === 'added' ? '/dev/null' : `a/${name}`, kind === 'deleted' ? '/dev/null' : `b/${name}`]
  return `--- ${from}\n+++ ${to}\n${hunks.endsWith('\n') ? hunks : `${hunks}\n`}`
}

/** Of a visitor, only its work here may be shown. */
function reasonsFor(sync: Sync, { event }: FileEvent, projects: number[] | undefined): Partial<ChangeRow> {
  const { bus } = sync
  const { envelope, session } = event
  if (envelope.participant === USER) return {}
  const call = envelope.kind === 'change' ? callOf(sync, envelope) : event
  const [shown] = call ? bus.events.byIds([call.id]) : []
  const command = shown?.envelope.kind === 'command' ? shown.envelope.command : undefined
  if (!isAtHome(bus.sessions.get(session), projects)) return { ...(command && { command }) }

  const ts = Math.min(envelope.ts, call?.envelope.ts ?? Infinity)
  const request = bus.events.requestAt(session, ts)
  const answers = { sessions: [session], kinds: ['answer' as const], sinceTs: request?.ts }
  const firstAfter = () => {
    const beforeTs = bus.allEvents.promptAfter(session, ts)?.ts
    return bus.events.search({ ...answers, sinceTs: ts, beforeTs, limit: MAX_LATER_ANSWERS }).at(-1)
  }
  const remark = (bus.events.search({ ...answers, beforeTs: ts + 1, limit: 1 })[0] ?? firstAfter())?.envelope.text
  return { ...(command && { command }), ...(request && { request: request.text }), ...(remark && { remark }) }
}
