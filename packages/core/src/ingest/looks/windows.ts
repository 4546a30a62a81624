// Where a call may write, and until when.
import { dirname, join } from 'node:path'
import type { StoredEvent } from '@agent-sync/bus'
import { envelopeId, type EnvelopeOf, isWithin, lastTime, pathKey, resolvePath } from '@agent-sync/contract'
import { hashText } from '@agent-sync/contract/parser'
import { MAX_RUN_MS } from '@agent-sync/ledger'
import { traitsOf } from '@agent-sync/ledger/shell'
import { effectsOf } from '../../model/commands.ts'
import { type DiskView, isLocal } from '../../model/disk.ts'
import { stillRuns } from '../../model/peers.ts'
import { processesOf, processTable } from '../../model/processes.ts'
import type { Sync } from '../../model/sync.ts'
import type { Window } from './state.ts'

export type Call = EnvelopeOf<'command' | 'edit'>

const MAX_ROOTS = 3
/** With no record of a call and no word from the system, its window closes after this long. */
const UNHEARD_MS = 30 * 60_000

/** The undos that ended in a fault while this process lives on. A full disk does not let them say so themselves. */
export const failedUndos = new Set<string>()

/** The real paths that a call names as those it writes. */
export function namedFiles(sync: Sync, call: Call): string[] {
  const real = (path: string) => sync.disk.realPath(resolvePath(call.cwd, path))
  if (call.kind === 'edit') return call.paths.map(real)
  const { writes, discards } = effectsOf(sync, call)
  return [...writes, ...discards].map(real)
}

/** The checkout that holds a path, or else the session's folder if that does. Never a home folder. */
export function rootOf({ disk, isExcluded }: Sync, path: string, sessionFolder: string): string | undefined {
  if (!isLocal(path)) return undefined
  const root = checkoutOf(disk, path) ?? disk.realPath(sessionFolder)
  const isInside = isWithin(pathKey(root), pathKey(disk.realPath(path)))
  return isInside && !disk.isBroad(pathKey(root)) && !isExcluded(root) ? root : undefined
}

/** A look at a checkout covers its submodules. */
function checkoutOf(disk: DiskView, path: string): string | undefined {
  const own = disk.worktree(path)
  const parent = own && disk.worktree(dirname(own.root))
  const isSubmodule = parent && isWithin(pathKey(join(parent.gitDir, 'modules')), pathKey(own.gitDir))
  return isSubmodule ? checkoutOf(disk, parent.root) : own?.root
}

export function rootsOf(sync: Sync, call: Call, sessionFolder: string): string[] {
  const folders = call.kind === 'command' ? [call.cwd, ...effectsOf(sync, call).runs.map(({ cwd }) => cwd)] : []
  const roots = [...folders, ...namedFiles(sync, call)].flatMap((path) => rootOf(sync, path, sessionFolder) ?? [])
  return [...new Set(roots)].slice(0, MAX_ROOTS)
}

export function outlivesCall(call: Call): boolean {
  return call.kind === 'command' && (call.background === true || traitsOf(call).detaches)
}

/** Stands for the id of a call whose hooks give none. It goes by what stays the same from the call's start to its end. */
export function unnamedId(call: Call): string {
  return envelopeId(call, `unnamed:${hashText(call.kind === 'command' ? (call.command ?? '') : call.paths.join('\n'))}`)
}

export function storedCall({ bus }: Sync, { call: id, participant, sessionId }: Window) {
  return bus.events.find({ id, participant, sessionId }) as StoredEvent<Call['kind']> | undefined
}

/** When the window closed, whether or not a hook said so. Undefined while it is open. */
export function endOf(sync: Sync, window: Window): number | undefined {
  if (failedUndos.has(window.call)) return window.endedAt ?? sync.now()
  const stored = window.kind === 'undo' ? undefined : storedCall(sync, window)
  const end = stored && endOfCall(sync, stored, window.ts)
  if (window.endedAt !== undefined) return Math.min(window.endedAt, end ?? Infinity)
  if (stored) return end
  const isAlive = window.process
    ? { alive: true, dead: false, unknown: undefined }[processTable().liveness(window.process)]
    : window.isDetached
      ? undefined
      : processesOf(sync, { isQuick: true }).isLive(window)
  const isOver = isAlive === false || sync.now() - window.ts > (isAlive ? MAX_RUN_MS : UNHEARD_MS)
  return isOver ? sync.now() : undefined
}

/** Where nothing tells the time at which it ended, that is now. A call that never ran ends before it starts. */
function endOfCall(sync: Sync, event: StoredEvent<Call['kind']>, startTs: number): number | undefined {
  const call = event.envelope
  const now = sync.now()
  if (call.status === 'denied') return -Infinity
  if (stillRuns(sync, event)) return undefined
  if (call.kind === 'command' && traitsOf(call).detaches) return now
  if (call.status !== 'running') return lastTime(call) >= startTs ? lastTime(call) : now
  const turnEnds = sync.bus.allEvents.turnsAfter(event.session, startTs + 1).filter(({ kind }) => kind === 'turn')
  const isOver = call.kind === 'command' || now - startTs > UNHEARD_MS
  return turnEnds[0]?.ts ?? (isOver ? now : undefined)
}
