import { call, type ModelRequest, type Step } from '@agent-sync/testkit/model'
import {
  type Agent,
  type Cli,
  type Codex,
  installCli,
  setUpClaudeCode,
  setUpCodeBuddy,
  setUpCodex,
  setUpDsh,
  type World,
} from '../support/index.ts'

export interface Wired extends Agent {
  /** Calls one of the six tools. */
  tool: (name: string, args?: object) => Step
}

export type Name = 'DSH' | 'Codex' | 'Codex in code mode' | 'CodeBuddy' | 'WorkBuddy' | 'Claude Code'

export interface Rig {
  cli: Cli
  agents: Record<Name, Wired>
}

export interface Event {
  id: string
  participant: string
  sessionId: string
  sourceId: string
  kind: string
  ts: number
  status?: string
  command?: string
  paths?: string[]
  text?: string
}

export const STOPPED = 'This call was stopped'

/** All the programs, wired by `connect` and approved as their user would. */
export async function wireAll(world: World): Promise<Rig> {
  // DSH's gate waits long for its store, so that a busy machine changes no result.
  world.env.AGENT_SYNC_WAIT_MS = '30000'
  const cli = await installCli(world)
  const codex = await setUpCodex(world, { sandbox: 'workspace-write' })
  const viaMcp = (agent: Agent): Wired => ({
    ...agent,
    tool: (name, args) => (request) => call(offered(request, name), args),
  })
  const viaCodex = (agent: Codex): Wired => ({ ...agent, tool: (name, args) => agent.mcp('agent-sync', name, args) })
  const agents = {
    DSH: { ...(await setUpDsh(world)), tool: call },
    Codex: viaCodex(codex),
    'Codex in code mode': viaCodex(await setUpCodex(world, { codeMode: true })),
    CodeBuddy: viaMcp(await setUpCodeBuddy(world)),
    WorkBuddy: viaMcp(await setUpCodeBuddy(world, { workbuddy: true })),
    'Claude Code': viaMcp(await setUpClaudeCode(world)),
  }
  await world.run('agent-sync', ['connect'])
  await world.run('agent-sync', ['connect', 'claude-code'])
  await codex.approveHooks()
  return { cli, agents }
}

/** All that agent-sync has told the model. DSH's system prompt only names the tags. */
export function toldIn({ text }: Pick<ModelRequest, 'text'>): string {
  return (text.match(/<agent-sync>(?! tags)(?:\s|\\n).*?<\/agent-sync>/gs) ?? []).join('\n')
}

export function lastResult({ toolResults }: Pick<ModelRequest, 'toolResults'>): string {
  return toolResults.at(-1) ?? ''
}

/** The programs differ in how they spell the server's name. Claude Code offers only the name, in its prompt. */
function offered({ tools, text }: ModelRequest, name: string): string {
  const [spelling] = new RegExp(`mcp__agent.sync__${name}`).exec(`${tools.join()} ${text}`) ?? []
  if (!spelling) throw new Error(`The model was not offered ${name}`)
  return spelling
}
