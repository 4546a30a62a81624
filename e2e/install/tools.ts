import { readdirSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { codexSession } from '@agent-sync/testkit/sessions'
import { execa } from 'execa'
import { inject } from 'vitest'
import type { World } from '../support/world.ts'

export const clone = inject('clone')

/** Package managers keep the developer's registry settings and caches. The product runs in a world. */
export const installer = execa({ preferLocal: true, localDir: import.meta.dirname })

export function tarball(name: string): string {
  const file = readdirSync(join(clone, 'dist')).find(
    (entry) => entry.replace(/-[\d.]+tgz$/, '') === `agent-sync-${name}`,
  )
  return join(clone, 'dist', file ?? `${name} was not packed`)
}

/** The executable of that Node release. */
export async function nodeAt(version: string): Promise<string> {
  const { stdout } = await installer({ cwd: clone })`npx -y --package node@${version} -- node --print process.execPath`
  return stdout
}

/** What lets a command that runs in a world's scratch home install packages. */
export async function registryAccess(): Promise<Record<string, string | undefined>> {
  const certificates = Object.entries(process.env).filter(([name]) => /^NODE_EXTRA_CA_CERTS$|_proxy$/i.test(name))
  return {
    ...Object.fromEntries(certificates),
    npm_config_offline: undefined,
    pnpm_config_offline: undefined,
    npm_config_userconfig: join(homedir(), '.npmrc'),
    npm_config_cache: (await installer`npm config get cache`).stdout,
    pnpm_config_store_dir: join((await installer({ cwd: clone })`pnpm store path`).stdout, '..'),
  }
}

/** Gives the world a Codex session, and gives its file. */
export async function addSession(world: World): Promise<string> {
  const session = codexSession({ cwd: world.project, startMs: Date.now() - 60_000 })
  session.prompt('把窗口改成20').edit('strategy.py').run('pytest', { exitCode: 1 }).conclude('改好了')
  const path = join(world.home, session.path)
  await world.write(path, session.take())
  return path
}
