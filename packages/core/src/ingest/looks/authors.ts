// Whose a change is, by the calls that were under way when the file was written.
import { resolve } from 'node:path'
import { lastTime } from '@agent-sync/contract'
import { lazily, type SessionRef } from '@agent-sync/contract/internal'
import { traitsOf } from '@agent-sync/ledger/shell'
import type { Change } from '@agent-sync/workspace'
import { DETACHED_MARK, MARKED_MS } from '../../model/marks.ts'
import { stillRuns } from '../../model/peers.ts'
import type { Sync } from '../../model/sync.ts'
import { scopeOf } from '../../model/viewer.ts'
import { type Authorship, fileHash, type FolderState, type Window } from './state.ts'
import { writtenAt } from './times.ts'
import { isAsTold } from './told.ts'
import { type Call, namedFiles, rootsOf, storedCall, unnamedId } from './windows.ts'

export interface Circumstances {
  /** Each window, with its end if it has one. */
  ends: ReadonlyMap<Window, number | undefined>
  /** The call that is about to run, and so has written nothing. */
  opening: string | undefined
  /** The call whose after-hook this is. */
  closing: string | undefined
  isPartial: boolean
  isPrivate: (window: Window) => boolean
}

/** A call that may have written: one with a window, or one that only a transcript tells of. */
interface Suspect extends SessionRef, Pick<Window, 'call' | 'kind' | 'ts'> {
  names: Set<string>
  end: number
  window?: Window
  stored?: Call | undefined
}

/** In a longer time, the person may well have saved a file. */
const CERTAIN_MS = 5000
const MAX_CALLS = 200

export function createAuthors(sync: Sync, state: FolderState, circumstances: Circumstances) {
  const { ends, closing, isPartial, isPrivate } = circumstances
  const now = sync.now()
  const skewMs = now - Date.now()
  const hooked = [...ends].flatMap(([window, end = Infinity]): Suspect[] => {
    const stored = storedCall(sync, window)?.envelope
    return end < window.ts || window.kind === 'undo'
      ? []
      : [{ ...window, names: new Set(window.names), end, window, stored }]
  })
  const others = lazily(() => otherCalls(sync, state, hooked, circumstances.opening))
  const suspects = lazily(() => [
    ...hooked,
    ...others().filter((other) => !hooked.some((own) => isRecordOf(own, other))),
  ])

  function isCertain(author: Suspect, hash: string | undefined): boolean {
    const { window, stored } = author
    if (!window || window.start === 'unseen') return false
    const rivals = suspects().filter((other) => other !== author && other.end > window.ts)
    const isOwnHook = author.call === closing
    const isBrief = now - window.ts <= CERTAIN_MS
    const commands = rivals.filter(({ kind }) => kind === 'command')
    if (hash !== undefined && rivals.some(({ names }) => names.has(hash))) return false
    if (hash === undefined || !author.names.has(hash))
      return isBrief && !isPartial && !window.start && !window.isDetached && commands.length === 0

    // A call with no end may not have run yet. And no look parts its work from that of a later call with no hooks.
    const writers = commands.filter(({ stored: call }) => call?.kind !== 'command' || traitsOf(call).mayWrite)
    if (isOwnHook) return !writers.some((other) => other.ts > window.ts && (!other.window || other.window.start))
    return writers.length === 0 && !window.isDetached && stored?.status === 'done'
  }

  function choose(candidates: Suspect[], hash?: string): Suspect | undefined {
    const rank = ({ call, names, window }: Suspect) =>
      (hash && names.has(hash) ? 4 : 0) + (call === closing ? 2 : 0) + (window?.isDetached ? 0 : 1)
    const shared = candidates.filter(({ window }) => !window || !isPrivate(window))
    return shared.sort((a, b) => rank(b) - rank(a) || b.ts - a.ts)[0]
  }

  function credit(author: Suspect, certain: boolean, ts: number): Authorship {
    const { participant, sessionId, call } = others().find((other) => isRecordOf(author, other)) ?? author
    return { author: { participant, sessionId }, call, certain, ts }
  }

  return {
    /** Undefined for what an undo has recorded itself. */
    ofChange(change: Change): Authorship | undefined {
      const { root, path, after } = change
      const file = resolve(root, path)
      const hash = fileHash(file)
      const isResultOf = ({ names, results }: Window) => results?.[names.indexOf(hash)] === (after ? after.id : '')
      if (state.windows.some((window) => window.kind === 'undo' && isResultOf(window))) return undefined
      const teller = suspects().find(
        ({ window, names, stored }) => !window && names.has(hash) && isAsTold(sync, stored!, change),
      )
      if (teller) return credit(teller, true, Math.min(teller.end, now))
      const written = writtenAt(root, file)
      const wasDuring = ({ window, ts, end }: Suspect) =>
        written
          ? written.toMs >= (window?.atMs ?? ts - skewMs) && written.fromMs + skewMs <= end
          : window !== undefined || ts > state.lookedAt
      const mayWrite = ({ names, kind, window }: Suspect) => names.has(hash) || (kind === 'command' && window)
      const candidates = suspects().filter((suspect) => mayWrite(suspect) && wasDuring(suspect))
      const author = choose(candidates, hash)
      const ts = written ? Math.min(written.fromMs + skewMs, now) : now
      if (!author) return { certain: false, ts: Math.max(ts, state.lookedAt) }
      return credit(author, isCertain(author, hash), author.call === closing ? now : Math.max(ts, author.ts))
    },

    ofMove(): Authorship {
      const commands = hooked.filter(({ kind }) => kind === 'command')
      const bringing = commands.filter(({ stored }) => stored?.kind === 'command' && traitsOf(stored).bringsInWork)
      const author = choose(bringing.length > 0 ? bringing : commands.filter(({ call }) => call === closing))
      if (!author) return { certain: false, ts: now }
      return credit(author, (bringing.length === 1 && author.call === closing) || isCertain(author, undefined), now)
    },
  }
}

