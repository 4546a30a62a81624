// A world with the packed plugin added to one DSH profile.
import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import { it } from 'vitest'
import { addDshPlugin, dshRelease, pack, type World } from '../support/index.ts'

export const PACKAGE = '@agent-sync/dsh-plugin'
export const STOPPED = 'This call was stopped'

/** For what only the newest DSH has, and for what cannot differ between releases. */
export const itOnNewest = it.runIf(dshRelease === 'newest')

export const dataFolder = (world: World) => join(world.home, '.dsh/agent-sync')
export const profileFolder = (world: World, profile: string) => join(world.home, '.dsh/profiles', profile)

/** The plugin waits long for its store, so that a busy machine changes no result. */
export async function installPlugin(world: World, profile: 'headless' | 'web'): Promise<void> {
  world.env.AGENT_SYNC_WAIT_MS = '30000'
  await addDshPlugin(world, profile, await pack('dsh-plugin'))
}

export async function readData(world: World, name: string): Promise<Record<string, unknown>> {
  return JSON.parse(await world.read(join(dataFolder(world), name))) as Record<string, unknown>
}

/** The page that Codex reads about the world's project. */
export async function codexInbox(world: World): Promise<string> {
  const inbox = join(dataFolder(world), 'inbox')
  const project = (await readdir(inbox)).find((name) => name.startsWith('blog-')) ?? 'blog'
  return world.read(join(inbox, project, 'codex.md'))
}
