// How each release's web host takes settings and calls.
import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { dshRelease } from './dsh-release.ts'
import type { World } from './world.ts'

export interface DshEvent {
  type: string
  seq: number
  time: number
  data: Record<string, unknown>
}

export interface DshApi {
  /**
   * Calls `/api/<method>`, and throws the error that it answers with. A name such as `session.fork` works on both
   * releases. One with a slash is sent as it is, with `{ args }` as its payload.
   */
  rpc: <T = unknown>(method: string, payload?: object) => Promise<T>
  prompt: (sessionId: string, text: string) => Promise<unknown>
  /** Runs a slash command, such as `/permission read-only`. */
  command: (sessionId: string, line: string) => Promise<unknown>
  history: (sessionId: string) => Promise<DshEvent[]>
}

interface Release {
  /** Stores settings, given as the sections of `settings.yaml`. Gives what DSH must be started with. */
  configure: (world: World, settings: object) => Promise<{ args: string[]; env?: Record<string, string> }>
  /** Takes the address that DSH printed. */
  connect: (url: string) => Promise<DshApi>
}

type Events = { event: DshEvent }[]

const textPrompt = (sessionId: string, text: string) => ({
  sessionId,
  mode: 'queue',
  content: [{ type: 'text', text }],
})

const oldest: Release = {
  async configure(world, settings) {
    const all = { 'ui-onboarding': { welcomeNoticeVersion: '2026-08-13.1' }, ...settings }
    await world.write(join(world.home, '.dsh/settings.yaml'), JSON.stringify(all))
    return { args: [] }
  },
  async connect(url) {
    const rpc: DshApi['rpc'] = (method, payload = {}) => post(url, method, payload)
    return {
      rpc,
      prompt: (sessionId, text) => rpc('session.prompt', textPrompt(sessionId, text)),
      command: (agentId, line) => rpc('commands/execute', { args: { agentId, line, images: [] } }),
      async history(sessionId) {
        const { events } = await rpc<{ events: Events }>('session.history', { sessionId, maxMessages: 1000 })
        return events.map(({ event }) => event)
      },
    }
  },
}

const newest: Release = {
  // Settings are rows here. They go in an overlay, which leaves the profile's own patch file to the test.
  async configure(world, settings) {
    const all = { 'ui-settings-general': { welcomeNoticeVersion: '2026-09-28.1' }, ...settings }
    const rows = Object.entries<unknown>(all).map(([section, config]) => ({
      id: section === 'agent-presets' ? 'agent-preset-registry' : section,
      config,
    }))
    const overlay = join(world.root, 'dsh-settings.yml')
    await world.write(overlay, JSON.stringify(rows))
    const preload = JSON.stringify(join(import.meta.dirname, 'dsh-missing-peer.ts'))
    return { args: ['--patch', overlay], env: { NODE_OPTIONS: `--require ${preload}` } }
  },
  async connect(url) {
    // The address holds a token, which DSH trades for a cookie.
    const login = await fetch(url, { redirect: 'manual' })
    const cookie = login.headers.getSetCookie()[0]?.split(';')[0] ?? ''
    const rpc: DshApi['rpc'] = (method, payload = {}) =>
      post(url, method.replace('.', '/'), method.includes('/') ? payload : { args: { request: payload } }, { cookie })
    return {
      rpc,
      prompt: (sessionId, text) => rpc('session.prompt', { ...textPrompt(sessionId, text), requestId: randomUUID() }),
      command: (agentId, line) => rpc('commands/execute', { args: { agentId, line, submittedAttachments: [] } }),
      async history(sessionId) {
        const { asOfSeq } = await rpc<{ asOfSeq: number }>('session.projections', { sessionId })
        const page = { address: { kind: 'session', sessionId }, throughSeq: asOfSeq, maxMessages: 1000 }
        return (await rpc<{ records: Events }>('session.page', page)).records.map(({ event }) => event)
      },
    }
  },
}

export const { configure, connect } = { oldest, newest }[dshRelease]

async function post<T>(url: string, method: string, payload: object, headers?: Record<string, string>): Promise<T> {
  const response = await fetch(new URL(`/api/${method}`, url), {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify({ type: 'client-request', rpcId: randomUUID(), method, payload }),
  })
  if (!response.ok) throw new Error(`DSH answered ${method} with ${response.status}: ${await response.text()}`)
  const { result } = (await response.json()) as { result: { ok: true; value: T } | { ok: false; error: unknown } }
  if (!result.ok) throw new Error(`DSH refused ${method}: ${JSON.stringify(result.error)}`)
  return result.value
}
