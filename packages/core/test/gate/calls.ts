import { type Draft, resolvePath } from '@agent-sync/contract'
import { type Caller, catchUpQuickly, gate } from '@agent-sync/core'
import type { GateOptions, Verdict } from '@agent-sync/core/internal'
import type { World } from '../world.ts'

/** A call that an agent is about to make in its folder. */
export type Call = (cwd: string) => Extract<Draft, { kind: 'edit' | 'command' }>

const START = { key: '', ts: 0, status: 'running' } as const

export function write(...paths: string[]): Call {
  return (cwd) => ({ ...START, kind: 'edit', paths: paths.map((path) => resolvePath(cwd, path)) })
}

export function rewrite(path: string): Call {
  return (cwd) => ({ ...START, kind: 'edit', paths: [resolvePath(cwd, path)], rewrite: true })
}

export function bash(command: string): Call {
  return () => ({ ...START, kind: 'command', command })
}

export function powershell(command: string): Call {
  return () => ({ ...START, kind: 'command', command, shell: 'powershell' })
}

let serial = 0

/** What a hook does before a call. */
export async function ask(world: World, caller: Caller, call: Call, options?: GateOptions): Promise<Verdict> {
  await catchUpQuickly(world.sync)
  return gate(world.sync, caller, { ...call(caller.cwd), key: `call-${++serial}`, ts: world.now() }, options)
}

export async function actionOf(...args: Parameters<typeof ask>): Promise<Verdict['action']> {
  return (await ask(...args)).action
}

export async function messageOf(...args: Parameters<typeof ask>): Promise<string> {
  const verdict = await ask(...args)
  return verdict.action === 'pass' ? '' : verdict.message
}
