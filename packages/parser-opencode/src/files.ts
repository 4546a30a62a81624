import { resolvePath } from '@agent-sync/contract'
import type { Machine } from '@agent-sync/contract/host'

/** The same on every system, Windows included. */
function dataFolder({ home, env }: Machine): string {
  return resolvePath(resolvePath(home, env.XDG_DATA_HOME || '.local/share'), 'opencode')
}

/** `OPENCODE_DB` is absolute, or relative to the data folder. */
export function roots(machine: Machine): string[] {
  const [folder, named] = [dataFolder(machine), machine.env.OPENCODE_DB]
  return named && named !== ':memory:' ? [folder, resolvePath(folder, named)] : [folder]
}

/** A build from another channel than the released one has a database of its own. */
export const DATABASE_NAME = /^opencode(?:-[\w.-]+)?\.db$/

export function identify(path: string): string | undefined {
  return /[\\/](ses[^\\/.]*)$/.exec(path)?.[1]
}
