import { call } from '@agent-sync/testkit/model'
import { expect, it } from 'vitest'
import { createMachine, startHost } from './host.ts'
import { DONE, WATCH, WRITE } from './steps.ts'

const TOOLS = ['agent_target', 'agent_chat', 'agent_handoff', 'agent_watch', 'agent_write', 'sync_mode']

it("offers six tools that DSH's registry accepts, and a prompt section that never changes", async () => {
  const machine = createMachine()
  machine.codex()((codex) => codex.prompt('Tune the window').edit('window.ts').conclude('The window is 45 s now.'))
  const chat = await (await startHost(machine)).openChat()

  const { requests, results } = await chat.run('What did Codex do?', [
    call('agent_target', { session: 'codex' }),
    call('agent_chat', { query: 'window' }),
    call('agent_handoff'),
    WATCH,
    call('agent_write', { action: 'claim', paths: ['post.md'] }),
    call('sync_mode'),
    DONE,
  ])

  expect(requests[0]?.tools?.map(({ name }) => name)).toEqual(expect.arrayContaining(TOOLS))
  expect(requests[0]?.system).toContain('hand that brief to a subagent')
  expect(new Set(requests.map(({ system }) => system)).size).toBe(1)
  expect(results).toEqual(
    ['Bound to codex', '45 s now', 'window.ts', 'selflog', 'Claimed `post.md`', 'Mode: both'].map((text) =>
      expect.stringContaining(text),
    ),
  )
})

it('tells the model how to repair bad arguments', async () => {
  const chat = await (await startHost(createMachine())).openChat()
  const { results } = await chat.run('Go', [call('sync_mode', { mode: 'loud' }), call('agent_chat', '{"query'), DONE])
  expect(results[0]).toMatch(/^Error: .*Bad arguments for sync_mode/s)
  expect(results[1]).toContain('Bad arguments for agent_chat')
})

it('reports what it has seen and recorded of DSH under sources.selflog', async () => {
  const chat = await (await startHost(createMachine())).openChat()
  const { results } = await chat.run('Publish', [WRITE, WATCH, DONE])

  const selflog = JSON.parse(/selflog: (.*)/.exec(results[1]!)![1]!) as Record<string, number>
  // The turn's start, the prompt and the write.
  expect(selflog).toMatchObject({ state: 'running', eventsRecorded: 3, sessionsSeen: 1, lastEventType: 'tool/call' })
  expect(selflog.sessionEventsSeen).toBe(selflog.eventsRecorded! + selflog.eventsFiltered!)
})

it('shows and switches the mode with /sync, and no model call', async () => {
  const host = await startHost(createMachine())
  const [chat, other] = [await host.openChat(), await host.openChat()]
  const textOf = async (line: string) => (await chat.command(line))?.text

  expect(await textOf('/sync')).toMatch(/^Mode: both.*every participant/)
  expect(await textOf('/sync READ codex, workbuddy')).toMatch(/^Mode: read.*Hears from: codex, workbuddy/)
  expect(await textOf('/sync all')).toMatch(/^Mode: read.*every participant/)
  expect(await chat.command('/sync of')).toEqual({
    kind: 'error',
    text: expect.stringContaining('Usage: /sync [two-way|'),
  })
  expect((await other.command('/sync'))?.text).toMatch(/^Mode: both/)
  expect(chat.agent.session.events.map(({ type }) => type)).not.toContain('turn/start')
})

it("takes the tab's words for /sync, in both languages", async () => {
  const chat = await (await startHost(createMachine())).openChat()
  for (const [words, answer] of [
    ['关闭', /^Mode: off/],
    ['See only', /^Mode: read/],
    ['只分享', /^Mode: write/],
    ['two way Claude Code、codex', /^Mode: both.*claude-code, codex/],
    ['share-only', /^Mode: write/],
    ['只看　全部', /^Mode: read.*every participant/],
    ['双向', /^Mode: both/],
    ['offline', /^Nothing was changed/],
  ] as const)
    expect((await chat.command(`/sync ${words}`))?.text).toMatch(answer)
})
