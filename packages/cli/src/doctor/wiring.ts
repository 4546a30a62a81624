// The checks that open other programs' settings, which only the person's own `doctor` may do.
import { existsSync } from 'node:fs'
import { messageOf } from '@agent-sync/contract'
import type { Finding, Machine } from '@agent-sync/contract/host'
import type { Check } from '@agent-sync/core/internal'
import { DSH } from '@agent-sync/participants/dsh'
import { findDsh } from '../connect/dsh/command.ts'
import { inspectProfile } from '../connect/dsh/plugin.ts'
import { findProfiles } from '../connect/dsh/profiles.ts'
import { isLauncherWhole, readPins, type Site, siteOf } from '../connect/launcher.ts'
import { inspect, installed } from '../connect/programs.ts'
import type { Program } from '../hosts.ts'

export interface Wiring {
  checks: Check[]
  /** By participant, the time from which all its hooks should run. */
  hookedSince: Record<string, number>
}

const reconnect = (participant = '') => `Run "${`agent-sync connect ${participant}`.trim()}".`

const NOTHING_CONNECTED: Check = {
  code: 'connected',
  level: 'problem',
  message: 'No agent is connected, so none gets a digest, the gate or the tools.',
  fix: 'Start an agent once, then run "agent-sync connect".',
}

export function checkWiring(machine: Machine, programs: Program[]): Wiring {
  const pins = readPins(siteOf(machine).folder)
  const site = { ...siteOf(machine), ...(pins && { node: pins.node }) }
  const checks: Check[] = []
  const hookedSince: Wiring['hookedSince'] = {}

  for (const program of programs) {
    const { participant } = program
    const times: number[] = []
    const own = installed(program, machine).flatMap((place) =>
      checksOf(participant, () => {
        const { findings, changedAt } = inspect(program, place, site)
        times.push(changedAt)
        return findings
      }),
    )
    if (times.length > 0 && own.every(({ code, level }) => code === 'mcp' || level !== 'problem'))
      hookedSince[participant] = Math.max(...times)
    checks.push(...own, ...checksOf(participant, () => checkFolders(program, machine, pins?.env)))
  }
  if (checks.some(({ level }) => level === 'ok')) checks.push(checkLauncher(site))

  const profiles = findProfiles(machine)
  const dsh = profiles.length > 0 ? findDsh(machine) : undefined
  checks.push(...profiles.flatMap((profile) => checksOf(DSH.participant, () => inspectProfile(profile, dsh))))
  return { checks: checks.length > 0 ? checks : [NOTHING_CONNECTED], hookedSince }
}

function checksOf(participant: string, find: () => Finding[]): Check[] {
  try {
    return find().map((finding) => ({
      participant,
      ...(finding.level === 'problem' && { fix: reconnect(participant) }),
      ...finding,
    }))
  } catch (error) {
    const fix = `Correct the file, then run "agent-sync connect ${participant}".`
    return [{ participant, code: 'settings-file', level: 'problem', message: messageOf(error), fix }]
  }
}

/** Other programs' hooks look for this one's sessions where `connect` saw them. */
function checkFolders({ host }: Program, { env }: Machine, pinned: Record<string, string> | undefined): Finding[] {
  const moved = pinned ? host.folderVariables.filter((name) => env[name] && env[name] !== pinned[name]) : []
  return moved.map((name) => ({
    code: 'pins',
    level: 'problem',
    message: `${name} is ${env[name]} here, and ${pinned?.[name] ?? 'not set'} for hooks and MCP servers.`,
  }))
}

function checkLauncher({ folder, node }: Site): Check {
  const problem = { code: 'launcher', level: 'problem', fix: reconnect() } as const
  if (!isLauncherWhole(folder))
    return { ...problem, message: 'The launcher that hooks and MCP servers start is missing.' }
  if (!existsSync(node)) return { ...problem, message: `The launcher's Node, ${node}, is gone.` }
  const { entry } = readPins(folder) ?? {}
  if (entry && existsSync(entry))
    return { code: 'launcher', level: 'ok', message: `Hooks and MCP servers run ${entry}.` }
  const message = 'Hooks and MCP servers run the copy that "connect" made.'
  return entry
    ? { code: 'launcher', level: 'note', message, fix: `The package has moved. ${reconnect()}` }
    : { code: 'launcher', level: 'ok', message }
}
