import { countsAs, type Entry, type Project } from '@agent-sync/bus'
import { type Envelope, isWithin, lastTime, resolvePath } from '@agent-sync/contract'
import { footprintOf } from '@agent-sync/ledger'
import { traitsOf } from '@agent-sync/ledger/shell'
import { effectsOf } from '../model/commands.ts'
import { pathsIn } from '../model/exclusion.ts'
import {
  CLAIM_MARK,
  DETACHED_MARK,
  GIT_MARK,
  inputMark,
  LASTING_MARK,
  MARKED_MS,
  readMark,
  runMark,
  writeMark,
} from '../model/marks.ts'
import type { Sync } from '../model/sync.ts'
import { isResult } from './conclusions.ts'
import { withoutFileText } from './outputs.ts'
import { modeAskedFor } from './phrases.ts'

/** Finds out where each envelope belongs. It looks at the disk and parses commands, so it runs outside the lock. */
export function toEntries(sync: Sync, envelopes: readonly Envelope[]): Entry[] {
  const markedSince = sync.now() - MARKED_MS
  return withoutFileText(sync, envelopes).map((envelope) => {
    const isRecent = lastTime(envelope) >= markedSince
    const entry = locate(sync, envelope)
    if (sync.settings.exclude.length > 0) entry.excluded ||= isOrphan(sync, envelope)
    if (countsAs('placed', envelope.kind)) entry.places = placesOf(sync, envelope, isRecent)
    return isRecent ? { ...entry, ...marksOf(sync, envelope) } : entry
  })
}

/** The part of an entry that decides whether it may be shown. */
export function locate(sync: Sync, envelope: Envelope): Entry {
  const { cwd } = envelope
  const home = cwd ? { project: sync.disk.projectOf(cwd), excluded: sync.isExcluded(cwd) } : undefined
  const switchesTo = envelope.kind === 'prompt' && !envelope.automatic ? modeAskedFor(envelope.text) : undefined
  return { envelope, home, switchesTo, mayBeHeld: true, excluded: touchesExcluded(sync, envelope) }
}

function marksOf(sync: Sync, envelope: Envelope): Pick<Entry, 'marks' | 'reads' | 'writes'> {
  const footprint = footprintOf(envelope, sync.disk)
  const reads = footprint.reads.map(readMark)
  const marks = [...reads, ...footprint.writes.map(writeMark), ...footprint.runs.map(runMark)]
  marks.push(...footprint.inputs.map(inputMark), ...(footprint.gitPaths.length > 0 ? [GIT_MARK] : []))
  if (envelope.kind === 'command' && (envelope.background || traitsOf(envelope).detaches)) marks.push(LASTING_MARK)
  if (envelope.kind === 'command' && effectsOf(sync, envelope).runs.some((run) => run.detached))
    marks.push(DETACHED_MARK)
  const hasRun = 'status' in envelope && envelope.status !== 'denied'
  return {
    reads,
    writes: hasRun ? footprint.writes.map(writeMark) : [],
    marks: envelope.kind === 'claim' ? [...marks, CLAIM_MARK] : marks,
  }
}

export function touchesExcluded(sync: Sync, envelope: Envelope): boolean {
  if (sync.settings.exclude.length === 0) return false
  const effects = envelope.kind === 'command' && effectsOf(sync, envelope)
  const named = effects ? [...effects.reads, ...effects.writes, ...effects.discards] : []
  const visited = effects
    ? [...traitsOf({ ...envelope, home: sync.disk.home }).folders, ...effects.runs.map((run) => run.cwd)]
    : []
  const text = envelope.kind === 'command' ? envelope.command : envelope.kind === 'tool' ? envelope.text : undefined
  const folders = [envelope.cwd, ...visited]
  const mentioned = text === undefined ? [] : [...new Set(folders)].flatMap((cwd) => pathsIn(text, cwd, sync.disk.home))
  return [...folders, ...pathsOf(envelope), ...named, ...mentioned].some(sync.isExcluded)
}

function pathsOf(envelope: Envelope): readonly string[] {
  return 'paths' in envelope ? (envelope.paths ?? []) : 'path' in envelope ? [envelope.path] : []
}

/** The projects in which the event writes or runs. Only recent commands are parsed: history has too many. */
function placesOf(sync: Sync, envelope: Envelope, isRecent: boolean): Project[] {
  const { disk } = sync
  const effects = isRecent && envelope.kind === 'command' ? effectsOf(sync, envelope) : undefined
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
  return isResult(envelope) && !sync.bus.events.find(envelope)
}
