import { displayPath, printable } from '@agent-sync/contract'
import { catchUpSoon } from '../ingest/catch-up.ts'
import { USER } from '../model/caller.ts'
import { isAtHome } from '../model/viewer.ts'
import { filesOf } from '../query/changes.ts'
import { markerOf } from '../query/excerpt.ts'
import type { Hit } from '../query/hits.ts'
import type { Actor } from '../query/overview/actors.ts'
import { search, type SearchRequest } from '../query/search.ts'
import type { Asker } from './asker.ts'

export interface PageHit extends Pick<Hit, 'ts' | 'kind'> {
  /** The row of its event, to read the conversation around it. */
  event?: number
  actor: Actor
  /** Its session's folder, if that is in another project. */
  project?: string
  /** As written, with its line breaks. */
  text: string
  /** Where the match lies in `text`. */
  mark: { start: number; end: number }
  /** The file that it changed. */
  path?: string
}

const HIT_CHARS = 1200
const LINE_CHARS = 120

export async function searchForPerson({ sync, person }: Asker, request: SearchRequest & { query: string }) {
  const { behind } = await catchUpSoon(sync)
  const { hits, more } = await search(sync, person.caller, { ...request, textChars: HIT_CHARS })
  const markIn = markerOf(request.query, LINE_CHARS)
  const shown = hits.map(({ id, ts, kind, text: line, excerpt, envelope, ...actor }): PageHit => {
    const text = printable(excerpt ?? line)
    const session = sync.bus.sessions.find(actor)
    const [path] = envelope ? filesOf(envelope) : []
    const event = /^[\da-z]+$/.test(id) && actor.participant !== USER ? Number.parseInt(id, 36) : undefined
    return {
      ts,
      kind,
      actor,
      text,
      mark: markIn(text),
      ...(event && { event }),
      ...(request.all && session && !isAtHome(session, person.projects) && { project: session.cwd }),
      ...(path && { path: displayPath(person.caller.cwd, path) }),
    }
  })
  return { hits: shown, more, isBehind: behind !== undefined }
}
