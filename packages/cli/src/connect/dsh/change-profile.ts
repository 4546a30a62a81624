// `dsh plugin` does more than it is asked. DSH 0.1 lists every dependency that could be a bundle as one, also where the
// person has inserted its row, and pnpm evicts the packages that the person has put in `node_modules` by hand.
import { existsSync, mkdirSync, readFileSync, renameSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { asArray } from '@agent-sync/contract'
import { hashText } from '@agent-sync/contract/parser'
import { removePath } from '@agent-sync/core'
import { writeFileSync as replaceFile } from 'atomically'
import { type Dsh, repeatedRows } from './command.ts'
import { BUNDLES, namesIn, openManifest, PLUGIN, type Profile } from './profiles.ts'

const LOCKFILE = 'pnpm-lock.yaml'
/** The files in which pnpm records what a profile has. */
const RECORDS = [
  'package.json',
  'pnpm-workspace.yaml',
  LOCKFILE,
  'node_modules/.modules.yaml',
  'node_modules/.pnpm/lock.yaml',
  'node_modules/.pnpm-workspace-state-v1.json',
]

/** Adds our plugin and changes nothing else. If DSH would not start after that, the profile is put back. */
export function addPlugin(dsh: Dsh, profile: Profile, tarball: string): void {
  // This also creates a profile that DSH ships.
  const repeated = repeatedRows(dsh, profile)
  // The tarball lives in the profile: on Windows DSH hands its arguments to a shell, which splits a path at spaces.
  const name = tarballName(tarball)
  const restore = snapshot([...RECORDS, name].map((file) => join(profile.folder, file)))
  const [modules, earlier] = [join(profile.folder, 'node_modules'), join(profile.folder, 'agent-sync-earlier')]
  const added = existsSync(modules) ? join(modules, PLUGIN) : modules
  if (existsSync(join(modules, PLUGIN))) move([PLUGIN], modules, earlier)
  try {
    replaceFile(join(profile.folder, name), readFileSync(tarball))
    runPluginCommand(dsh, profile, 'add', `file:${name}`)
    const [id] = repeatedRows(dsh, profile).filter((each) => !repeated.includes(each))
    if (id) throw new Error(`It has a row "${id}" already, and DSH does not start with two. Remove yours.`)
  } catch (error) {
    removePath(added)
    restore()
    throw error
  } finally {
    moveBack(earlier, modules)
  }
}

/** Named by its content, since pnpm does not reinstall a tarball of the same name. */
export function tarballName(tarball: string): string {
  return `agent-sync-plugin-${hashText(readFileSync(tarball, 'latin1'))}.tgz`
}

/** Runs `dsh plugin`, and undoes what it did to anything but our plugin. */
export function runPluginCommand(dsh: Dsh, profile: Profile, verb: 'add' | 'remove', spec: string): void {
  const bundles = asArray(openManifest(profile).get(BUNDLES))
  const [modules, aside] = [join(profile.folder, 'node_modules'), join(profile.folder, 'agent-sync-aside')]
  const lockfile = read(join(profile.folder, LOCKFILE))?.toString() ?? ''
  const byHand = packagesIn(modules).filter((name) => !new RegExp(`^ {2}'?${name}@`, 'm').test(lockfile))
  try {
    move(byHand, modules, aside)
    dsh('plugin', '--profile', profile.name, verb, spec)
  } finally {
    moveBack(aside, modules)
  }

  const manifest = openManifest(profile)
  const wanted = verb === 'add' ? [...new Set([...bundles, PLUGIN])] : bundles.filter((name) => name !== PLUGIN)
  if (wanted.join() === asArray(manifest.get(BUNDLES)).join()) return
  manifest.set(BUNDLES, wanted)
  manifest.save()
}

function packagesIn(modules: string): string[] {
  return namesIn(modules)
    .filter((name) => !name.startsWith('.'))
    .flatMap((name) => (name.startsWith('@') ? namesIn(join(modules, name)).map((inner) => `${name}/${inner}`) : name))
}

/** Skips a package that the destination already has. */
function move(names: string[], from: string, to: string): void {
  for (const name of names.filter((each) => !existsSync(join(to, each)))) {
    mkdirSync(dirname(join(to, name)), { recursive: true })
    renameSync(join(from, name), join(to, name))
  }
}

function moveBack(aside: string, modules: string): void {
  move(packagesIn(aside), aside, modules)
  removePath(aside)
}

/** Gives a function that puts the files back as they are now. */
function snapshot(paths: string[]): () => void {
  const saved = paths.map((path) => ({ path, bytes: read(path) }))
  return () => {
    for (const { path, bytes } of saved) {
      if (!bytes) removePath(path)
      else if (!read(path)?.equals(bytes)) replaceFile(path, bytes)
    }
  }
}

function read(path: string): Buffer | undefined {
  return existsSync(path) ? readFileSync(path) : undefined
}
