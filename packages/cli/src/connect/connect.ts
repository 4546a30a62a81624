import { homedir } from 'node:os'
import { join } from 'node:path'
import { messageOf, SyncError } from '@agent-sync/contract'
import type { Machine, Place } from '@agent-sync/contract/host'
import { openSync, type Sync } from '@agent-sync/core'
import { PARTICIPANTS } from '@agent-sync/participants'
import { DSH } from '@agent-sync/participants/dsh'
import { type Program, PROGRAMS } from '../hosts.ts'
import { type Build, openBuild } from './build.ts'
import { unwireDsh, wireDsh } from './dsh/plugin.ts'
import { BIN_FOLDER, installLauncher, pinnedMachine, readPins, removeLauncher, siteOf } from './launcher.ts'
import { installed, unwire, wire } from './programs.ts'
import { disconnectedIn, setReading } from './reading.ts'
import { type Change, isEmpty, type Report } from './report.ts'

export interface Request {
  /** Defaults to all. */
  participant?: string
  dryRun?: boolean
}

const OWN = { participant: 'agent-sync', label: 'agent-sync' }

/** Wires up the named program, or all that are found and that the `participants` setting includes. */
export async function connect({ participant, dryRun }: Request): Promise<Report[]> {
  const machine = { home: homedir(), env: process.env }
  const sync = await openSync({ ...PARTICIPANTS, machine, readOnly: dryRun })
  const build = openBuild()
  try {
    if (sync.unwritable && !dryRun) throw sync.unwritable
    const reports = wirePrograms(sync, machine, build, { participant, dryRun })
    if (includes(participant, DSH)) reports.push(wireDsh(machine, build, { dryRun }))
    if (participant === DSH.participant && reports.every(isEmpty))
      throw notFound(DSH.label, 'No profile exists and "dsh" is not on the PATH')
    return reports.filter((report) => !isEmpty(report))
  } finally {
    build.close()
    sync.close()
  }
}

/** Takes out what `connect` put in, and has the program's sessions no longer read. */
export async function disconnect({ participant, dryRun }: Request): Promise<Report[]> {
  const machine = pinnedMachine()
  const { folder } = siteOf(machine)
  const programs = PROGRAMS.filter((program) =>
    participant ? program.participant === participant : installed(program, machine).length > 0,
  )
  // DSH goes first: removing its row's settings can switch on a program that the row had left out.
  const reports = includes(participant, DSH) ? [unwireDsh(machine, { dryRun })] : []
  if (programs.length > 0) reports.push(...(await unwirePrograms(programs, machine, dryRun)))
  const isInUse = reports.some((report) => report.error && report.participant !== OWN.participant)
  if (!participant && !isInUse && removeLauncher(folder, { dryRun })) reports.push(launcherReport(folder, 'removed'))
  return reports.filter((report) => !isEmpty(report))
}

function wirePrograms(sync: Sync, machine: Machine, build: Build, { participant, dryRun }: Request): Report[] {
  const site = siteOf(machine)
  const earlier = readPins(site.folder)
  // A full `disconnect` removes the launcher, and is then undone. A program disconnected by name must be connected by name.
  const wanted = [...sync.settings.participants, ...(earlier ? [] : disconnectedIn(site.folder))]
  const found = PROGRAMS.filter((program) => includes(participant, program))
    .map((program) => ({
      program,
      places: participant ? placesOfNamed(program, machine) : installed(program, machine),
    }))
    .filter(({ places }) => places.length > 0)
  const chosen = found.filter(({ program }) => participant || wanted.includes(program.participant))
  const offers = found.filter((each) => !chosen.includes(each)).map(({ program }) => offer(program))
  if (chosen.length === 0) return offers

  const env = pinnedVariables(machine, earlier?.env ?? {}, participant)
  const hasChanged = installLauncher(site, build, env, { dryRun })
  const reports = chosen.flatMap(({ program, places }) => {
    const wired = places.map((place) => wire(program, place, site, { dryRun }))
    return wired.every(({ error }) => error) ? wired : setReading(sync, program, true, wired, dryRun)
  })
  return [launcherReport(site.folder, !hasChanged ? 'unchanged' : earlier ? 'updated' : 'added'), ...reports, ...offers]
}

/** A store that does not open is one more report, and no reason to leave hooks behind. */
async function unwirePrograms(programs: Program[], machine: Machine, dryRun?: boolean): Promise<Report[]> {
  const unwired = (program: Program) =>
    installed(program, machine).map((place) => unwire(program, place, siteOf(machine), { dryRun }))
  let sync: Sync
  try {
    sync = await openSync({ ...PARTICIPANTS, machine, readOnly: dryRun, toleratesBadSettings: true })
  } catch (cause) {
    const error = `The reading was not switched off. ${messageOf(cause)}`
    return [...programs.flatMap(unwired), { ...OWN, changes: [], steps: [], error }]
  }
  try {
    return programs.flatMap((program) => setReading(sync, program, false, unwired(program), dryRun))
  } finally {
    sync.close()
  }
}

/** A program that is asked for by name need not have run yet, if it can be in only one place. */
function placesOfNamed(program: Program, machine: Machine): Place[] {
  const possible = program.host.installations(machine)
  const places = possible.length === 1 ? possible : installed(program, machine)
  if (places.length > 0) return places
  throw notFound(program.label, `None of ${possible.map(({ folder }) => folder).join(', ')} exists`)
}

/** Connecting one program leaves the others' folders as they were pinned. */
function pinnedVariables({ env }: Machine, earlier: Record<string, string>, participant: string | undefined) {
  const pairs = PROGRAMS.flatMap((program) =>
    program.host.folderVariables.map((name) => [
      name,
      env[name] || (includes(participant, program) ? '' : earlier[name]),
    ]),
  )
  return Object.fromEntries(pairs.filter(([, value]) => value)) as Record<string, string>
}

function launcherReport(folder: string, action: Change['action']): Report {
  return { ...OWN, changes: [{ what: 'launcher', action, path: join(folder, BIN_FOLDER) }], steps: [] }
}

function offer({ participant, label }: Program): Report {
  const steps = [`It is installed, but off. To include it, run "agent-sync connect ${participant}".`]
  return { participant, label, changes: [], steps }
}

function includes(requested: string | undefined, { participant }: { participant: string }): boolean {
  return requested === undefined || requested === participant
}

function notFound(label: string, why: string): SyncError {
  return new SyncError('bad-argument', `${label} was not found. ${why}. Start it once, then run this again.`)
}
