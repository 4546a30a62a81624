// A program that polls a long command fires no hook until it ends. One that runs hooks in the background passes on
// what they say at its next poll, but when is not known. So the note is only announced, and the model fetches it.
import { frame } from '@agent-sync/contract'
import { poll } from '../ingest/poll.ts'
import type { Caller } from '../model/caller.ts'
import { LISTENER } from '../model/notes.ts'
import type { Sync } from '../model/sync.ts'
import { readViewer } from '../model/viewer.ts'
import { announceNotes } from '../news/notes.ts'
import { openCommandOf } from '../query/receipts.ts'

const ANNOUNCEMENT = 'A note has arrived for this session. Call agent_watch to read it. Your command keeps running.'
/** A session that is still taking steps gets the note itself within this time. */
const STEP_MS = 1000

/** Resolves with what to tell the model, or with nothing once no command is open or a newer listener has taken over. */
export async function listenForNotes(sync: Sync, caller: Caller, timeoutMs: number): Promise<string | undefined> {
  const { sessions } = sync.bus
  const { session } = readViewer(sync, caller)
  if (!session || session.parent !== null || !sync.settings.watch || !openCommandOf(sync, session)) return undefined
  const { pid } = process
  sessions.setState(session, LISTENER, { pid })

  const check = (): { text?: string } | undefined => {
    if (sessions.state(session, LISTENER)?.pid !== pid || !openCommandOf(sync, session)) return {}
    const notes = announceNotes(sync, readViewer(sync, caller), { sentBefore: sync.now() - STEP_MS })
    return notes.length > 0 ? { text: frame(ANNOUNCEMENT) } : undefined
  }
  return (await poll(sync, check, { timeoutMs }))?.text
}
