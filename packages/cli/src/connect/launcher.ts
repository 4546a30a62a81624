// The launcher in the data folder. It outlives the package that wrote it, and gives hooks and servers their folders.
import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join, posix, win32 } from 'node:path'
import { asObject, asString, parseObject, SyncError } from '@agent-sync/contract'
import { type Machine, quoteForSh, type Setup } from '@agent-sync/contract/host'
import { dataFolder, removePath } from '@agent-sync/core'
import { writeFileSync as replaceFile } from 'atomically'
import { type Build, ENTRY } from './build.ts'

export const BIN_FOLDER = 'bin'
const SHELL_LAUNCHER = 'agent-sync'
const NODE_LAUNCHER = 'agent-sync.cjs'
const PINS = 'agent-sync-pins.json'
const COPY = 'agent-sync-copy'
const SIGNATURE = 'Written by "agent-sync connect".'

export interface Site {
  /** The data folder. */
  folder: string
  platform: NodeJS.Platform
  /** Node's path. */
  node: string
}

/** The paths and variables that `connect` recorded for the launcher. */
export interface Pins {
  node: string
  /** The installed package's entry. While it exists it is used, so an upgrade takes effect at once. */
  entry?: string
  env: Record<string, string>
}

const NODE_SCRIPT = `// ${SIGNATURE}
const { existsSync } = require('node:fs')
const { dirname } = require('node:path')
const { entry, env } = require('./${PINS}')
for (const name in env) process.env[name] ||= env[name]
process.env.AGENT_SYNC_HOME = dirname(__dirname)
require(entry && existsSync(entry) ? entry : './${COPY}/${ENTRY}')
`

function shellScript(node: string, script: string): string {
  return `#!/bin/sh
# ${SIGNATURE}
unset NODE_OPTIONS NODE_EXTRA_CA_CERTS
node=${quoteForSh(node)}
[ -x "$node" ] || node=node
exec "$node" ${quoteForSh(script)} "$@"
`
}

export function siteOf(machine: Machine): Site {
  // On Windows, Node's path may lead through a version manager's link, which moves or ends with the shell.
  return { folder: dataFolder(machine), platform: process.platform, node: realpathSync(process.execPath) }
}

/** Windows runs Node itself: a `.cmd` shim cannot be spawned without a shell, and is read in the console's code page. */
export function launcherAt({ folder, platform, node }: Site): Setup['launcher'] {
  if (platform === 'win32') return [node, win32.join(folder, BIN_FOLDER, NODE_LAUNCHER)]
  return [posix.join(folder, BIN_FOLDER, SHELL_LAUNCHER)]
}

/** The machine as hooks and servers see it: this shell's variables over those that `connect` recorded. */
export function pinnedMachine(): Machine {
  const machine = { home: homedir(), env: process.env }
  return { ...machine, env: { ...readPins(dataFolder(machine))?.env, ...machine.env } }
}

export function readPins(folder: string): Pins | undefined {
  const path = join(folder, BIN_FOLDER, PINS)
  const pins = existsSync(path) ? parseObject(readFileSync(path)) : undefined
  return (
    pins && { node: asString(pins.node) ?? '', entry: asString(pins.entry), env: asObject(pins.env) as Pins['env'] }
  )
}

/** Whether all that the launcher needs is there. */
export function isLauncherWhole(folder: string): boolean {
  return [SHELL_LAUNCHER, NODE_LAUNCHER, PINS, join(COPY, ENTRY)].every((name) =>
    existsSync(join(folder, BIN_FOLDER, name)),
  )
}

/** Returns whether anything differed. */
export function installLauncher(
  { folder, node }: Site,
  build: Build,
  env: Pins['env'],
  { dryRun = false } = {},
): boolean {
  const bin = join(folder, BIN_FOLDER)
  const taken = [SHELL_LAUNCHER, NODE_LAUNCHER].map((name) => join(bin, name)).find(isSomebodyElses)
  if (taken)
    throw new SyncError('bad-setting', `${taken} is not our launcher. Set AGENT_SYNC_HOME to a folder of its own.`)
  const code = build.code()
  // An entry goes after the chunks that it imports.
  const names = readdirSync(code).sort((a, b) => Number(b.startsWith('chunk')) - Number(a.startsWith('chunk')))
  const pins: Pins = { node, entry: build.isInstalled ? join(code, ENTRY) : undefined, env }
  const wanted = new Map([
    ...names.map((name) => [join(bin, COPY, name), readFileSync(join(code, name))] as const),
    [join(bin, PINS), Buffer.from(`${JSON.stringify(pins, null, 2)}\n`)],
    [join(bin, NODE_LAUNCHER), Buffer.from(NODE_SCRIPT)],
    [join(bin, SHELL_LAUNCHER), Buffer.from(shellScript(node, join(bin, NODE_LAUNCHER)))],
  ])

  const changed = [...wanted].filter(([path, bytes]) => !existsSync(path) || !readFileSync(path).equals(bytes))
  if (dryRun || changed.length === 0) return changed.length > 0
  for (const [path, bytes] of changed) {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 })
    replaceFile(path, bytes, { mode: path === join(bin, SHELL_LAUNCHER) ? 0o700 : 0o600 })
  }
  for (const name of readdirSync(join(bin, COPY))) if (!names.includes(name)) removePath(join(bin, COPY, name))
  return true
}

/** Returns whether there was one. */
export function removeLauncher(folder: string, { dryRun = false } = {}): boolean {
  const bin = join(folder, BIN_FOLDER)
  if (!existsSync(join(bin, PINS))) return false
  if (dryRun) return true
  const scripts = [SHELL_LAUNCHER, NODE_LAUNCHER].filter((name) => !isSomebodyElses(join(bin, name)))
  for (const name of [...scripts, COPY, PINS]) removePath(join(bin, name))
  if (readdirSync(bin).length === 0) removePath(bin)
  return true
}

/** The data folder's `bin/` may be the person's own, where npm puts a command of the same name. */
function isSomebodyElses(path: string): boolean {
  return existsSync(path) && !readFileSync(path, 'utf8').slice(0, 100).includes(SIGNATURE)
}
