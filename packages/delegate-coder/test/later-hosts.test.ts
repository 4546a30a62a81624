// Later DSH releases cannot be installed, so these tests check the calls that we make against stand-ins.
import { expect, it, vi } from 'vitest'
import { runCoder, type CoderRequest } from '../src/host/coder.ts'
import { commandRunner } from '../src/host/command.ts'
import { eventsOf, type Agent, type Context, type Execution } from '../src/host/dsh.ts'
import { successfulCalls } from '../src/host/events.ts'
import { offerPreset } from '../src/host/index.ts'

type Listener = (event?: object) => unknown

function standIn(members: object, services: Record<string, unknown> = {}) {
  const listeners = new Map<string, Listener>()
  const on = (name: string, listener: Listener) => {
    listeners.set(name, listener)
    return () => listeners.delete(name)
  }
  const tools = { restrict: () => {} }
  const ctx = { tools, systemPrompt: { section: () => {} }, get: (name: string) => services[name], on, ...members }
  return { ctx: ctx as unknown as Context, emit: (name: string, event?: object) => listeners.get(name)?.(event) }
}

const lead = { session: { id: 'lead' } } as Agent

function request(signal = new AbortController().signal): CoderRequest {
  const hooks = {
    mayStep: () => true,
    beforeTool: async () => undefined,
    afterTool: () => {},
    beforeStop: async () => ({ summary: 'Again', text: 'Again' }),
  }
  const model = { provider: 'a', model: 'b', maxTokens: 1 }
  return { label: 'Fix', rules: '', prompt: '', model, allowTools: [], signal, hooks }
}

it('starts an activation, steers it in format 4 and cancels it through its handle', async () => {
  const child = standIn({})
  const steer = vi.fn()
  const agent = { ctx: child.ctx, steer, session: { id: 'coder', header: { version: 4 }, snapshotEvents: () => [] } }
  const { promise: result, resolve } = Promise.withResolvers()
  const startActivation = vi.fn(async () => {
    host.emit('agent/created', { agent })
    return { result, dispose: async () => resolve({ stopReason: 'aborted' }) }
  })
  const host = standIn({ subagents: { startActivation } })
  const cancel = new AbortController()

  const run = runCoder(host.ctx, lead, request(cancel.signal))
  await child.emit('agent/turn-stopping')
  cancel.abort()

  expect(await run).toMatchObject({ sessionId: 'coder', ending: { kind: 'stopped' } })
  expect(startActivation.mock.lastCall).toMatchObject([
    { provider: 'spawn', delivery: 'caller', request: { maxDepth: 1 } },
  ])
  expect(steer.mock.lastCall?.[0].source).toEqual({ kind: 'plugin:delegate-coder', form: 'notice', summary: 'Again' })
})

it('disposes a coder that it could not guard', async () => {
  const dispose = vi.fn(async () => {})
  const { ctx } = standIn({ subagents: { start: async () => ({ dispose }) } })
  await expect(runCoder(ctx, lead, request())).rejects.toThrow('has no agent/created event')
  expect(dispose).toHaveBeenCalled()
})

it("runs acceptance through shell.execute, never without the session's policy", async () => {
  const value = { exitCode: 3, timedOut: false, timeoutMs: 1, stdout: { text: '\u001B[31mno' }, stderr: { text: '' } }
  const shell = { resolve: (spec: object) => spec, execute: vi.fn(async () => ({ result: async () => value })) }
  const sandboxPolicy = { resolve: () => ({ mode: 'read-only' }) }
  const command = { command: 'make', shellTool: 'bash', timeoutMs: 1, signal: new AbortController().signal }
  const run = (services: Record<string, unknown>) =>
    commandRunner(standIn({}, services).ctx, {} as Execution, lead, '.')(command)

  expect(await run({ shell })).toMatchObject({
    kind: 'not-run',
    reason: expect.stringContaining('has no tools.execute'),
  })
  expect(await run({ shell, sandboxPolicy })).toMatchObject({ kind: 'exited', exitCode: 3, output: 'no' })
  expect(shell.execute.mock.calls).toMatchObject([[{ sandboxPolicy: { mode: 'read-only' } }]])
})

it("registers the preset from the standard one's rows", async () => {
  const register = vi.fn(async () => async () => {})
  const config = { id: 'standard', plugins: [{ id: 'tool-fs' }, { id: 'delegation' }] }
  const loader = { entries: () => [{ options: { name: '@deepseek-ai/dsh-agent-preset', config } }] }
  const inject = (_services: string[], callback: (ctx: Context) => unknown) => callback(host.ctx)
  const host = standIn({ inject, effect: () => {} }, { agentPresets: { register }, loader })

  offerPreset(host.ctx, 'preset')
  expect(register.mock.lastCall).toMatchObject([
    { id: 'dual-ai', plugins: [{ id: 'tool-fs' }, { id: 'delegate-coder' }] },
  ])
})

it('reads flat tool results, where a call id may be used again', () => {
  const exchange = (name: string, route: string, isError: boolean) => [
    { type: 'tool/call', seq: 0, data: { name, callId: 'c', arguments: JSON.stringify({ route }) } },
    { type: 'tool/result', seq: 0, data: { message: { toolCallId: 'c', isError, content: [] } } },
  ]
  const events = [...exchange('set', 'a/b', false), ...exchange('set', 'c/d', true), ...exchange('read', '', false)]
  expect(successfulCalls(events, 'set')).toEqual([{ route: 'a/b' }])
})

it('names the call that a release lacks', async () => {
  await expect(runCoder(standIn({ subagents: {} }).ctx, lead, request())).rejects.toThrow('has no subagents.start or')
  expect(() => eventsOf(lead.session)).toThrow('has no session.events or')
})
