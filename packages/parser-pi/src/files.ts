import { fileName, resolvePath } from '@agent-sync/contract'
import { type Machine, underHome } from '@agent-sync/contract/host'

const SESSION_FILE = /^(\d{4}-\d\d-\d\dT[\d-]+Z_(.+))\.jsonl$/

export function agentFolder({ home, env }: Machine): string {
  return underHome(home, env.PI_CODING_AGENT_DIR || '.pi/agent')
}

/** The usual folder keeps the sessions from before the variable was set. */
export function sessionFolders(machine: Machine): string[] {
  const moved = machine.env.PI_CODING_AGENT_SESSION_DIR
  const usual = resolvePath(agentFolder(machine), 'sessions')
  return [...new Set([usual, moved ? underHome(machine.home, moved) : usual])]
}

export function sourceIdOf(path: string): string | undefined {
  return SESSION_FILE.exec(fileName(path))?.[1]
}

export function sessionIdOf(path: string): string | undefined {
  return SESSION_FILE.exec(fileName(path))?.[2]
}
