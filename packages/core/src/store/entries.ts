import type { Entry, Project } from '@agent-sync/bus'
import { type Envelope, isWithin, lastTime, resolvePath } from '@agent-sync/contract'
import { analyseCommand, footprintOf } from '@agent-sync/ledger'
import type { Sync } from '../sync.ts'
import { CLAIM_MARK, MARKED_MS, readMark, runMark, writeMark } from './marks.ts'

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
    if (!touchesFiles(envelope)) return entry

    if (envelope.kind !== 'read') entry.places = placesOf(sync, envelope, isRecent)
    if (isRecent) {
      const { reads, writes, runs } = footprintOf(envelope, sync.disk)
      entry.glances = reads.map(readMark)
      entry.marks = [
        ...entry.glances,
        ...writes.map(writeMark),
        ...runs.map(runMark),
        ...(envelope.kind === 'claim' ? [CLAIM_MARK] : []),
      ]
    }
    return entry
  })
}

export function touchesExcluded(sync: Sync, envelope: Envelope): boolean {
  if (sync.settings.exclude.length === 0) return false
  const effects = effectsOf(sync, envelope)
  const named = effects
    ? [...effects.reads, ...effects.writes, ...effects.discards, ...effects.runs.map((run) => run.cwd)]
    : []
  return [envelope.cwd, ...('paths' in envelope ? (envelope.paths ?? []) : []), ...named].some(sync.isExcluded)
}

function touchesFiles({ kind }: Envelope): boolean {
  return kind === 'edit' || kind === 'command' || kind === 'read' || kind === 'claim' || kind === 'note'
}

function effectsOf(sync: Sync, envelope: Envelope) {
  if (envelope.kind !== 'command' || envelope.command === undefined) return undefined
  return analyseCommand(envelope.command, { cwd: envelope.cwd, shell: envelope.shell, home: sync.disk.home })
}

/** The projects in which the event writes or runs. Only recent commands are parsed: history has too many. */
function placesOf(sync: Sync, envelope: Envelope, isRecent: boolean): Project[] {
  const { disk } = sync
  const effects = isRecent ? effectsOf(sync, envelope) : undefined
  const files = effects?.writes ?? ('paths' in envelope ? (envelope.paths ?? []) : [])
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
