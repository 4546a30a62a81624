// A peer's events in a few lines. The digest and the inbox both speak this way.
import type { Session, StoredEvent } from '@agent-sync/bus'
import { displayPath, type Envelope, type EnvelopeOf, lastTime } from '@agent-sync/contract'
import { code, formatDuration, inline, listWithin, quoted, shortTime } from '@agent-sync/contract/internal'
import { createChangeReader } from '@agent-sync/ledger'
import { USER } from '../model/caller.ts'
import { isWorthTelling, LONG_COMMAND_MS, outcomeText } from '../model/commands.ts'
import { authorOf } from '../model/family.ts'
import { nameOf } from '../model/names.ts'
import type { Sync } from '../model/sync.ts'
import { isAtHome } from '../model/viewer.ts'

/** Events by the root session of whoever caused them: the latest session first, and its events oldest first. */
export function eventsByPeer<Event extends StoredEvent>(sync: Sync, events: readonly Event[]): [Session, Event[]][] {
  const roots = new Map<number, Session>()
  for (const event of events) if (!roots.has(event.session)) roots.set(event.session, authorOf(sync, event))
  const newestFirst = events.toSorted((a, b) => b.id - a.id)
  const groups = Map.groupBy(newestFirst, ({ session }) => roots.get(session)!.id)
  return [...groups.values()].map((group) => [roots.get(group[0]!.session)!, group.reverse()])
}

export function headingOf(sync: Sync, peer: Session, projects: readonly number[], titleChars: number): string {
  const title = peer.participant !== USER && isAtHome(peer, projects) ? sync.bus.events.titleOf(peer) : undefined
  return `${nameOf(sync, peer)}${title ? ` ${quoted(title, titleChars)}` : ''}`
}

export function fileList(paths: readonly string[], folder: string, maxChars: number): string {
  return listWithin(fileNames(paths, folder), maxChars)
}

/** The latest first. */
function fileNames(paths: readonly string[], folder: string): string[] {
  return [...new Set(paths.toReversed())].map((path) => inline(displayPath(folder, path), 160))
}

export function commandText(envelope: EnvelopeOf<'command'>, maxChars: number): string {
  const tookMs = lastTime(envelope) - envelope.ts
  const took = tookMs >= LONG_COMMAND_MS ? `, ${formatDuration(tookMs)}` : ''
  return `${code(envelope.command ?? '', maxChars)} (${outcomeOf(envelope)}${took})`
}

export function claimText({ paths, command, text, expiresAt, endedAt }: EnvelopeOf<'claim'>, folder: string): string {
  const what = command ? code(command, 100) : fileList(paths, folder, 160)
  return endedAt === undefined
    ? `claimed ${what} until ${shortTime(expiresAt)}${text ? `: ${quoted(text, 100)}` : ''}`
    : `no longer claims ${what}`
}

/** A line about a peer's work. */
export interface Line {
  text: string
  /** A quotation or a list in it is shortened. */
  isCut: boolean
  listsFiles?: true
}

export function quoteLine(lead: string, text: string, maxChars: number): Line {
  return { text: `${lead} ${quoted(text, maxChars)}`, isCut: text.length > maxChars }
}

export function listLine(lead: string, items: readonly string[], maxChars: number): Line {
  return {
    text: `${lead} ${listWithin(items, maxChars)}`,
    isCut: items.length > 1 && items.join(', ').length > maxChars,
  }
}

/** The last request, the files changed and the commands run. `width` bounds each line. */
export function workLines(
  sync: Sync,
  envelopes: readonly Envelope[],
  folder: string,
  width: number,
  files: readonly string[] = changedFiles(sync, envelopes),
): Line[] {
  const told = envelopes.filter((envelope) => isWorthTelling(sync, envelope))
  const request = told.findLast((envelope) => envelope.kind === 'prompt')
  const commands = told.filter((envelope) => envelope.kind === 'command').reverse()
  const lastRuns = [...Map.groupBy(commands, ({ command }) => command).values()].map((runs) => runs[0]!)
  const ran = lastRuns.map((command) => commandText(command, Math.min(width, 160)))
  return [
    ...(request ? [quoteLine('was asked', request.text, width)] : []),
    ...(files.length > 0
      ? [{ ...listLine('changed', fileNames(files, folder), width), listsFiles: true as const }]
      : []),
    ...(ran.length > 0 ? [listLine('ran', ran, width)] : []),
  ]
}

function changedFiles({ disk }: Sync, envelopes: readonly Envelope[]): string[] {
  const own = envelopes.filter((envelope) => envelope.kind !== 'change' || envelope.certain)
  return own.flatMap(createChangeReader([], disk)).map(({ path }) => path)
}

function outcomeOf(command: EnvelopeOf<'command'>): string {
  return command.status === 'running' ? `started ${shortTime(command.ts)}, no end recorded` : outcomeText(command)
}
