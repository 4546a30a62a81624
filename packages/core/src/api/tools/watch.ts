import { hears } from '@agent-sync/bus'
import { type EnvelopeOf, isSameSession } from '@agent-sync/contract'
import { ago, inline, plural } from '@agent-sync/contract/internal'
import * as z from 'zod'
import { viewerOf } from '../../ingest/register.ts'
import { nameOf } from '../../model/names.ts'
import type { Sync } from '../../model/sync.ts'
import type { Viewer } from '../../model/viewer.ts'
import { acknowledgeDigest } from '../../news/cursor.ts'
import { sourceHealth, type SourceHealth } from '../../query/health.ts'
import { status, type Status } from '../../query/status.ts'
import { unseenBy } from '../../text/digest.ts'
import { openNoteLine } from '../../text/receipts.ts'
import { renderMode, renderSession, renderStanding } from '../../text/sessions.ts'
import { claimText } from '../../text/work-lines.ts'
import { defineOperation, linesWithin, RECORD_LABEL } from './operation.ts'
import { isWait, runWait, takeNotes, WAIT_ARGUMENTS } from './waiting.ts'

const MAX_SESSIONS = 6
const CLAIMS_CHARS = 1000
const NOTES_CHARS = 1000
const SOURCE_CHARS = 350

export const agentWatch = defineOperation({
  name: 'agent_watch',
  description: `What the other agents in this project are doing now, what is new to you, notes, live claims, and whether syncing works. For "what are the others doing?", "它们在干什么", "同步正常吗".`,
  input: z.object(WAIT_ARGUMENTS),
  readOnly: true,
  run(context, { waitFor, timeoutSeconds }) {
    if (isWait(waitFor)) return runWait(context, waitFor, timeoutSeconds)
    const { sync, caller, freshness, sources: hostSources = {} } = context
    const viewer = viewerOf(sync, caller)
    const unread = takeNotes(sync, viewer)
    const current = status(sync, caller, { limit: MAX_SESSIONS })
    const { text: unseen = null, cursor } = unseenBy(sync, viewer, { atPrompt: true })

    const newestClaims = current.claims.toReversed()
    const claimLines = linesWithin(
      newestClaims.map((claim) => renderLiveClaim(sync, viewer, claim)),
      CLAIMS_CHARS,
    )
    const health = sourceHealth(sync, freshness.problems)
    const sourceLines = [
      ...Object.entries(health).map(([name, source]) => `${name}: ${renderHealth(source, sync.now())}`),
      ...Object.entries(hostSources).map(([name, source]) => `${name}: ${JSON.stringify(source)}`),
    ]
    const lines = [
      `Project: ${inline(current.project, 200)}${current.excluded ? ' (excluded from syncing)' : ''}`,
      renderMode({ mode: current.mode, participants: viewer.participants ?? null }),
      ...(hears(current.mode) ? workLines(sync, current, claimLines, unseen) : []),
      'sources:',
      ...sourceLines.map((line) => `- ${inline(line, SOURCE_CHARS)}`),
      ...(unread ? [unread] : []),
    ]
    if (unread && linesWithin(lines).length < lines.length)
      return { data: { unread }, text: `${unread}\nFor what the others are doing, call agent_watch again.` }
    if (cursor && !sync.unwritable) acknowledgeDigest(sync, caller, cursor)
    const claims = newestClaims.slice(0, claimLines.length)
    return {
      data: { ...current, claims, unseen, unread, sources: { ...health, ...hostSources } },
      text: lines.join('\n'),
    }
  },
})

function workLines(sync: Sync, current: Status, claimLines: string[], unseen: string | null): string[] {
  const { binding, sessions, more, claims } = current
  const lines = binding || sessions.length + claims.length + current.notes.length > 0 ? [RECORD_LABEL] : []
  if (binding) lines.push(`Bound to ${renderSession(binding, sync.now())}`)
  lines.push(sessions.length > 0 ? 'Other sessions:' : 'No other session in this project.')
  lines.push(...sessions.map((session) => `- ${renderStanding(session, sync.now())}`))
  if (more) lines.push('- more: agent_target')
  if (claims.length > 0) lines.push('Live claims:', ...claimLines)
  if (claims.length > claimLines.length)
    lines.push(`- ${claims.length - claimLines.length} more: agent_chat {"kinds":["claim"],"fileTarget":"*"}`)
  const noteLines = linesWithin(current.notes.map(openNoteLine), NOTES_CHARS)
  const moreNotes = current.notes.length + current.moreNotes - noteLines.length
  if (noteLines.length > 0) lines.push('Open notes:', ...noteLines)
  if (moreNotes > 0) lines.push(`- ${moreNotes} more: agent_chat {"kinds":["note"],"fileTarget":"*"}`)
  lines.push(unseen ? `New to you. ${unseen}` : 'Nothing is new to you.')
  return lines
}

function renderLiveClaim(sync: Sync, { family, caller }: Viewer, claim: EnvelopeOf<'claim'>): string {
  const isOwn = family.some((own) => isSameSession(own, claim))
  return `- ${isOwn ? 'you' : nameOf(sync, claim)} ${claimText(claim, caller.cwd)}`
}

function renderHealth(health: SourceHealth, nowMs: number): string {
  const { enabled, roots, files, lastRecordAt } = health
  if (!enabled) return 'not read (see the "participants" setting)'
  const unknownRecords = Object.values(health.unknownRecords).reduce((sum, count) => sum + count, 0)
  const faults = Object.entries({
    'unreadable file': health.unreadableFiles,
    'damaged line': health.damagedLines,
    'overlong line': health.tooLongLines,
    'unknown record': unknownRecords,
  }).flatMap(([noun, count]) => (count > 0 ? plural(count, noun) : []))

  const facts = [files > 0 ? plural(files, 'file') : `no session files in ${roots.map(({ path }) => path).join(', ')}`]
  if (lastRecordAt !== null) facts.push(`last record ${ago(lastRecordAt, nowMs)}`)
  if (faults.length > 0) facts.push(`skipped ${faults.join(', ')} ("agent-sync doctor" says more)`)
  return facts.join(', ')
}
