import { type Draft, type Envelope, seal } from '@agent-sync/contract'
import { type Brief, type BriefInput, createBrief } from '@agent-sync/handoff'

export const START_MS = Date.UTC(2027, 0, 2, 9)
export const MINUTE_MS = 60_000
export const CWD = '/home/dev/shop'

type Without<D, Keys extends string> = D extends Draft ? Omit<D, Keys> : never
export type Step = Without<Draft, 'key' | 'ts'>

/** One envelope a second, 100 bytes apart in one file. */
export function session(steps: readonly Step[], sessionId = 's1'): Envelope[] {
  return steps.map((step, index) =>
    seal(
      { key: `${index}`, ts: START_MS + index * 1000, ...step },
      { participant: 'codex', sessionId, sourceId: 'file', cwd: CWD, offset: index * 100 },
    ),
  )
}

export function briefOf(steps: readonly Step[], input: Partial<BriefInput> = {}): Brief {
  return createBrief({ envelopes: session(steps), nowMs: START_MS + MINUTE_MS, ...input })
}

export const prompt = (text: string): Step => ({ kind: 'prompt', text })
export const remark = (text: string): Step => ({ kind: 'answer', text, final: false })
export const conclude = (text: string): Step => ({ kind: 'answer', text, final: true })
export const start = (command: string): Step => ({ kind: 'command', status: 'running', command })
export const turn = (phase: 'started' | 'completed' | 'aborted' | 'failed', text?: string): Step => ({
  kind: 'turn',
  phase,
  text,
})

export function run(command: string, exitCode = 0, output?: string): Step {
  return { kind: 'command', status: 'done', command, exitCode, output }
}

export function edit(name: string, status: 'running' | 'done' | 'failed' | 'denied' = 'done'): Step {
  return { kind: 'edit', status, paths: [`${CWD}/${name}`] }
}
