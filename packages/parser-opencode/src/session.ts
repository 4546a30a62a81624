// A session's header, which is read again before each read of its changed messages.
import { asArray, asNumber, asString, type JsonObject } from '@agent-sync/contract'
import { asCount, emitTitle, type Entry, hashText, notePlace, type Sink } from '@agent-sync/contract/parser'
import { readReverts } from './reverts.ts'
import type { State } from './state.ts'

const PLACEHOLDER_TITLE = /^(?:New|Child) session - \d{4}-[\d-]+T[\d:.]+Z$/
const FORK_TITLE = / \(fork #\d+\)$/

export function readHeader(header: JsonObject, state: State, sink: Sink): void {
  const [id, cwd, parentSessionId, forkedFrom, title = ''] = [
    header.id,
    header.directory,
    header.parentID,
    header.forkedFrom,
    header.title,
  ].map(asString)
  const ts = asNumber(header.created)
  if (!id || ts === undefined) return sink.damaged()
  const entry = { id, ts, state, sink }
  state.sessionId = id
  if (cwd && !state.place) notePlace(entry, cwd)
  if (parentSessionId) state.delegated = true
  // The origin may have been deleted.
  if (forkedFrom || FORK_TITLE.test(title)) state.ownSince = ts
  sink.emit({
    key: 'session',
    kind: 'session',
    ts,
    cwd,
    late: true,
    parentSessionId: parentSessionId || undefined,
    forkedFrom: forkedFrom || undefined,
  })

  const updated = { ...entry, ts: asNumber(header.updated) ?? ts }
  const children = asArray(header.children)
  for (const childSessionId of children.slice(Math.min(state.children, children.length - 1)).map(asString))
    if (childSessionId)
      sink.emit({ key: `child:${childSessionId}`, kind: 'session', ts, cwd, late: true, childSessionId })
  state.children = children.length

  // The first title is made from the first prompt, so it is as private as that.
  const firstAt = asNumber(header.firstAt)
  if (firstAt !== undefined) readTitle(state.title ? updated : { ...entry, ts: firstAt }, title)

  const [inputTokens = 0, outputTokens = 0] = asArray(header.tokens).map(asCount)
  if (inputTokens + outputTokens > 0)
    sink.emit({ key: 'usage', kind: 'usage', ts: updated.ts, late: true, inputTokens, outputTokens })
  readReverts(header, updated)
}

function readTitle(entry: Entry<State>, title: string): void {
  const { state, sink } = entry
  if (!title || PLACEHOLDER_TITLE.test(title) || state.title === hashText(title)) return
  const late = { ...sink, emit: (draft) => sink.emit({ ...draft, late: true }) } satisfies Sink
  emitTitle({ ...entry, sink: late }, title, { renamed: state.title !== undefined })
  state.title = hashText(title)
}
