import { existsSync } from 'node:fs'
import { cp, mkdtemp, readdir, rename, symlink } from 'node:fs/promises'
import { basename, delimiter, join } from 'node:path'
import { execa } from 'execa'
import { inject } from 'vitest'
import type { Exit, Running, StartOptions } from './process.ts'
import type { World } from './world.ts'

export interface Cli {
  /** Runs `agent-sync` to its end, whatever the exit code. */
  run: (args: string[], options?: StartOptions) => Promise<Exit>
  start: (args: string[], options?: StartOptions) => Running
  /** Adds `--json` and parses each line. Throws unless the exit code is 0. */
  json: <T = Record<string, unknown>>(args: string[], options?: StartOptions) => Promise<T[]>
}

const CHECKOUT = join(import.meta.dirname, '../..')
/** The packages that a package's build packs too. */
const CARRIED: Record<string, string[]> = { cli: ['dsh-plugin'] }
const tarballs = new Map<string, Promise<string>>()

/** The tarball of `packages/<name>`, which the test files of a run share. */
export function pack(name: string): Promise<string> {
  const tarball = tarballs.get(name) ?? build(name)
  tarballs.set(name, tarball)
  return tarball
}

/** Installs the packed CLI as a user would, and puts `agent-sync` on the world's PATH. */
export async function installCli(world: World): Promise<Cli> {
  const prefix = join(world.root, 'npm')
  await world.run('npm', ['install', '--global', '--prefix', prefix, '--no-audit', await pack('cli')])
  world.env.PATH = [process.platform === 'win32' ? prefix : join(prefix, 'bin'), world.env.PATH].join(delimiter)
  return {
    run: (args, options) => world.start('agent-sync', args, options).exited,
    start: (args, options) => world.start('agent-sync', args, options),
    async json<T>(args: string[], options?: StartOptions) {
      const { stdout } = await world.run('agent-sync', [...args, '--json'], options)
      return stdout
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line) as T)
    },
  }
}

/** Builds in a copy, so that runs which share a checkout never see each other's half-written `dist`. */
async function build(name: string): Promise<string> {
  const tarball = join(inject('runFolder'), `${name}.tgz`)
  if (existsSync(tarball)) return tarball

  // Two test files may build at once, so each has a folder of its own and only a whole tarball gets the name.
  const stage = await mkdtemp(join(inject('runFolder'), name))
  const packed = join(stage, 'packed.tgz')
  for (const built of [name, ...(CARRIED[name] ?? [])]) {
    const [source, copy] = [join(CHECKOUT, 'packages', built), join(stage, 'packages', built)]
    await cp(source, copy, { recursive: true, filter: (path) => !['dist', 'node_modules'].includes(basename(path)) })
    await linkMissing(source, copy)
  }
  await linkMissing(CHECKOUT, stage)
  await linkMissing(join(CHECKOUT, 'packages'), join(stage, 'packages'))

  await execa('pnpm', ['pack', '--out', packed], {
    cwd: join(stage, 'packages', name),
    preferLocal: true,
    localDir: import.meta.dirname,
    // An install here would write through the links into the checkout.
    env: { pnpm_config_verify_deps_before_run: 'false' },
  })
  await rename(packed, tarball)
  return tarball
}

async function linkMissing(from: string, to: string): Promise<void> {
  for (const entry of await readdir(from, { withFileTypes: true })) {
    const [original, link] = [join(from, entry.name), join(to, entry.name)]
    if (existsSync(link) || ['.git', 'dist'].includes(entry.name)) continue
    await (entry.isDirectory() ? symlink(original, link, 'junction') : cp(original, link))
  }
}
