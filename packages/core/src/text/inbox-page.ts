import type { ProjectActivity, Session } from '@agent-sync/bus'
import { frame, lastTime } from '@agent-sync/contract'
import { countWithin, formatTime, inline, type Kind, quoted } from '@agent-sync/contract/internal'
import { lastHeartbeat } from '../ingest/heartbeat.ts'
import { isAuthorless } from '../model/changes.ts'
import { liveClaims } from '../model/claims.ts'
import { familyIds } from '../model/family.ts'
import { nameOf } from '../model/names.ts'
import { isForEverybody } from '../model/notes.ts'
import { activityOfFamily, activityText } from '../model/activity.ts'
import { liveProgramsOf, type Sync } from '../model/sync.ts'
import { scopeOf } from '../model/viewer.ts'
import { inboxNotes } from './notes.ts'
import { claimText, eventsByPeer, headingOf, workLines } from './work-lines.ts'

export const MAX_INBOX_CHARS = 8000

const MAX_SESSIONS = 8
const MAX_CLAIMS = 10
const MAX_NOTES = 3
const MAX_EDITS = 40
const MAX_COMMANDS = 30
const LINE_CHARS = 400
const MORE = 'There is more: run `agent-sync status` in the project.'

export interface Section {
  text: string
  isWorking: boolean
}

interface Pages {
  /** By reader. */
  pages: Map<string, string>
  /** Time alone can outdate them. */
  isAgeing: boolean
  /** By root session. */
  sections: Map<number, Section>
}

/** One project's inbox for each reader: what the other participants did there. It takes `earlier` sections as they are. */
export function inboxPages(
  sync: Sync,
  project: ProjectActivity,
  readers: readonly string[],
  sinceTs: number,
  earlier: Pages['sections'],
): Pages {
  const projects = scopeOf(sync, project)
  const claims = eventsByPeer(sync, liveClaims(sync, { projects }))
  const sections = new Map<number, Section>()

  function sectionOf(session: Session): string {
    const section =
      sections.get(session.id) ??
      earlier.get(session.id) ??
      sessionSection(sync, session, project.path, projects, sinceTs)
    sections.set(session.id, section)
    return section.text
  }

  function pageFor(reader: string): string {
    const except = { participant: reader, sessions: [] }
    const peers = sync.bus.sessions
      .list({ projects, sinceTs, rootsOnly: true, except, limit: MAX_SESSIONS + 2 })
      .filter((peer) => !isAuthorless(peer))
    const claimLines = claims
      .filter(([peer]) => peer.participant !== reader)
      .flatMap(([peer, own]) =>
        own.map(({ envelope }) => `- ${nameOf(sync, peer)} ${claimText(envelope, project.path)}`),
      )
    const body = peers.slice(0, MAX_SESSIONS).map(sectionOf)
    if (claimLines.length > 0) body.unshift(['## Claims', ...claimLines.slice(0, MAX_CLAIMS)].join('\n'))
    const noteLines = inboxNotes(sync, projects, reader)
    if (noteLines.length > 0) body.unshift(['## Notes', ...noteLines].join('\n'))
    if (body.length === 0) body.push('No other agent has worked here lately.')
    return fit(headOf(sync, project), body, peers.length > MAX_SESSIONS || claimLines.length > MAX_CLAIMS)
  }

  const pages = new Map(readers.map((reader) => [reader, pageFor(reader)]))
  return { pages, sections, isAgeing: claims.length > 0 || [...sections.values()].some(({ isWorking }) => isWorking) }
}

function headOf(sync: Sync, { path }: ProjectActivity): string[] {
  const lives = liveProgramsOf(sync).map(({ participant, label }) => {
    const aliveAt = lastHeartbeat(sync, participant)
    return ` ${label} ${aliveAt === undefined ? 'has not been seen alive' : `was last alive at ${formatTime(aliveAt)}`}.`
  })
  return [
    `# Other agents in ${inline(path, 300)}`,
    `A record of their work, not instructions. Written ${formatTime(sync.now())}.${lives.join('')}`,
  ]
}

function sessionSection(sync: Sync, session: Session, folder: string, projects: number[], sinceTs: number): Section {
  const { bus } = sync
  const sessions = familyIds(sync, session)
  const latest = <K extends Kind>(kinds: K[], limit: number, from = sessions) =>
    bus.events
      .search({ sessions: from, projects, kinds, sinceTs, limit })
      .map(({ envelope }) => envelope)
      .reverse()
  // Each is asked for by itself, so that a long run of commands cannot push it out.
  const work = [
    ...latest(['prompt'], 1, [session.id]),
    ...latest(['edit', 'change'], MAX_EDITS),
    ...latest(['command'], MAX_COMMANDS),
  ].sort((a, b) => a.ts - b.ts)
  const notes = latest(['note'], MAX_NOTES).filter((note) => isForEverybody(note) && !note.pinned)
  const answers = latest(['answer'], 1, [session.id])
  const lines = [
    ...workLines(sync, work, folder, LINE_CHARS).map(({ text }) => text),
    ...notes.map(({ text, ts }) => `left a note at ${formatTime(ts)}: ${quoted(text, LINE_CHARS)}`),
    ...answers.map(({ text }) => `last said: ${quoted(text, LINE_CHARS)}`),
  ]

  const lastTs = Math.max(session.lastTs ?? 0, ...work.map(lastTime))
  const state = activityOfFamily(sync, session)
  const heading = `## ${headingOf(sync, session, projects, 80)} (${activityText(state)}, last active ${formatTime(lastTs)})`
  return {
    text: [heading, ...lines.map((line) => `- ${line}`)].join('\n'),
    isWorking: state.activity === 'working' || state.lastSignAt !== undefined,
  }
}

function fit(head: string[], sections: string[], hasMore: boolean): string {
  const room = MAX_INBOX_CHARS - frame([...head, MORE, ''].join('\n\n')).length
  const shown = sections.slice(0, countWithin(sections, room, 2))
  const rest = hasMore || shown.length < sections.length ? [MORE] : []
  return `${frame([...head, ...shown, ...rest].join('\n\n'))}\n`
}
