import { existsSync } from 'node:fs'
import { oneLine, type SourceAdapter } from '@agent-sync/contract'
import { ago, type Cursor, DAY_MS, plural } from '@agent-sync/contract/internal'
import { type Problem, sourceExists, writtenAt } from '@agent-sync/follower'
import type { Sync } from '../model/sync.ts'
import type { SourceHealth } from '../query/health.ts'
import type { Check } from './check.ts'

const RECENT_MS = 7 * DAY_MS
/** A session that was closed without a prompt has fewer lines. */
const MIN_LINES = 4
const UPGRADE = 'Upgrade agent-sync. If this stays, report it with the version of the program.'

/** Whether a program's sessions are found and understood. */
export function checkSource(
  sync: Sync,
  adapter: SourceAdapter,
  health: SourceHealth,
  problems: readonly Problem[],
): Check[] {
  const { participant } = adapter
  if (!health.enabled) {
    if (!isInstalled(sync, adapter)) return []
    const fix = `To include it, run "agent-sync connect ${participant}".`
    return [{ participant, code: 'off', level: 'note', message: 'Installed, but off: its sessions are not read.', fix }]
  }
  return [
    found(sync, adapter, health),
    ...unreadable(problems.filter((problem) => problem.participant === participant)),
    ...understood(health),
    ...silentSessions(sync, adapter),
  ].map((check) => ({ participant, ...check }))
}

/** No file of a program that is off is opened, and no folder listed. */
function isInstalled({ machine }: Sync, adapter: SourceAdapter): boolean {
  const settings = adapter.host?.installations(machine).map(({ folder }) => folder) ?? []
  return [...settings, ...adapter.roots(machine)].some((folder) => existsSync(folder))
}

function found(sync: Sync, { host }: SourceAdapter, { files, roots, lastRecordAt }: SourceHealth): Check {
  if (files > 0) {
    const latest = lastRecordAt ? `, the latest written ${ago(lastRecordAt, sync.now())}` : ''
    return { code: 'sessions', level: 'ok', message: `${plural(files, 'session file')}${latest}.` }
  }
  return {
    code: 'sessions',
    level: 'note',
    message: `No sessions in ${roots.map(({ path }) => path).join(', ')}.`,
    fix: host && `If they are somewhere else, set ${host.folderVariables.join(' or ')} as it is set for the program.`,
  }
}

function unreadable(problems: readonly Problem[]): Check[] {
  const [first] = problems
  if (!first) return []
  const others = problems.length > 1 ? ` and ${problems.length - 1} more` : ''
  const message = `Cannot read ${first.path}${others}: ${first.message}`
  return [
    { code: 'unreadable-files', level: 'problem', message, fix: 'Make it readable for your user, or move it away.' },
  ]
}

function understood({ lines, unknownRecords, damagedLines, tooLongLines }: SourceHealth): Check[] {
  const checks: Check[] = []
  const types = Object.entries(unknownRecords).map(([type, count]) => `${oneLine(type, 60)} (${count})`)
  if (types.length > 0)
    checks.push({
      code: 'records',
      level: 'note',
      message: `Records of unknown types are skipped: ${types.join(', ')}.`,
      fix: UPGRADE,
    })
  if (damagedLines + tooLongLines > 0) {
    const message = `Of ${plural(lines, 'line')}, ${damagedLines} damaged and ${tooLongLines} too long are skipped.`
    checks.push({ code: 'damaged-lines', level: 'note', message })
  }
  if (checks.length > 0 || lines === 0) return checks
  return [{ code: 'records', level: 'ok', message: `All ${plural(lines, 'record')} understood.` }]
}

/** When a program changes its format, its files have many lines and give no work. */
function silentSessions(sync: Sync, adapter: SourceAdapter): Check[] {
  const titleFiles = adapter.titleFiles?.(sync.machine) ?? []
  const since = Math.max(sync.now() - RECENT_MS, sync.bus.privacy.forgottenBefore())
  const cursors = sync.bus.cursors
    .heads()
    .filter(
      ({ participant, parserVersion }) => participant === adapter.participant && parserVersion === adapter.version,
    )
    .filter((head) => !titleFiles.includes(head.path) && writtenAt(head) >= since && sourceExists(head.path))
    .flatMap((head) => sync.bus.cursors.get(head) ?? [])
    .filter(({ forward }) => (forward?.checkpoint.counts.lines ?? 0) >= MIN_LINES)
  const silent = cursors.filter((cursor) => yieldsNothing(sync, cursor))
  const [first] = silent
  if (!first) return []

  // Next to sessions that are understood, one with only known records is somebody's `/login` or `/help`.
  const isAlone = silent.length === cursors.length
  const level = isAlone || silent.some(hasStrangeLines) ? 'problem' : 'note'
  const message = `No prompt, command or edit was found in ${plural(silent.length, 'recent session')}: ${first.path}`
  return [{ code: 'silent-session', level, message, fix: `If work was done in it, its format has changed. ${UPGRADE}` }]
}

function yieldsNothing({ bus }: Sync, { participant, forward }: Cursor): boolean {
  const { sessionId, copiedUntil } = forward?.checkpoint.state ?? {}
  if (copiedUntil !== undefined) return false
  const session = sessionId ? bus.sessions.find({ participant, sessionId }) : undefined
  if (!session) return true
  const mayBeEmpty = session.hidden || session.forkOf !== null || bus.privacy.history(session).length > 0
  return session.lastTs === null && !mayBeEmpty
}

function hasStrangeLines({ forward }: Cursor): boolean {
  const { unknown = {}, damaged = 0 } = forward?.checkpoint.counts ?? {}
  return damaged > 0 || Object.keys(unknown).length > 0
}
