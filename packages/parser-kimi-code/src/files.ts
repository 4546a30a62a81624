import { resolvePath } from '@agent-sync/contract'
import type { Machine } from '@agent-sync/contract/host'

export const MAIN_AGENT = 'main'

const WIRE_FILE = /^((?:.*[\\/])?([^\\/]+)[\\/])agents[\\/]([^\\/]+)[\\/]wire\.jsonl$/

/** What a log's path says. Its records name neither their session nor, in older releases, their agent. */
export interface Wire {
  /** With its separator. */
  sessionFolder: string
  rootId: string
  agentId: string
}

export function kimiHome({ home, env }: Machine): string {
  return resolvePath(home, env.KIMI_CODE_HOME || '.kimi-code')
}

export function wireAt(path: string): Wire | undefined {
  const [, sessionFolder, rootId, agentId] = (path.endsWith('wire.jsonl') && WIRE_FILE.exec(path)) || []
  return sessionFolder && rootId && agentId ? { sessionFolder, rootId, agentId } : undefined
}

/** Sub-agents are numbered afresh in each session. */
export function sessionIdOf(agentId: string, rootId: string): string {
  return agentId === MAIN_AGENT ? rootId : `${agentId}-${rootId.replace(/^[a-z]+_/, '')}`
}

/** All of a session's sub-agents lie beside its main agent. */
export function subagentFolder(path: string): string | undefined {
  const wire = wireAt(path)
  return wire?.agentId === MAIN_AGENT ? `${wire.sessionFolder}agents` : undefined
}
