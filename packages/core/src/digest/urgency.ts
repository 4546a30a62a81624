import type { StoredEvent } from '@agent-sync/bus'
import { type Envelope, isSameSession, lastTime, pathKey, type SessionRef } from '@agent-sync/contract'
import type { Viewer } from '../caller.ts'
import { quoted } from '../naming.ts'
import { readMark, writeMark } from '../store/marks.ts'
import type { Sync } from '../sync.ts'
import { changedFiles, claimText, commandText, fileList, LONG_COMMAND_MS, onlyLooks } from './summary.ts'

/** Tells when the viewer's family last read or wrote a file. */
export function createUseClock(sync: Sync, { family }: Viewer): (path: string) => number | undefined {
  const sessions = family.map(({ id }) => id)
  const times = new Map<string, number | undefined>()
  return (path) => {
    if (!times.has(path)) {
      const key = pathKey(sync.disk.realPath(path))
      const uses = [
        sync.bus.events.lastMarkedAt(sessions, [readMark(key), writeMark(key)]),
        sync.bus.events.glancedAt(sessions, readMark(key)),
      ]
      const known = uses.filter((ts) => ts !== undefined)
      times.set(path, known.length > 0 ? Math.max(...known) : undefined)
    }
    return times.get(path)
  }
}

/** The files that this event changed after the family had last used them. */
export function staleFiles(
  sync: Sync,
  { envelope }: StoredEvent,
  usedAt: (path: string) => number | undefined,
): string[] {
  return changedFiles(sync, envelope).filter((path) => (usedAt(path) ?? Infinity) <= lastTime(envelope))
}

/** Urgent for everybody: a note, a claim, a conclusion, a turn that went wrong, the end of a long command. */
export function isUrgent(sync: Sync, { envelope, session }: StoredEvent): boolean {
  const isRoot = () => sync.bus.sessions.get(session).parent === null
  switch (envelope.kind) {
    case 'note':
      return true
    case 'claim':
      return envelope.expiresAt > sync.now()
    case 'answer':
      return envelope.final === true && isRoot()
    case 'turn':
      return (envelope.phase === 'failed' || envelope.phase === 'aborted') && isRoot()
    case 'command':
      return (
        envelope.status === 'done' && lastTime(envelope) - envelope.ts >= LONG_COMMAND_MS && !onlyLooks(sync, envelope)
      )
    default:
      return false
  }
}

/** One peer's urgent news, the most pressing first. Of its conclusions only the last is told. */
export function urgentLines(
  envelopes: readonly Envelope[],
  stale: readonly string[],
  viewer: SessionRef,
  folder: string,
): string[] {
  const of = <K extends Envelope['kind']>(kind: K) =>
    envelopes.filter((envelope): envelope is Extract<Envelope, { kind: K }> => envelope.kind === kind)
  return [
    ...of('note')
      .toReversed()
      .map(({ text, takesOver }) =>
        takesOver && isSameSession(takesOver, viewer)
          ? "has taken over this session's work. Tell the user before you change anything more"
          : `left a note: ${quoted(text, 300)}`,
      ),
    ...(stale.length > 0 ? [`changed ${fileList(stale, folder, 300)} since you last read it`] : []),
    ...of('claim').map((claim) => claimText(claim, folder)),
    ...of('command').map((command) => `finished ${commandText(command, 100)}`),
    ...of('answer')
      .slice(-1)
      .map(({ text }) => `concluded: ${quoted(text, 240)}`),
    ...of('turn')
      .slice(-1)
      .map(({ phase, text }) =>
        phase === 'aborted' ? 'was interrupted' : `failed${text ? `: ${quoted(text, 100)}` : ''}`,
      ),
  ]
}
