// What a code-mode script does is only partly recorded. A command that it starts may leave no record until it ends,
// and a patch that fails in it leaves none at all.
import type { Entry, StoredEvent } from '@agent-sync/bus'
import { type Envelope, type EnvelopeOf, lastTime } from '@agent-sync/contract'
import { HOOK_SOURCE } from '@agent-sync/contract/internal'
import { footprintOf } from '@agent-sync/ledger'
import { MARKED_MS, runMark, STAND_IN_MARK } from '../model/marks.ts'
import type { Sync } from '../model/sync.ts'
import { toEntries } from './entries.ts'

type Script = EnvelopeOf<'tool'>

/** The `sourceId` of a stand-in: a command that is known only from the text of an open script. */
const SCRIPT_SOURCE = 'script'
const MAX_CALLS = 200

/** Call once these envelopes are stored. Adds what their scripts imply, and withdraws the stand-ins that they replace. */
export function settleScripts(sync: Sync, stored: readonly Envelope[]): void {
  const { bus } = sync
  const sinceTs = sync.now() - MARKED_MS
  const calls = stored.filter((call) => (call.kind === 'tool' || call.kind === 'command') && lastTime(call) > sinceTs)
  if (calls.length === 0) return
  const implied = calls
    .filter(
      (call) => call.kind === 'tool' && (call.status === 'failed' || (call.status === 'running' && call.commands)),
    )
    .flatMap((call) => bus.events.find(call) ?? [])
    .flatMap((script) => [...standInsOf(script.envelope as Script), ...failedEditsOf(sync, script)])
  bus.append(toEntries(sync, implied).map(withStandInMark))

  for (const standIn of bus.events.marked({ marks: [STAND_IN_MARK] }, { sinceTs })) {
    const replacement = replacementOf(sync, standIn)
    if (replacement) bus.withdraw(standIn.id, replacement.id)
  }
}

function standInsOf({ id, participant, sessionId, ts, status, commands = [] }: Script): Envelope[] {
  if (status !== 'running') return []
  const shared = { kind: 'command', participant, sessionId, sourceId: SCRIPT_SOURCE, ts, status, script: id } as const
  return commands.map((command, index) => ({ ...shared, ...command, id: `${id}#${index}`, background: true }))
}

function withStandInMark(entry: Entry): Entry {
  const { envelope, marks = [] } = entry
  return envelope.sourceId === SCRIPT_SOURCE ? { ...entry, marks: [...marks, STAND_IN_MARK] } : entry
}

/** The command's own record, or else its script once that has ended. */
function replacementOf({ bus, disk }: Sync, { envelope, session }: StoredEvent): StoredEvent | undefined {
  const marks = footprintOf(envelope, disk).runs.map(runMark)
  const same = bus.events.marked({ marks }, { sessions: [session], kinds: ['command'], sinceTs: envelope.ts })
  const script = bus.events.find({ ...envelope, id: (envelope as EnvelopeOf<'command'>).script! })
  const hasEnded = (script?.envelope as Script | undefined)?.status !== 'running'
  return same.find((event) => event.envelope.sourceId !== SCRIPT_SOURCE) ?? (hasEnded ? script : undefined)
}

/** The edits that a hook saw start within a failed script, and nobody saw end. */
function failedEditsOf({ bus }: Sync, { envelope: script, session }: StoredEvent): Envelope[] {
  if (script.kind !== 'tool' || !script.script || script.status !== 'failed') return []
  const endedAt = lastTime(script)
  return bus.events
    .search({ sessions: [session], kinds: ['edit'], sinceTs: script.ts, beforeTs: endedAt + 1, limit: MAX_CALLS })
    .flatMap(({ envelope: edit }) =>
      edit.status === 'running' && edit.sourceId === HOOK_SOURCE ? { ...edit, status: 'failed', endedAt } : [],
    )
}
