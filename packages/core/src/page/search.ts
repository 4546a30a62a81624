import { displayPath, type Envelope, printable } from '@agent-sync/contract'
import { catchUpSoon } from '../ingest/catch-up.ts'
import { USER } from '../model/caller.ts'
import { isAtHome } from '../model/viewer.ts'
import { filesOf } from '../query/changes.ts'
import { excerptOf, markerOf } from '../query/excerpt.ts'
import type { Hit } from '../query/hits.ts'
import type { Actor } from '../query/overview/actors.ts'
import { type Item, textOf, toItem } from '../query/overview/items.ts'
import { search, type SearchRequest } from '../query/search.ts'
import type { Asker } from './asker.ts'

export interface PageHit extends Pick<Hit, 'ts' | 'kind'> {
  /** The row of its event, to read the conversation around it. */
  event?: number
  actor: Actor
  /** For its outcome. */
  item?: Item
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
    const session = sync.bus.sessions.find(actor)
    const [path] = envelope ? filesOf(envelope) : []
    const event = /^[\da-z]+$/.test(id) && actor.participant !== USER ? Number.parseInt(id, 36) : undefined
    // A deep hit lies in what is not stored.
    const [stored] = event && !request.deep ? sync.bus.events.byIds([event]) : []
    const whole = printable(stored ? wordsOf(stored.envelope, person.caller.cwd) : (excerpt ?? line))
    const text = excerptOf(whole, (written) => markIn(written).start, HIT_CHARS)
    return {
      ts,
      kind,
      actor,
      text,
      mark: markIn(text),
      ...(event && { event }),
      ...(stored && { item: toItem(sync, stored, person.caller.cwd) }),
      ...(request.all && session && !isAtHome(session, person.projects) && { project: session.cwd }),
      ...(path && { path: displayPath(person.caller.cwd, path) }),
    }
  })
  return { hits: shown, more, isBehind: behind !== undefined }
}

/** With none of ours, which would be in one language. */
function wordsOf(envelope: Envelope, folder: string): string {
  const more = envelope.kind === 'command' ? envelope.output : envelope.kind === 'claim' ? envelope.text : undefined
  return [textOf(envelope, folder, '\n'), more].filter(Boolean).join('\n')
}
