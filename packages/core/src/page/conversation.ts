// One session: what can be done with it, and what it said and did.
import { hears, type Session, shares } from '@agent-sync/bus'
import { displayPath, type Envelope, type EnvelopeOf, printable } from '@agent-sync/contract'
import { activityOfFamily } from '../model/activity.ts'
import { USER } from '../model/caller.ts'
import { TAKEOVERS } from '../model/peers.ts'
import { conversation } from '../query/conversation.ts'
import { hitId } from '../query/hits.ts'
import { boundSession, findSession } from '../query/lookup.ts'
import { toActor } from '../query/overview/actors.ts'
import { type Item, textOf, toItem } from '../query/overview/items.ts'
import type { Asker } from './asker.ts'

type Offer = 'note' | 'take-over' | 'bind' | 'unbind' | 'dismiss'

/** An item with its whole text, as written. */
export interface Entry extends Item {
  /** The start and the end of what a command printed. */
  output?: string
  /** Where a command ran, if not in the session's folder. */
  cwd?: string
  patches?: { path: string; added: number; removed: number; patch?: string }[]
  plan?: EnvelopeOf<'plan'>['items']
  /** What the agent had asked, for a prompt that answers it. */
  question?: string
}

export function aboutSession(asker: Asker, name: string) {
  const { sync, person } = asker
  const root = sync.bus.sessions.rootOf(findSession(sync, person, name))
  const state = activityOfFamily(sync, root)
  const offers = offersFor(asker, root, state.lastSignAt !== undefined)
  // The person has named this session, so it has its title whatever its project.
  const actor = toActor(sync, { ...person, projects: [root.project ?? 0] }, root)
  return { ...actor, ...state, cwd: root.cwd, branch: root.branch, offers }
}

/** Only what would work. */
function offersFor({ sync, chat }: Asker, root: Session, isSilent: boolean): Offer[] {
  if (root.participant === USER) return []
  const own = chat?.family[0]
  const isPeer = chat !== undefined && own?.id !== root.id
  const takenAt = own && sync.bus.sessions.state(own, TAKEOVERS)?.[root.id]
  const isBound = chat !== undefined && boundSession(sync, chat)?.id === root.id
  const works: Record<Offer, boolean> = {
    note: true,
    'take-over': isPeer && hears(chat.mode) && shares(chat.mode) && !wasTakenOver(takenAt),
    bind: isPeer && hears(chat.mode) && !isBound,
    unbind: isBound,
    dismiss: isSilent,
  }
  return (Object.keys(works) as Offer[]).filter((offer) => works[offer])

  /** A session that has been asked for more since can be taken over again. */
  function wasTakenOver(at: number | undefined): boolean {
    return at !== undefined && at >= (sync.bus.allEvents.requestAt(root.id, Infinity)?.ts ?? 0)
  }
}

/** The latest entries, or those round one. That one may be a sub-agent's, and so then are the others. */
export function entriesOf(
  { sync, person }: Asker,
  request: { session: string; around?: number | undefined; limit: number },
) {
  const around = request.around === undefined ? undefined : hitId(request.around)
  const { events, hasEarlier, hasLater } = conversation(sync, person.caller, { ...request, around })
  const session = events[0] && sync.bus.sessions.find(events[0])!
  const entries = events.map(({ id, envelope }): Entry => {
    const { cwd: folder, id: row } = session!
    const event = { id: Number.parseInt(id, 36), seq: 0, session: row, elsewhere: null, envelope: envelope! }
    const text = printable(textOf(event.envelope, folder, '\n'))
    return { ...toItem(sync, event, folder), text, ...bulkOf(event.envelope, folder) }
  })
  return { entries, hasEarlier, hasLater, isSubagent: session !== undefined && session.parent !== null }
}

function bulkOf(envelope: Envelope, folder: string): Partial<Entry> {
  switch (envelope.kind) {
    case 'command': {
      const cwd = displayPath(folder, envelope.cwd)
      return { ...(envelope.output && { output: printable(envelope.output) }), ...(cwd !== '.' && { cwd }) }
    }
    case 'edit':
    case 'change': {
      const patches = envelope.kind === 'edit' ? (envelope.patches ?? []) : [envelope]
      return {
        patches: patches.map(({ path, added, removed, patch }) => ({
          path: displayPath(folder, path),
          added,
          removed,
          ...(patch && { patch: printable(patch) }),
        })),
      }
    }
    case 'plan':
      return { plan: envelope.items }
    case 'prompt':
      return envelope.question ? { question: printable(envelope.question) } : {}
    default:
      return {}
  }
}
