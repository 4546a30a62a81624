// The launcher in the data folder. It outlives the package that wrote it, and gives hooks and servers their folders.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { asObject, asString, parseObject } from '@agent-sync/contract'
import writeFileAtomic from 'write-file-atomic'
import { type Build, ENTRY } from './build.ts'
import { BIN_FOLDER, NODE_LAUNCHER, quoteForSh, SHELL_LAUNCHER, type Site } from './commands.ts'

const PINS = 'pins.json'
const COPY = 'copy'

/** What `connect` saw. */
export interface Pins {
  node: string
  /** The installed package's entry. While it exists it is used, so an upgrade takes effect at once. */
  entry?: string
  env: Record<string, string>
}

const NODE_SCRIPT = `// Written by "agent-sync connect".
const { existsSync } = require('node:fs')
const { dirname } = require('node:path')
const { entry, env } = require('./${PINS}')
for (const name in env) process.env[name] ||= env[name]
process.env.AGENT_SYNC_HOME = dirname(__dirname)
require(entry && existsSync(entry) ? entry : './${COPY}/${ENTRY}')
`

function shellScript(node: string, script: string): string {
  return `#!/bin/sh
# Written by "agent-sync connect".
unset NODE_OPTIONS NODE_EXTRA_CA_CERTS
node=${quoteForSh(node)}
[ -x "$node" ] || node=node
exec "$node" ${quoteForSh(script)} "$@"
`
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
    writeFileAtomic.sync(path, bytes, { mode: path === join(bin, SHELL_LAUNCHER) ? 0o700 : 0o600 })
  }
  for (const name of readdirSync(join(bin, COPY))) if (!names.includes(name)) rmSync(join(bin, COPY, name))
  return true
}

/** Returns whether there was one. */
export function removeLauncher(folder: string, { dryRun = false } = {}): boolean {
  const bin = join(folder, BIN_FOLDER)
  if (!existsSync(join(bin, PINS))) return false
  if (dryRun) return true
  for (const name of [SHELL_LAUNCHER, NODE_LAUNCHER, COPY, PINS])
    rmSync(join(bin, name), { recursive: true, force: true })
  if (readdirSync(bin).length === 0) rmSync(bin, { recursive: true })
  return true
}
