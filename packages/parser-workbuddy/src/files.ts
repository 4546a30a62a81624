import { resolvePath } from '@agent-sync/contract'
import type { Machine } from '@agent-sync/contract/host'

const SESSION_FILE = /[\\/]projects[\\/][^\\/]+[\\/](?:[^\\/]+[\\/]subagents[\\/](?:[^\\/]+[\\/])*)?([^\\/]+)\.jsonl$/

/** The desktop apps set the variables for their own children, so the usual folders are searched as well. */
export function configFolders({ home, env }: Machine): string[] {
  const folders = [env.CODEBUDDY_CONFIG_DIR, env.WORKBUDDY_CONFIG_DIR, '.workbuddy', '.workbuddy-ai', '.codebuddy']
  return [...new Set(folders.flatMap((folder) => (folder ? resolvePath(home, folder) : [])))]
}

export function roots(machine: Machine): string[] {
  return configFolders(machine).map((folder) => resolvePath(folder, 'projects'))
}

export function identify(path: string): string | undefined {
  return SESSION_FILE.exec(`/${path}`)?.[1]
}
