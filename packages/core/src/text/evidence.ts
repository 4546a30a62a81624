import { clip, displayPath, type EnvelopeOf, lastTime, pathKey } from '@agent-sync/contract'
import { ago, code, formatDuration, formatTime, inline, quoted } from '@agent-sync/contract/internal'
import { type Conflict, writtenKeys } from '@agent-sync/ledger'
import { resultOf } from '@agent-sync/ledger/shell'
import { editOf } from '../coordinate/candidates.ts'
import type { Finding } from '../coordinate/findings.ts'
import { writeMark } from '../model/marks.ts'
import { nameOf } from '../model/names.ts'
import type { Sync } from '../model/sync.ts'
import { isAtHome, type Viewer } from '../model/viewer.ts'
import { fileList } from './work-lines.ts'

/** A conflict as callers get it. */
export interface Evidence {
  rule: Conflict['rule']
  /** The path or command in dispute. */
  subject: string
  participant: string
  sessionId: string
  ts: number
  /** What the peer had been asked to do. */
  request?: string
  /** Who did what and when, in a sentence. */
  text: string
  /** The start of the peer's change to that file, as unified hunks. */
  patch?: string
  /** The end of what a finished command printed. */
  output?: string
}

export const REQUEST_CHARS = 120
const DETAIL_CHARS = 160
export const OUTPUT_LINES = 10
export const PATCH_CHARS = 600
const SHOWS_PATCH = new Set<Conflict['rule']>(['edited', 'editing', 'discarded', 'staged'])

/** What wording an event for one viewer depends on. */
interface Context {
  cwd: string
  now: number
  /** It happened in the viewer's project. Of any other, no more is told than what is in dispute. */
  isHere: boolean
  /** Equal for all spellings of one file. */
  keyOf: (path: string) => string
}

export function toEvidence(sync: Sync, viewer: Viewer, findings: readonly Finding[]): Evidence[] {
  return findings.map((finding) => evidenceOf(sync, viewer, finding))
}

function evidenceOf(sync: Sync, viewer: Viewer, finding: Finding): Evidence {
  const { rule, subject, evidence, event } = finding
  const { sessions, events } = sync.bus
  const session = sessions.get(event.session)
  const root = sessions.rootOf(session)
  const isHere = isAtHome(root, viewer.projects)
  const prompt = isHere && evidence.kind !== 'claim' ? events.requestAt(root.id, evidence.ts) : undefined
  const who = root.id === session.id ? nameOf(sync, root) : `a sub-agent of ${nameOf(sync, root)}`
  const keyOf = (path: string) => pathKey(sync.disk.realPath(path))
  const text = `${who} ${whatHappened(finding, { cwd: viewer.caller.cwd, now: sync.now(), isHere, keyOf })}`
  const patch = SHOWS_PATCH.has(rule) ? patchOf(sync, finding, keyOf) : undefined
  const output = rule === 'repeated' && evidence.kind === 'command' ? evidence.output : undefined
  const { participant, sessionId, ts } = evidence
  return {
    rule,
    subject,
    participant,
    sessionId,
    ts,
    ...(prompt && { request: inline(prompt.text, REQUEST_CHARS) }),
    text,
    ...(patch && { patch: clip(patch, PATCH_CHARS) }),
    ...(output && { output: output.trimEnd().split('\n').slice(-OUTPUT_LINES).join('\n') }),
  }
}

/** As the call's own record has it, or else as it was seen on the disk. Stored patches are redacted. */
function patchOf({ bus, disk }: Sync, { evidence, event, subject }: Finding, keyOf: Context['keyOf']) {
  if (evidence.kind === 'change') return evidence.certain ? evidence.patch : undefined
  const own = evidence.kind === 'edit' && evidence.patches?.find(({ path }) => keyOf(path) === keyOf(subject))?.patch
  if (own) return own
  const marks = writtenKeys(editOf([subject]), disk).map(writeMark)
  return bus.events
    .marked({ marks }, { sessions: [event.session], kinds: ['change'], sinceTs: evidence.ts })
    .find(({ envelope }) => envelope.call === evidence.id && envelope.certain)?.envelope.patch
}

function whatHappened(finding: Finding, context: Context): string {
  const { rule, subject, evidence, unsure } = finding
  const { cwd, now } = context
  const file = inline(displayPath(cwd, subject), 200)
  const [began, ended] = [ago(evidence.ts, now), ago(lastTime(evidence), now)]
  if (evidence.kind === 'claim') return claimed(evidence, context)
  if (evidence.kind === 'command' && (rule === 'running' || rule === 'repeated' || rule === 'in-use')) {
    const isHidden = rule === 'in-use' && !context.isHere
    const command = isHidden ? 'a command' : code(evidence.command ?? subject, DETAIL_CHARS)
    if (rule === 'repeated') return `finished ${command} ${ended}: ${ending(evidence)}.`
    const uses = rule === 'in-use' ? `, which uses ${file}` : ''
    const start = `started at ${formatTime(evidence.ts)} (${began})`
    if (!unsure) return `is running ${command}${uses}, ${start}.`
    const sign = `no sign of life since ${formatTime(finding.lastSignAt ?? evidence.ts)}`
    return `may still be running ${command}${uses}: ${start}, outcome unknown, ${sign}.`
  }
  const isUncertain = evidence.kind === 'change' && !evidence.certain
  const changed = isUncertain
    ? `made a call during which ${file} changed (+${evidence.added} -${evidence.removed}) ${ended}`
    : `changed ${file} ${ended}`
  if (rule === 'discarded' || rule === 'staged' || rule === 'switched') return `${changed}, and that is not committed.`
  return `${rule === 'editing' ? `began to change ${file} ${began}` : changed}${restOfCall(finding, context)}.`
}

/** A call stops a session once, so its other files have to be named now. */
function restOfCall({ evidence, subject }: Finding, { cwd, isHere, keyOf }: Context): string {
  if (!isHere) return ''
  if (evidence.kind === 'command') return `, with ${code(evidence.command ?? '', DETAIL_CHARS)}`
  const others = evidence.kind === 'edit' ? evidence.paths.filter((path) => keyOf(path) !== keyOf(subject)) : []
  return others.length > 0 ? `, along with ${fileList(others, cwd, DETAIL_CHARS)}` : ''
}

/** `exit code 1 after 3 min`, or what the output shows. */
export function ending(command: EnvelopeOf<'command'>): string {
  const { outcome, exitCode } = resultOf(command)
  const took = `after ${formatDuration(lastTime(command) - command.ts)}`
  if (exitCode !== undefined || outcome === 'unknown') return `exit code ${exitCode ?? 'unknown'} ${took}`
  return `it ${outcome} ${took}, as its output shows`
}

function claimed({ command, paths, text, ts, expiresAt }: EnvelopeOf<'claim'>, { cwd, now }: Context): string {
  const what = command ? code(command, DETAIL_CHARS) : fileList(paths, cwd, 200)
  const reason = text ? ` Its reason: ${quoted(text, DETAIL_CHARS)}` : ''
  return `claimed ${what} ${ago(ts, now)}, for another ${formatDuration(expiresAt - now)}.${reason}`
}