/** The calls in this folder that have no window now, and were under way since the oldest one opened or the last look. */
function otherCalls(sync: Sync, state: FolderState, hooked: Suspect[], opening: string | undefined): Suspect[] {
  const sinceTs = Math.min(state.lookedAt, ...hooked.map(({ ts }) => ts))
  const projects = scopeOf(sync, sync.disk.projectOf(state.root))
  const filter = { projects, kinds: ['command', 'edit'], sinceTs: sync.now() - MARKED_MS } as const
  const { events } = sync.bus
  const recent = events.search({ ...filter, limit: MAX_CALLS })
  const wasUnderWay = (call: Call) => call.status === 'running' || lastTime(call) > sinceTs
  const calls = [
    ...recent.filter(({ envelope }) => wasUnderWay(envelope)),
    ...events.marked({ marks: [DETACHED_MARK] }, filter).filter(({ envelope }) => !wasUnderWay(envelope)),
  ]
  // A script's command can be on the bus twice: as the hook saw it, and as the transcript tells it.
  const isKnown = (call: Call) =>
    call.id === opening ||
    hooked.some(({ call: id, stored }) => id === call.id || (stored && unnamedId(stored) === unnamedId(call)))

  return calls.flatMap((event) => {
    const call = event.envelope
    if (call.status === 'denied' || isKnown(call)) return []
    const isOpen = call.kind === 'command' ? stillRuns(sync, event) : call.status === 'running' && call.ts > sinceTs
    const end = isOpen ? Infinity : lastTime(call)
    if (end <= sinceTs || !rootsOf(sync, call, state.root).includes(state.root)) return []
    const { participant, sessionId, id, kind, ts } = call
    const names = new Set(namedFiles(sync, call).map(fileHash))
    return { participant, sessionId, call: id, kind, ts, end, names, stored: call }
  })
}

/** Whether `told` is the transcript's record of a command whose hooks gave no id. */
function isRecordOf(hooked: Suspect, told: Suspect): boolean {
  return told.kind === 'command' && told.end >= hooked.ts && unnamedId(told.stored!) === hooked.call
}
