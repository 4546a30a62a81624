import * as z from 'zod'
import type { Sync } from '../model/sync.ts'
import { type Overview, overview } from '../query/overview/overview.ts'
import type { Asker } from './asker.ts'
import { attention, type Concern } from './attention.ts'
import { notesOf, type PageNote } from './notes.ts'
import type { Fault } from './page.ts'

/** What the person has chosen to see of the timeline. */
export const View = z.object({
  rangeMs: z.number().positive().optional(),
  filter: z.object({ participant: z.string().max(200).optional(), text: z.string().max(2000).optional() }).optional(),
  limit: z.int().min(1).max(1000).optional(),
})
export type View = z.output<typeof View>

export interface Snapshot extends Omit<Overview, 'revision' | 'chat' | 'stops'> {
  /** Changes with each stored event, so that what else is on the screen can be read again. */
  head: string
  /** Absent unless the page lies beside a chat. */
  chat?: Overview['chat'] & { sessionId: string }
  /** The most pressing first. */
  attention: Concern[]
  notes: PageNote[]
  programs: { participant: string; label: string; isRead: boolean }[]
  /** Why nothing can be stored or done just now. */
  trouble?: Fault
}

export function snapshot(asker: Asker, view: View, trouble: Fault | undefined): Snapshot {
  const { sync, person, chat } = asker
  const { revision: _revision, chat: about, stops, ...rest } = overview(sync, (chat ?? person).caller, view)!
  const notes = notesOf(asker)
  return {
    ...rest,
    head: `${sync.bus.meta.head()} ${sync.bus.meta.visibility()}`,
    ...(chat && { chat: { ...about, sessionId: chat.caller.sessionId! } }),
    attention: attention(asker, { stops, live: rest.live, notes }),
    notes,
    programs: programsOf(sync),
    ...(trouble && { trouble }),
  }
}

function programsOf({ livePrograms, adapters, settings }: Sync): Snapshot['programs'] {
  return [
    ...livePrograms.map(({ participant, label }) => ({ participant, label, isRead: true })),
    ...adapters.map(({ participant, label }) => ({
      participant,
      label,
      isRead: settings.participants.includes(participant),
    })),
  ]
}
