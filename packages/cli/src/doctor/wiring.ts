// The checks that open other programs' settings, which only the person's own `doctor` may do.
import { existsSync, statSync } from 'node:fs'
import { isDeepStrictEqual } from 'node:util'
import { asString, messageOf } from '@agent-sync/contract'
import type { Installation, Machine } from '@agent-sync/contract/host'
import type { Check } from '@agent-sync/core/internal'
import { hookCommand, mcpCommand, type Site } from '../connect/commands.ts'
import { siteOf } from '../connect/connect.ts'
import { DSH, findProfiles, pluginIn } from '../connect/dsh.ts'
import { findBound, findHooks, findServer, mcpFileOf, openSettings } from '../connect/entries.ts'
import { isLauncherWhole, readPins } from '../connect/launcher.ts'
import { installed, isApproved } from '../connect/programs.ts'
import type { SettingsFile } from '../connect/settings-file.ts'
import type { Program } from '../hosts.ts'

export interface Wiring {
  checks: Check[]
  /** By participant, the time from which all its hooks should run. */
  hookedSince: Record<string, number>
}

const reconnect = (participant = '') => `Run "${`agent-sync connect ${participant}`.trim()}".`

export function checkWiring(machine: Machine, programs: Program[]): Wiring {
  const pins = readPins(siteOf(machine).folder)
  const site = { ...siteOf(machine), ...(pins && { node: pins.node }) }
  const wiring: Wiring = { checks: [], hookedSince: {} }
  let isLauncherUsed = false

  for (const program of programs) {
    const { participant } = program
    const places = installed(program, machine)
    const checks = places.flatMap((place) => guarded(participant, () => checkInstallation(program, place, site)))
    wiring.checks.push(...checks, ...checkFolders(program, machine, pins?.env))
    const hookChecks = checks.filter(({ code }) => code !== 'mcp')
    if (places.length > 0 && hookChecks.every(({ level }) => level === 'ok'))
      wiring.hookedSince[participant] = lastChange(program, places)
    isLauncherUsed ||= checks.some(({ level }) => level === 'ok')
  }
  if (isLauncherUsed) wiring.checks.push(checkLauncher(site))
  wiring.checks.push(...guarded(DSH.participant, () => checkProfiles(machine)))
  return wiring
}

function guarded(participant: string, check: () => Check[]): Check[] {
  try {
    return check().map((result) => ({ participant, ...result }))
  } catch (error) {
    const fix = `Correct the file, then run "agent-sync connect ${participant}".`
    return [{ participant, code: 'settings-file', level: 'problem', message: messageOf(error), fix }]
  }
}

function checkInstallation(program: Program, installation: Installation, site: Site): Check[] {
  const hooks = openSettings(installation.hooksFile)
  const mcp = openSettings(mcpFileOf(installation))
  const { hookApproval } = program.host
  const checks = [checkHooks(program, hooks, site)]
  if (hookApproval && checks[0]!.level === 'ok') {
    checks.push(
      isApproved(program, hooks, mcp)
        ? { code: 'trust', level: 'ok', message: 'The hooks are trusted.' }
        : {
            code: 'trust',
            level: 'problem',
            message: 'The hooks are not trusted, so they do not run.',
            fix: hookApproval.step,
          },
    )
  }
  return [...checks, checkServer(program, mcp, site)]
}

function checkHooks(program: Program, file: SettingsFile, site: Site): Check {
  const hooks = findHooks(file, program)
  const missing = program.host.hooks.filter((binding) => !findBound(hooks, binding)).map(({ event }) => event)
  const stray = hooks
    .map(({ handler }) => asString(handler.command))
    .find((command) => command !== hookCommand(site, program))
  const problem = { level: 'problem', fix: reconnect(program.participant) } as const
  if (hooks.length === 0)
    return { ...problem, code: 'hooks', message: `No hooks in ${file.path}, so it gets no digest and no gate.` }
  if (stray)
    return {
      ...problem,
      code: 'data-folder',
      message: `The hooks in ${file.path} may not use ${site.folder}. They run: ${stray}`,
    }
  if (missing.length > 0)
    return { ...problem, code: 'hooks', message: `${file.path} lacks our hook on ${missing.join(', ')}.` }
  return { code: 'hooks', level: 'ok', message: `Hooks are in ${file.path}.` }
}

function checkServer(program: Program, file: SettingsFile, site: Site): Check {
  const entry = findServer(file, program)
  const problem = { code: 'mcp', level: 'problem', fix: reconnect(program.participant) } as const
  if (!entry) return { ...problem, message: `No MCP server in ${file.path}, so it has none of the tools.` }
  if (!isDeepStrictEqual({ command: entry.command, args: entry.args }, mcpCommand(site, program)))
    return { ...problem, message: `The MCP server in ${file.path} may not use ${site.folder}.` }
  return { code: 'mcp', level: 'ok', message: `The MCP server is in ${file.path}.` }
}

/** Other programs' hooks look for this one's sessions where `connect` saw them. */
function checkFolders(
  { participant, host }: Program,
  { env }: Machine,
  pinned: Record<string, string> | undefined,
): Check[] {
  const moved = pinned ? host.folderVariables.filter((name) => env[name] && env[name] !== pinned[name]) : []
  return moved.map((name) => ({
    participant,
    code: 'pins',
    level: 'problem',
    message: `${name} is ${env[name]} here, and ${pinned?.[name] ?? 'not set'} for hooks and MCP servers.`,
    fix: reconnect(participant),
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

function checkProfiles(machine: Machine): Check[] {
  return findProfiles(machine).map((profile) =>
    pluginIn(profile).isActive
      ? { code: 'profile', level: 'ok', message: `The plugin is in the profile ${profile.name}.` }
      : {
          code: 'profile',
          level: 'problem',
          message: `The profile ${profile.name} lacks the plugin.`,
          fix: reconnect(DSH.participant),
        },
  )
}

/** An approval is kept in the MCP file. */
function lastChange({ host }: Program, places: Installation[]): number {
  const files = places.flatMap((place) => (host.hookApproval ? [place.hooksFile, mcpFileOf(place)] : place.hooksFile))
  return Math.max(...files.map((path) => statSync(path).mtimeMs))
}
