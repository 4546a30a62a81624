import { resolvePath } from '@agent-sync/contract'
import { type Machine, underHome } from '@agent-sync/contract/host'

/** Beside it lie `ID.title.json` and others, some of them JSONL too. */
const SESSION_FILE = /^(.*)[\\/]chats[\\/](?:archive[\\/])?([^\\/.]+)\.jsonl$/
const SUBAGENT_FILE = /[\\/]subagents[\\/]([^\\/]+)[\\/]agent-([^\\/]+)\.jsonl$/

export function settingsFolder({ home, env }: Machine): string {
  return underHome(home, env.QWEN_HOME || '.qwen')
}

/** The usual folder keeps the sessions from before the variable was set. */
export function projectFolders(machine: Machine): string[] {
  const moved = machine.env.QWEN_RUNTIME_DIR
  const folders = [settingsFolder(machine), ...(moved ? [underHome(machine.home, moved)] : [])]
  return [...new Set(folders.map((folder) => resolvePath(folder, 'projects')))]
}

export function sourceIdOf(path: string): string | undefined {
  const [, rootId, agentId] = SUBAGENT_FILE.exec(`/${path}`) ?? []
  return agentId ? subagentId(agentId, rootId!) : SESSION_FILE.exec(`/${path}`)?.[2]
}

export function subagentFolder(path: string): string | undefined {
  const [, project, sessionId] = SESSION_FILE.exec(path.replace(/^chats/, './chats')) ?? []
  return sessionId && resolvePath(project!, `subagents/${sessionId}`)
}

/** An agent's id comes from a call id, which some models number afresh in each session. */
export function subagentId(agentId: string, rootId: string): string {
  return `agent-${agentId}-${rootId.slice(0, 8)}`
}
