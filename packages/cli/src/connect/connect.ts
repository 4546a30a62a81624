import { realpathSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { messageOf, SyncError } from '@agent-sync/contract'
import type { Installation, Machine } from '@agent-sync/contract/host'
import { dataFolder, openSync, setConnected, type Sync } from '@agent-sync/core'
import { PARTICIPANTS } from '@agent-sync/participants'
import { type Program, PROGRAMS } from '../hosts.ts'
import { type Build, openBuild } from './build.ts'
import { BIN_FOLDER, type Site } from './commands.ts'
import { DSH, profilesToWire, unwireDsh, wireDsh } from './dsh.ts'
import { installLauncher, readPins, removeLauncher } from './launcher.ts'
import { installed, unwire, wire } from './programs.ts'
import { type Change, type Report, reporting } from './report.ts'

export interface Request {
  /** Defaults to all. */
  participant?: string
  dryRun?: boolean
}

export function thisMachine(): Machine {
  return { home: homedir(), env: process.env }
}

export function siteOf(machine: Machine): Site {
  // On Windows, Node's path may lead through a version manager's link, which moves or ends with the shell.
  return { folder: dataFolder(machine), platform: process.platform, node: realpathSync(process.execPath) }
}

/** The machine as hooks and servers see it: what this shell does not set, the last `connect` does. */
export function withPins(machine: Machine): Machine {
  return { ...machine, env: { ...readPins(dataFolder(machine))?.env, ...machine.env } }
}

/** Wires up the named program, or all that are found and that the `participants` setting includes. */
export async function connect({ participant, dryRun }: Request): Promise<Report[]> {
  const machine = thisMachine()
  const sync = await openSync({ ...PARTICIPANTS, machine, readOnly: dryRun })
  const build = openBuild()
  try {
    if (sync.unwritable && !dryRun) throw sync.unwritable
    const profiles = includes(participant, DSH) ? profilesToWire(machine) : []
    if (participant === DSH.participant && profiles.length === 0)
      throw notFound(DSH.label, 'No profile exists and "dsh" is not on the PATH')
    const reports = wirePrograms(sync, build, { participant, dryRun })
    return profiles.length > 0 ? [...reports, wireDsh(machine, profiles, build, { dryRun })] : reports
  } finally {
    build.close()
    sync.close()
  }
}

export async function disconnect({ participant, dryRun }: Request): Promise<Report[]> {
  const machine = withPins(thisMachine())
  const programs = PROGRAMS.filter((program) => includes(participant, program))
  const reports = programs.flatMap((program) =>
    installed(program, machine).map((place) => unwire(program, place, { dryRun })),
  )
  if (includes(participant, DSH)) reports.push(unwireDsh(machine, { dryRun }))

  const folder = dataFolder(machine)
  const hadLauncher = readPins(folder) !== undefined
  if (!participant && !reports.some(({ error }) => error) && removeLauncher(folder, { dryRun }))
    reports.push(launcherReport(folder, 'removed'))
  if (hadLauncher && !dryRun) reports.push(...(await stopReading(machine, programs)))
  return reports.filter(({ changes, steps, error }) => changes.length + steps.length > 0 || error)
}

function wirePrograms(sync: Sync, build: Build, { participant, dryRun }: Request): Report[] {
  const { machine } = sync
  const isOn = (program: Program) => sync.settings.participants.includes(program.participant)
  const found = PROGRAMS.filter((program) => includes(participant, program))
    .map((program) => ({
      program,
      places: participant ? placesOfNamed(program, machine) : installed(program, machine),
    }))
    .filter(({ places }) => places.length > 0)
  const chosen = found.filter(({ program }) => participant || isOn(program))
  const offers = found.filter((each) => !chosen.includes(each)).map(({ program }) => offer(program))
  if (chosen.length === 0) return offers

  const site = siteOf(machine)
  const earlier = readPins(site.folder)
  const env = pinnedVariables(machine, earlier?.env ?? {}, participant)
  const hasChanged = installLauncher(site, build, env, { dryRun })
  const reports = chosen.flatMap(({ program, places }) => {
    const wired = places.map((place) => wire(program, place, site, { dryRun }))
    if (!dryRun && !isOn(program) && wired.some(({ error }) => !error)) setConnected(sync, program.participant, true)
    return wired
  })
  return [launcherReport(site.folder, !hasChanged ? 'unchanged' : earlier ? 'updated' : 'added'), ...reports, ...offers]
}

/** A program that is asked for by name need not have run yet, if it can be in only one place. */
function placesOfNamed(program: Program, machine: Machine): Installation[] {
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

/** The settings files are already clean, so a store that cannot be opened is one more line in the report. */
async function stopReading(machine: Machine, programs: Program[]): Promise<Report[]> {
  try {
    const sync = await openSync({ ...PARTICIPANTS, machine })
    try {
      for (const { participant } of programs) setConnected(sync, participant, false)
    } finally {
      sync.close()
    }
    return []
  } catch (error) {
    return [{ ...OWN, changes: [], steps: [], error: messageOf(error) }]
  }
}

const OWN = { participant: 'agent-sync', label: 'agent-sync' }

function launcherReport(folder: string, action: Change['action']): Report {
  return { ...OWN, changes: [{ what: 'launcher', action, path: join(folder, BIN_FOLDER) }], steps: [] }
}

function offer({ participant, label }: Program): Report {
  return reporting(participant, label, ({ steps }) =>
    steps.push(`It is installed, but off. To include it, run "agent-sync connect ${participant}".`),
  )
}

function includes(requested: string | undefined, { participant }: { participant: string }): boolean {
  return requested === undefined || requested === participant
}

function notFound(label: string, why: string): SyncError {
  return new SyncError('bad-argument', `${label} was not found. ${why}. Start it once, then run this again.`)
}
