import { resolvePath } from '@agent-sync/contract'
import type { Machine } from '@agent-sync/contract/host'

/** The same on every system, Windows included. */
export function dataFolder({ home, env }: Machine): string {
  return resolvePath(resolvePath(home, env.XDG_DATA_HOME || '.local/share'), 'opencode')
}
