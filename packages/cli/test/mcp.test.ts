import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { textOf } from '@agent-sync/contract/parser'
import { codexSession, workbuddySession } from '@agent-sync/testkit/sessions'
import { Client } from '@modelcontextprotocol/client'
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio'
import { expect, it, onTestFinished } from 'vitest'
import { createHome, parseLines } from './run.ts'

/** The server starts in the home folder, as a desktop app's may. */
async function serve({ home }: ReturnType<typeof createHome>, participant: string, env: Record<string, string> = {}) {
  const client = new Client({ name: 'test', version: '0' })
  const args = ['--conditions=@agent-sync/source', join(import.meta.dirname, '../src/main.ts'), 'mcp', participant]
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args,
      cwd: home,
      env: { HOME: home, USERPROFILE: home, NODE_COMPILE_CACHE: process.env.NODE_COMPILE_CACHE!, ...env },
    }),
  )
  onTestFinished(() => client.close())
  async function call(name: string, input: Record<string, unknown>, _meta?: Record<string, unknown>) {
    const { content, isError } = await client.callTool({ name, arguments: input, _meta })
    return { text: textOf(content), isError }
  }
  return { client, call }
}

it('lists six tools that Codex may run without approval, and instructions that name them', async () => {
  const { client } = await serve(createHome(), 'codex')
  const { tools } = await client.listTools()

  expect(tools.map(({ name }) => name).sort()).toEqual([
    'agent_chat',
    'agent_handoff',
    'agent_target',
    'agent_watch',
    'agent_write',
    'sync_mode',
  ])
  for (const { name, annotations } of tools) {
    expect(annotations).toMatchObject({ destructiveHint: false, openWorldHint: false })
    expect(client.getInstructions()).toContain(name)
  }
  expect(tools.find(({ name }) => name === 'agent_chat')!.inputSchema.properties).toHaveProperty('query')
})

it("answers for the calling session's project, forgives blanks and explains a mistake", async () => {
  const home = createHome()
  const [caller, peer] = [codexSession, workbuddySession].map((session) =>
    session({ cwd: home.project, startMs: Date.now() - 60_000 }),
  )
  home.save(caller!.prompt('Look around'))
  home.save(peer!.prompt('修复登录').read('README.md'))
  const { call } = await serve(home, 'codex')
  const meta = { threadId: caller!.sessionId, sessionId: caller!.sessionId }

  expect(await call('agent_chat', { query: '登录', limit: null }, meta)).toEqual({
    isError: false,
    text: expect.stringContaining('修复登录'),
  })
  expect(await call('agent_chat', { limit: 'many' }, meta)).toEqual({
    isError: true,
    text: expect.stringContaining('limit'),
  })
})

it('learns from the hook that Claude Code has moved on to another session', async () => {
  const home = createHome()
  mkdirSync(join(home.home, '.dsh/agent-sync'), { recursive: true })
  writeFileSync(join(home.home, '.dsh/agent-sync/config.json'), '{ "participants": ["claude-code"] }')
  const { call } = await serve(home, 'claude-code', { CLAUDE_CODE_SESSION_ID: 'before-clear' })
  const hook = (fields: object) =>
    home.run(['hook', 'claude-code'], {
      input: JSON.stringify({
        session_id: 'after-clear',
        cwd: home.project,
        transcript_path: join(home.home, '.claude/projects/one/after-clear.jsonl'),
        ...fields,
      }),
    })

  await hook({ hook_event_name: 'SessionStart', source: 'clear' })
  await hook({ hook_event_name: 'PreToolUse', tool_name: 'mcp__agent-sync__agent_write', tool_use_id: 'toolu_1' })
  await call('agent_write', { action: 'note', text: 'Mine' }, { 'claudecode/toolUseId': 'toolu_1' })

  expect(parseLines((await home.run(['export'])).stdout)).toContainEqual(
    expect.objectContaining({ kind: 'note', sessionId: 'after-clear' }),
  )
})

it.for([
  ['qwen-code', { QWEN_CODE_SESSION_ID: 'before-clear' }],
  ['kimi-code', {}],
] as const)('tells the sessions of %s apart by what each calls', async ([participant, env]) => {
  const home = createHome()
  mkdirSync(join(home.home, '.dsh/agent-sync'), { recursive: true })
  writeFileSync(join(home.home, '.dsh/agent-sync/config.json'), JSON.stringify({ participants: [participant] }))
  const { call } = await serve(home, participant, env)
  const [tool_name, texts] = ['mcp__agent-sync__agent_write', ['first', 'second']] as const
  for (const text of texts) {
    const use = { tool_name, tool_input: { text, action: 'note' }, tool_call_id: text }
    const input = JSON.stringify({ hook_event_name: 'PreToolUse', session_id: text, cwd: home.project, ...use })
    await home.run(['hook', participant], { input })
  }
  for (const text of texts) await call('agent_write', { action: 'note', text })

  const notes = parseLines<{ kind: string }>((await home.run(['export'])).stdout).filter(({ kind }) => kind === 'note')
  expect(notes).toMatchObject(texts.map((text) => ({ sessionId: text, text })))
})

it('reports a wrong setting, and works once it is mended', async () => {
  const home = createHome()
  const config = join(home.home, '.dsh/agent-sync/config.json')
  mkdirSync(join(config, '..'), { recursive: true })
  writeFileSync(config, '{ "gate": "maybe" }')
  const { call } = await serve(home, 'workbuddy')

  expect(await call('agent_watch', {})).toEqual({ isError: true, text: expect.stringContaining('"gate" is "maybe"') })
  rmSync(config)
  expect(await call('agent_watch', {})).toMatchObject({ isError: false })
})

it('makes no claim for a call that is cancelled', async () => {
  const home = createHome()
  const { child, output } = home.start(['mcp', 'codex'], { keepsInputOpen: true })
  const send = (...messages: object[]) =>
    child.stdin!.write(messages.map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`).join(''))
  const answered = (id: number) => expect.poll(() => output.stdout, { timeout: 50_000 }).toContain(`"id":${id}`)
  const claimOf = (id: number, path: string) => ({
    id,
    method: 'tools/call',
    params: { name: 'agent_write', arguments: { action: 'claim', paths: [path] } },
  })

  send({
    id: 1,
    method: 'initialize',
    params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 't', version: '0' } },
  })
  await answered(1)
  send(
    { method: 'notifications/initialized' },
    claimOf(2, 'cancelled'),
    { method: 'notifications/cancelled', params: { requestId: 2 } },
    claimOf(3, 'wanted'),
  )
  await answered(3)

  expect(await home.json(['status'])).toMatchObject([{ claims: [{ paths: [join(home.project, 'wanted')] }] }])
})

it('ends by itself when its client goes', async () => {
  expect(await createHome().run(['mcp', 'codex'])).toEqual({ exitCode: 0, stdout: '', stderr: '' })
  expect(await createHome().run(['mcp', 'nobody'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('Give one of'),
  })
})
