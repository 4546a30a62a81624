import type { StoredEvent } from '@agent-sync/bus'
import { type Envelope, lastTime, SyncError } from '@agent-sync/contract'
import {
  code,
  formatDuration,
  formatTime,
  isOwnCommand,
  isWindowsPath,
  outputTail,
} from '@agent-sync/contract/internal'
import { footprintOf } from '@agent-sync/ledger'
import { resultOf } from '@agent-sync/ledger/shell'
import { sealAs } from '../../ingest/record.ts'
import { runningState } from '../../model/activity.ts'
import { effectsOf } from '../../model/commands.ts'
import { authorOf } from '../../model/family.ts'
import { MARKED_MS, runMark } from '../../model/marks.ts'
import { nameOf } from '../../model/names.ts'
import { processesOf } from '../../model/processes.ts'
import type { Sync } from '../../model/sync.ts'
import type { Viewer } from '../../model/viewer.ts'
import { ending } from '../../text/evidence.ts'
import { type Progress, gone, NO_LONGER_SHARED, type Watch } from './watch.ts'

type CommandEvent = StoredEvent<'command'>

const MAX_RUNS = 200
const COMMAND_CHARS = 160
const OUTPUT_LINES = 20
/** A hook sees a command end a moment before the transcript has its exit code. */
const JUST_ENDED_MS = 5000

/** The peers' newest run of the command that still goes on, or else the newest that has lately ended. */
export function watchCommand(sync: Sync, first: Viewer, command: string): Watch {
  const isRecent = ({ envelope }: CommandEvent) => sync.now() - lastTime(envelope) < sync.settings.commandWindowMs
  const [chosen] = runsOf(sync, first, command).flatMap(
    (runs) => runs.find((run) => runningState(sync, run) !== 'no') ?? runs.find(isRecent) ?? [],
  )
  if (!chosen) {
    const advice = 'agent_watch and "agent-sync status" show what the others run.'
    throw new SyncError('bad-argument', `No other agent runs ${code(command, COMMAND_CHARS)}, or has just. ${advice}`)
  }

  return (viewer) => {
    // What a script is only known to start gives way to the command's own record.
    const isReplacement = ({ session, envelope }: CommandEvent) =>
      session === chosen.session && envelope.ts >= chosen.envelope.ts
    const [stored] = viewer.events.byIds([chosen.id]) as CommandEvent[]
    const run = stored ?? runsOf(sync, viewer, command).flat().findLast(isReplacement)
    if (run) return progressOf(sync, run)
    if (authorOf(sync, chosen).hidden) return NO_LONGER_SHARED
    return { outcome: 'finished', text: 'The script that was to run it has ended, with no result.', isEarly: true }
  }
}

/** Those that the gate takes for the same, and then those here that hold these words, each newest first. */
function runsOf(sync: Sync, { caller, events, family, projects }: Viewer, command: string): CommandEvent[][] {
  const shell = isWindowsPath(caller.cwd) ? 'powershell' : undefined
  const wanted = sealAs(sync, caller, { kind: 'command', key: 'wait', ts: 0, status: 'running', command, shell })
  const words = (wanted as CommandEvent['envelope']).command!.trim()
  const exceptSessions = family.map(({ id }) => id)
  const filter = { exceptSessions, kinds: ['command'] as const, sinceTs: sync.now() - MARKED_MS }
  const hasRun = ({ envelope }: CommandEvent) => envelope.status !== 'denied' && !isOwnCommand(envelope.command ?? '')
  const accept = (other: Envelope) => other.kind === 'command' && other.command?.includes(words) === true
  const same = events.marked({ marks: footprintOf(wanted, sync.disk).runs.map(runMark) }, filter).reverse()
  const similar = events.search({ ...filter, projects, accept, limit: MAX_RUNS })
  return [same, similar].map((runs) => runs.filter(hasRun))
}

function progressOf(sync: Sync, run: CommandEvent): Progress {
  const { envelope: call } = run
  const peer = authorOf(sync, run)
  const [who, what] = [nameOf(sync, peer), code(call.command ?? '', COMMAND_CHARS)]
  const state = runningState(sync, run)
  const isOpen = call.status === 'running'
  const isDetached = effectsOf(sync, call).runs.some(({ detached }) => detached)

  if (call.status === 'denied') return { outcome: 'finished', text: `${who} was refused ${what}, so it never ran.` }
  if (isOpen && !isDetached && processesOf(sync).isLive(peer) === false) {
    const rest =
      state === 'yes' ? `${what} still runs, and nobody will record its end.` : `How ${what} ended is unknown.`
    return { ...gone(sync, peer, rest), isEarly: true }
  }
  if (state !== 'no') {
    const runs = state === 'yes' ? 'is still running' : 'may still be running'
    return { peer, text: `${who} ${runs} ${what}, started at ${formatTime(call.ts)}.` }
  }
  if (isOpen || isDetached)
    return { outcome: 'finished', text: `${what} of ${who} no longer runs. No outcome was recorded.`, isEarly: isOpen }

  const { output } = call
  const ageMs = sync.now() - lastTime(call)
  const tail = output?.trim() ? `\n  Its output ended:${outputTail(output, OUTPUT_LINES)}` : ''
  return {
    outcome: 'finished',
    text: `${who} finished ${what} ${formatDuration(ageMs)} ago: ${ending(call)}.${tail}`,
    exitCode: resultOf(call).exitCode,
    output,
    isEarly: call.exitCode === undefined && ageMs < JUST_ENDED_MS,
  }
}
