// The parts of agent_watch that wait, and that hand over notes.
import * as z from 'zod'
import type { Sync } from '../../model/sync.ts'
import type { Viewer } from '../../model/viewer.ts'
import { markNotes, unreadNotes } from '../../news/notes.ts'
import { renderNotes } from '../../text/notes.ts'
import { wait, type WaitTarget } from '../wait/wait.ts'
import { type CallContext, RECORD_LABEL } from './operation.ts'

/** Older releases of Codex end a call after a minute. */
const MAX_SECONDS = 50
const GO_ON = 'The wait has timed out. To wait on, make the same call again. Or do other work meanwhile.'

/** Models fill in what they do not use with null. */
const target = (description: string) =>
  z.preprocess((value) => value ?? undefined, z.string().optional()).describe(description)

export const WAIT_ARGUMENTS = {
  waitFor: z
    .strictObject({
      command: target("A peer's command to end"),
      session: target("A session's turn to end"),
      reply: target('A reply to this note id'),
      claim: target('A claim on this path to end'),
    })
    .partial()
    .optional()
    .describe('Wait for one of these ("等它跑完")'),
  timeoutSeconds: z.number().positive().optional().describe(`At most ${MAX_SECONDS}`),
}

export function isWait(waitFor: WaitTarget | undefined): waitFor is WaitTarget {
  return Object.values(waitFor ?? {}).some(Boolean)
}

export async function runWait({ sync, caller, signal }: CallContext, waitFor: WaitTarget, seconds = MAX_SECONDS) {
  const timeoutMs = Math.min(seconds, MAX_SECONDS) * 1000
  const data = await wait(sync, caller, waitFor, { timeoutMs, signal, delivers: true })
  return { data, text: [RECORD_LABEL, data.text, ...(data.outcome === 'timeout' ? [GO_ON] : [])].join('\n') }
}

/** The session's unread notes, which count as delivered. */
export function takeNotes(sync: Sync, viewer: Viewer): string | undefined {
  const notes = renderNotes(sync, viewer, unreadNotes(sync, viewer))
  if (notes && !sync.unwritable) markNotes(sync, viewer, notes.ids, 'handed')
  return notes?.text
}
