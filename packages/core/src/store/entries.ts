import type { Entry, Project } from '@agent-sync/bus'
import { type Envelope, isWithin, type Kind, lastTime, resolvePath } from '@agent-sync/contract'
import { analyseCommand, footprintOf } from '@agent-sync/ledger'
import { commandsOfScript } from '../gate/scripts.ts'
import type { Sync } from '../sync.ts'
import { pathsIn } from './exclusion.ts'
import { CLAIM_MARK, MARKED_MS, readMark, runMark, writeMark } from './marks.ts'

const CAN_BE_ELSEWHERE = new Set<Kind>(['edit', 'command', 'claim', 'note'])

/** Finds out where each envelope belongs. It looks at the disk and parses commands, so it runs outside the lock. */
export function toEntries(sync: Sync, envelopes: readonly Envelope[]): Entry[] {
  const markedSince = sync.now() - MARKED_MS
  const isExcluding = sync.settings.exclude.length > 0
  return envelopes.map((envelope) => {
    const { cwd } = envelope
    const isRecent = lastTime(envelope) >= markedSince
    const entry: Entry = { envelope }
    if (cwd) entry.home = { project: sync.disk.projectOf(cwd), excluded: isExcluding && sync.isExcluded(cwd) }
    if (isExcluding) entry.excluded = touchesExcluded(sync, envelope) || isOrphan(sync, envelope)
    if (CAN_BE_ELSEWHERE.has(envelope.kind)) entry.places = placesOf(sync, envelope, isRecent)
    return isRecent ? { ...entry, ...marksOf(sync, envelope) } : entry
  })
}

function marksOf(sync: Sync, envelope: Envelope): Pick<Entry, 'marks' | 'glances'> {
  const { reads, writes, runs } = footprintOf(envelope, sync.disk)
  const launched = commandsOfScript(sync, envelope).flatMap((command) => footprintOf(command, sync.disk).runs)
  const glances = reads.map(readMark)
  const marks = [...glances, ...writes.map(writeMark), ...[...runs, ...launched].map(runMark)]
  return { glances, marks: envelope.kind === 'claim' ? [...marks, CLAIM_MARK] : marks }
}

export function touchesExcluded(sync: Sync, envelope: Envelope): boolean {
  if (sync.settings.exclude.length === 0) return false
  const effects = effectsOf(sync, envelope)
  const named = effects
    ? [...effects.reads, ...effects.writes, ...effects.discards, ...effects.runs.map((run) => run.cwd)]
    : []
  const text = envelope.kind === 'command' ? envelope.command : envelope.kind === 'tool' ? envelope.text : undefined
  const mentioned = text === undefined ? [] : pathsIn(text, envelope.cwd, sync.disk.home)
  return [envelope.cwd, ...pathsOf(envelope), ...named, ...mentioned].some(sync.isExcluded)
}

function pathsOf(envelope: Envelope): readonly string[] {
  return 'paths' in envelope ? (envelope.paths ?? []) : []
}

function effectsOf(sync: Sync, envelope: Envelope) {
  if (envelope.kind !== 'command' || envelope.command === undefined) return undefined
  return analyseCommand(envelope.command, { cwd: envelope.cwd, shell: envelope.shell, home: sync.disk.home })
}

/** The projects in which the event writes or runs. Only recent commands are parsed: history has too many. */
function placesOf(sync: Sync, envelope: Envelope, isRecent: boolean): Project[] {
  const { disk } = sync
  const effects = isRecent ? effectsOf(sync, envelope) : undefined
  const files = effects?.writes ?? pathsOf(envelope)
  const folders = [
    // A claim or a note may name a project's own folder.
    ...files.map((path) => (envelope.kind !== 'edit' && disk.worktree(path) ? path : resolvePath(path, '..'))),
    ...(effects?.runs.map((run) => run.cwd) ?? []),
    ...(envelope.kind !== 'edit' && envelope.cwd ? [envelope.cwd] : []),
  ]
  const here = envelope.cwd ? disk.projectOf(envelope.cwd) : undefined
  return [...new Set(folders)].flatMap((folder) => {
    const project = disk.projectOf(folder)
    if (project.git) return project
    if (here && isWithin(here.key, project.key) && !disk.isBroad(here.key)) return here
    return disk.isBroad(project.key) ? [] : project
  })
}

/** A result names no folder, so that of an excluded call is known only by its call's being absent. */
function isOrphan(sync: Sync, envelope: Envelope): boolean {
  return 'status' in envelope && envelope.cwd === '' && !sync.bus.events.has(envelope)
}
