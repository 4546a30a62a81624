import { type Entry, hears, shares } from '@agent-sync/bus'
import { codeOf, type Draft, type Envelope, type EnvelopeOf } from '@agent-sync/contract'
import { HOOK_SOURCE } from '@agent-sync/contract/internal'
import type { Conflict } from '@agent-sync/ledger'
import { toEntries } from '../ingest/entries.ts'
import { sealAs } from '../ingest/record.ts'
import { sessionOf, viewerOf } from '../ingest/register.ts'
import { settleScripts } from '../ingest/scripts.ts'
import type { Caller } from '../model/caller.ts'
import { assertWritable, type Sync } from '../model/sync.ts'
import { readViewer, type Viewer } from '../model/viewer.ts'
import { type Finding, findingsFor } from './findings.ts'
import { withGit } from './git.ts'

export interface GateOptions {
  /** Unix milliseconds. It bounds the waits for the lock and for git. */
  deadline?: number
  /** By default a transcript will tell of the call, and replace this record of it. */
  sourceId?: string
  /** False for a call whose key the transcript will not share: it is judged, and its start is not recorded. */
  record?: boolean
  /** Asked once before a stop or a warning. When the host no longer waits, the call passes and uses up neither. */
  isAwaited?: () => boolean
}

/** Writes, runs and discards are each stopped once, separately. */
const CALL_TYPES: Record<Conflict['rule'], string> = {
  edited: 'write',
  editing: 'write',
  running: 'run',
  repeated: 'run',
  discarded: 'discard',
  claimed: 'claim',
  staged: 'stage',
  switched: 'switch',
  'in-use': 'input',
}

/** A stop is given even if it cannot be recorded, so it waits only this long for the lock. */
const STOP_LOCK_WAIT_MS = 100

/**
 * Judges a call that is about to run, and records it as started or as denied. Both happen in one transaction, so of
 * two agents that reach for a file at once, one passes. Gives the conflicts to tell the session of.
 */
export function judgeCall(sync: Sync, caller: Caller, call: Draft, options: GateOptions): Finding[] {
  const { deadline = Infinity, sourceId = HOOK_SOURCE, record = true, isAwaited = () => true } = options
  const { bus, settings } = sync
  assertWritable(sync)
  const intent = inRecordedFolder(sync, sealAs(sync, caller, call, sourceId))
  const [entry] = toEntries(sync, [intent]) as [Entry]
  const disk = withGit(sync.disk, deadline)
  const isGated = settings.watch && settings.gate !== 'off' && (intent.kind === 'edit' || intent.kind === 'command')
  const isStopping = settings.gate === 'stop'

  function judge(viewer: Viewer): Finding[] {
    if (!isGated || !hears(viewer.mode)) return []
    return findingsFor(sync, viewer, intent, { disk }).filter((finding) => {
      if (finding.rule === 'claimed' && isStopping) return true
      return !sync.settingsFault && !wasTold(sync, viewer, finding)
    })
  }

  // The rules may ask git and the process table. This first pass does that, so that the lock is not held meanwhile.
  const head = bus.meta.head()
  const reader = readViewer(sync, caller)
  const foreseen = judge(reader).filter(
    // Of a session that is not stored yet, it is not known which others of its program are its family or predecessors.
    ({ rule, evidence }) => reader.session || rule === 'claimed' || evidence.participant !== caller.participant,
  )

  function judgeAndRecord(): Finding[] {
    const viewer = viewerOf(sync, caller)
    const session = viewer.session ?? sessionOf(sync, caller)
    // A stop needs no second pass, and nor does a call that nothing has overtaken.
    const isSettled = reader.session !== undefined && ((isStopping && foreseen.length > 0) || bus.meta.head() === head)
    const found = isSettled ? foreseen : judge(viewer)
    const findings = found.length > 0 && isAwaited() ? found : []
    const isStopped = findings.length > 0 && isStopping
    if (record) recordOutcome(sync, entry, isStopped)

    const isShared = shares(viewer.mode) && !session.dropped && !entry.excluded
    const stop = { session: session.id, ts: sync.now(), call: isStopped ? intent.id : null }
    for (const { rule, event, subject } of findings)
      bus.stops.add({ ...stop, evidence: event.id, rule, subject: isShared ? subject : null })
    return findings
  }

  try {
    return bus.write(
      judgeAndRecord,
      foreseen.length > 0 ? Math.min(deadline, Date.now() + STOP_LOCK_WAIT_MS) : deadline,
    )
  } catch (error) {
    if (codeOf(error) !== 'store-busy' || foreseen.length === 0) throw error
    return isAwaited() ? foreseen : []
  }
}

/** An older Codex's hook names the session's folder, whatever the call's. Its transcript has the call by then. */
function inRecordedFolder({ bus }: Sync, intent: Envelope): Envelope {
  const known = intent.kind === 'command' ? bus.events.find(intent)?.envelope : undefined
  return known?.cwd && known.sourceId !== intent.sourceId ? { ...intent, cwd: known.cwd } : intent
}

function recordOutcome(sync: Sync, entry: Entry, isStopped: boolean): void {
  const { bus } = sync
  const call = entry.envelope as EnvelopeOf<'edit' | 'command'>
  const known = bus.events.find(call)
  // A call that was stopped may run after all, under the same id.
  if (known && !isStopped && (known.envelope as typeof call).status === 'denied') bus.amend(known, call)
  bus.append([isStopped ? { ...entry, envelope: { ...call, status: 'denied', endedAt: sync.now() } } : entry])
  if (!isStopped) settleScripts(sync, [call])
}

function wasTold({ bus }: Sync, { session }: Viewer, { rule, event }: Finding): boolean {
  const told = session ? bus.stops.rulesTold(session.id, event.id) : []
  return told.some((earlier) => CALL_TYPES[earlier as Conflict['rule']] === CALL_TYPES[rule])
}
