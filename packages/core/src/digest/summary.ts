// A peer's events in a few lines. The digest and the inbox both speak this way.
import type { Session, StoredEvent } from '@agent-sync/bus'
import { displayPath, type Envelope, type EnvelopeOf, formatDuration, formatTime, lastTime } from '@agent-sync/contract'
import { analyseCommand } from '@agent-sync/ledger'
import { USER } from '../caller.ts'
import { code, isAtHome, listWithin, nameOf, plain, quoted } from '../naming.ts'
import type { Sync } from '../sync.ts'

export const LONG_COMMAND_MS = 10_000

/** Events by the root session of whoever caused them, the latest session first. */
export function byPeer({ bus }: Sync, events: readonly StoredEvent[]): [Session, Envelope[]][] {
  const roots = new Map<number, Session>()
  const groups = Map.groupBy(
    events.toSorted((a, b) => b.id - a.id),
    ({ session }) => {
      if (!roots.has(session)) roots.set(session, bus.sessions.rootOf(bus.sessions.get(session)))
      return roots.get(session)!.id
    },
  )
  return [...groups.values()].map((group) => [
    roots.get(group[0]!.session)!,
    group.map(({ envelope }) => envelope).reverse(),
  ])
}

export function headingOf(sync: Sync, peer: Session, projects: readonly number[], titleChars: number): string {
  const title = peer.participant !== USER && isAtHome(peer, projects) ? sync.bus.events.titleOf(peer) : undefined
  return `${nameOf(sync, peer)}${title ? ` ${quoted(title, titleChars)}` : ''}`
}

/** The files that an edit or a command has changed. */
export function changedFiles(sync: Sync, envelope: Envelope): readonly string[] {
  if (envelope.kind === 'edit') return envelope.status === 'done' || envelope.partial ? envelope.paths : []
  return envelope.kind === 'command' && envelope.status === 'done' ? effectsOf(sync, envelope).writes : []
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
  const outcome =
    envelope.status === 'running'
      ? `started ${clockTime(envelope.ts)}, no end recorded`
      : `exit ${envelope.exitCode ?? 'unknown'}`
  return `${code(envelope.command ?? '', maxChars)} (${outcome}${tookMs >= LONG_COMMAND_MS ? `, ${formatDuration(tookMs)}` : ''})`
}

export function claimText({ paths, command, text, expiresAt, endedAt }: EnvelopeOf<'claim'>, folder: string): string {
  const what = command ? code(command, 100) : fileList(paths, folder, 160)
  return endedAt === undefined
    ? `claimed ${what} until ${clockTime(expiresAt)}${text ? `: ${quoted(text, 100)}` : ''}`
    : `no longer claims ${what}`
}

/** The last request, the files changed and the commands run. `width` bounds each line. */
export function workLines(sync: Sync, envelopes: readonly Envelope[], folder: string, width: number): string[] {
  const request = envelopes.findLast(
    (envelope): envelope is EnvelopeOf<'prompt'> => envelope.kind === 'prompt' && !envelope.delegated,
  )
  const files = envelopes.flatMap((envelope) => changedFiles(sync, envelope))
  const commands = envelopes.filter(
    (envelope): envelope is EnvelopeOf<'command'> =>
      envelope.kind === 'command' && envelope.status !== 'denied' && !onlyLooks(sync, envelope),
  )
  const latestRuns = [...Map.groupBy(commands.toReversed(), ({ command }) => command).values()].map((runs) =>
    commandText(runs[0]!, Math.min(width, 160)),
  )
  return [
    ...(request ? [`was asked ${quoted(request.text, width)}`] : []),
    ...(files.length > 0 ? [`changed ${fileList(files, folder, width)}`] : []),
    ...(commands.length > 0 ? [`ran ${listWithin(latestRuns, width)}`] : []),
  ]
}

function effectsOf(sync: Sync, { command = '', cwd, shell }: EnvelopeOf<'command'>) {
  return analyseCommand(command, { cwd, shell, home: sync.disk.home })
}

function clockTime(ts: number): string {
  return formatTime(ts).slice(5, 16)
}
