// A peer's events in a few lines. The digest and the inbox both speak this way.
import type { Session, StoredEvent } from '@agent-sync/bus'
import { displayPath, type Envelope, type EnvelopeOf, lastTime } from '@agent-sync/contract'
import { formatDuration, formatTime } from '@agent-sync/contract/internal'
import { analyseCommand, createChangeReader } from '@agent-sync/ledger'
import { USER } from '../caller.ts'
import { code, isAtHome, listWithin, nameOf, plain, quoted } from '../naming.ts'
import type { Sync } from '../sync.ts'

export const LONG_COMMAND_MS = 10_000

/** Events by the root session of whoever caused them: the latest session first, and its events oldest first. */
export function eventsByPeer<Event extends StoredEvent>({ bus }: Sync, events: readonly Event[]): [Session, Event[]][] {
  const roots = new Map<number, Session>()
  for (const { session } of events)
    if (!roots.has(session)) roots.set(session, bus.sessions.rootOf(bus.sessions.get(session)))
  const newestFirst = events.toSorted((a, b) => b.id - a.id)
  const groups = Map.groupBy(newestFirst, ({ session }) => roots.get(session)!.id)
  return [...groups.values()].map((group) => [roots.get(group[0]!.session)!, group.reverse()])
}

export function byPeer(sync: Sync, events: readonly StoredEvent[]): [Session, Envelope[]][] {
  return eventsByPeer(sync, events).map(([peer, own]) => [peer, own.map(({ envelope }) => envelope)])
}

export function headingOf(sync: Sync, peer: Session, projects: readonly number[], titleChars: number): string {
  const title = peer.participant !== USER && isAtHome(peer, projects) ? sync.bus.events.titleOf(peer) : undefined
  return `${nameOf(sync, peer)}${title ? ` ${quoted(title, titleChars)}` : ''}`
}

/** A person's request, or a command that ran and did more than look or change the files that it names. */
export function isWorthTelling(sync: Sync, envelope: Envelope): boolean {
  if (envelope.kind === 'prompt') return !envelope.delegated
  if (envelope.kind !== 'command' || envelope.status === 'denied' || onlyLooks(sync, envelope)) return false
  const { runs, writes } = effectsOf(sync, envelope)
  return runs.length > 0 || writes.length === 0
}

export function onlyLooks(sync: Sync, envelope: Envelope): boolean {
  return envelope.kind === 'command' && (envelope.command === undefined || effectsOf(sync, envelope).looksOnly)
}

export function fileList(paths: readonly string[], folder: string, maxChars: number): string {
  return listWithin(
    [...new Set(paths.toReversed())].map((path) => plain(displayPath(folder, path), 160)),
    maxChars,
  )
}

export function commandText(envelope: EnvelopeOf<'command'>, maxChars: number): string {
  const tookMs = lastTime(envelope) - envelope.ts
  const took = tookMs >= LONG_COMMAND_MS ? `, ${formatDuration(tookMs)}` : ''
  return `${code(envelope.command ?? '', maxChars)} (${outcomeOf(envelope)}${took})`
}

export function claimText({ paths, command, text, expiresAt, endedAt }: EnvelopeOf<'claim'>, folder: string): string {
  const what = command ? code(command, 100) : fileList(paths, folder, 160)
  return endedAt === undefined
    ? `claimed ${what} until ${clockTime(expiresAt)}${text ? `: ${quoted(text, 100)}` : ''}`
    : `no longer claims ${what}`
}

/** The last request, the files changed and the commands run. `width` bounds each line. */
export function workLines(
  sync: Sync,
  envelopes: readonly Envelope[],
  folder: string,
  width: number,
  files: readonly string[] = changedFiles(sync, envelopes),
): string[] {
  const told = envelopes.filter((envelope) => isWorthTelling(sync, envelope))
  const request = told.findLast((envelope) => envelope.kind === 'prompt')
  const commands = told.filter((envelope) => envelope.kind === 'command').reverse()
  const lastRuns = [...Map.groupBy(commands, ({ command }) => command).values()].map((runs) => runs[0]!)
  const ran = lastRuns.map((command) => commandText(command, Math.min(width, 160)))
  return [
    ...(request ? [`was asked ${quoted(request.text, width)}`] : []),
    ...(files.length > 0 ? [`changed ${fileList(files, folder, width)}`] : []),
    ...(ran.length > 0 ? [`ran ${listWithin(ran, width)}`] : []),
  ]
}

function changedFiles({ disk }: Sync, envelopes: readonly Envelope[]): string[] {
  return envelopes.flatMap(createChangeReader([], disk)).map(({ path }) => path)
}

function outcomeOf({ status, ts, exitCode }: EnvelopeOf<'command'>): string {
  if (status === 'running') return `started ${clockTime(ts)}, no end recorded`
  return status === 'failed' ? 'failed' : `exit ${exitCode ?? 'unknown'}`
}

function effectsOf(sync: Sync, { command = '', cwd, shell }: EnvelopeOf<'command'>) {
  return analyseCommand(command, { cwd, shell, home: sync.disk.home })
}

function clockTime(ts: number): string {
  return formatTime(ts).slice(5, 16)
}
