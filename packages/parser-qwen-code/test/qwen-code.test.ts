import { readFileSync } from 'node:fs'
import { type Envelope, type JsonObject, readSession } from '@agent-sync/contract'
import { listRecordings } from '@agent-sync/testkit'
import { describe, expect, it } from 'vitest'
import { qwenCode } from '../src/index.ts'

const textOf = (name: string) =>
  readFileSync(listRecordings('qwen-code').find((found) => found.name === `qwen-code/${name}`)!.path, 'utf8')

async function read<Kind extends Envelope['kind']>(kind: Kind, text: string) {
  const { envelopes } = await readSession(qwenCode, [Buffer.from(text)], { path: 'chat.jsonl' })
  return envelopes.filter((envelope): envelope is Extract<Envelope, { kind: Kind }> => envelope.kind === kind)
}

function file(...records: object[]): string {
  const stamp = (n: number) => ({ uuid: `u${n}`, timestamp: new Date(n + 1).toISOString(), sessionId: 's' })
  return records.map((record, n) => `${JSON.stringify({ ...stamp(n), cwd: '/blog', ...record })}\n`).join('')
}
const user = (text: string, fields = {}) => ({ type: 'user', message: { parts: [{ text }] }, ...fields })
const use = (id: string, name: string, args: object) => ({
  type: 'assistant',
  message: { parts: [{ functionCall: { id, name, args } }] },
})
const result = (id: string, name: string, output: string) => ({
  type: 'tool_result',
  message: { role: 'user', parts: [{ functionResponse: { id, name, response: { output } } }] },
  toolCallResult: { callId: id },
})
const report = (code: number) => `Directory: (root)\nOutput: x\nError: (none)\nExit Code: ${code}\nSignal: (none)`

it.for(listRecordings('qwen-code'))('repeats nothing that a hook said in $name', async ({ path }) => {
  const details: unknown[] = []
  const deep = { wants: () => true, add: (detail: unknown) => void details.push(detail) }
  const { envelopes } = await readSession(qwenCode, [readFileSync(path)], { path, deep })
  expect(JSON.stringify([envelopes, details])).not.toContain('quince')
})

it('tells how each thing was said in the terminal, and how each turn ended', async () => {
  const text = textOf('0.35.1-terminal')
  expect((await read('prompt', text)).filter(({ via }) => via)).toMatchObject([
    { via: 'answer', question: 'Which colour?', text: '蓝' },
    { via: 'queue', text: 'And mind the footer' },
  ])
  const ends = (await read('turn', text)).filter(({ phase }) => phase !== 'started')
  expect(ends.map(({ phase }) => phase).join(' ')).toBe('aborted aborted completed completed undone completed')
  expect(await read('command', text)).toMatchObject([{ status: 'denied' }, { status: 'done', output: 'waiting' }])
  expect(await read('session', text)).toContainEqual(expect.objectContaining({ title: '博客改版', renamed: true }))
})

it("gives a branch its origin, and its compaction's summary", async () => {
  const [origin] = await read('session', textOf('0.35.1-terminal'))
  expect((await read('session', textOf('0.35.1-branch')))[0]).toMatchObject({ forkedFrom: origin!.sessionId })
  expect(await read('summary', textOf('0.35.1-branch'))).toMatchObject([{ text: 'The post was edited.' }])
})

it('has the hunks of an edit, the lines of a read, the folder of a command and the new branch', async () => {
  const text = textOf('0.35.1-task')
  expect((await read('edit', text))[0]!.patches![0]!.patch).toBe('@@ -1,3 +1,3 @@\n title\n \n-body\n+正文')
  expect((await read('read', text)).map(({ lines }) => lines)).toEqual([undefined, undefined, [1, 1], [0, 0]])
  const commands = await read('command', text)
  expect(commands.find(({ command }) => command === 'pwd')!.cwd).toBe('/home/dev/blog/src')
  expect(commands.find(({ exitCode }) => exitCode === 3)!.output).toMatch(/^1\n2\n[^]*\n30000$/)
  expect((await read('session', text)).map(({ branch }) => branch)).toEqual(['main', 'feature'])
})

it('reads a sub-agent, whose results have no status, under the id that its hooks give', async () => {
  const text = textOf('0.35.1-subagent')
  const { agentId, sessionId } = JSON.parse(text.split('\n')[0]!) as JsonObject
  const input = { hook_event_name: 'PreToolUse', session_id: sessionId, agent_id: agentId, cwd: '/blog' }
  const { sessionId: ownId } = qwenCode.host!.readHook(input, {})!

  expect(await read('session', text)).toMatchObject([{ sessionId: ownId, parentSessionId: sessionId }])
  expect(await read('prompt', text)).toMatchObject([{ delegated: true }])
  expect(await read('command', text)).toMatchObject([{ exitCode: 2 }, { status: 'denied' }, { exitCode: 0 }])
})

it("does not end a sub-agent's turn at a remark that calls follow", async () => {
  const remark = { type: 'assistant', message: { parts: [{ text: 'Let me look.' }] } }
  const text = file(user('Count', { isSidechain: true, agentId: 'a' }), remark, use('c', 'glob', {}))
  expect(await read('turn', text)).toMatchObject([{ phase: 'started' }])
})

it('keeps apart calls whose numbered id comes again after a compaction', async () => {
  const run = (code: number) => [
    use('shell:0__qwen_dup_2', 'run_shell_command', { command: 'npm test' }),
    result('shell:0__qwen_dup_2', 'run_shell_command', report(code)),
  ]
  expect(await read('command', file(...run(1), ...run(0)))).toMatchObject([{ exitCode: 1 }, { exitCode: 0 }])
})

it("takes no other agent's message or scheduled prompt for the person's", async () => {
  const text = file(
    user('Check CI', { subtype: 'cron', provenance: 'system' }),
    user('Hand over', { subtype: 'agent_message', provenance: 'external_agent' }),
    user('Go on towards the goal', { subtype: 'goal_runtime', provenance: 'goal_runtime' }),
  )
  expect(await read('prompt', text)).toMatchObject([{ automatic: true }, { automatic: true }])
})

it('gives a skill as it was typed, and a goal once', async () => {
  const command = (rawCommand: string) => ({
    type: 'system',
    subtype: 'slash_command',
    systemPayload: { phase: 'invocation', rawCommand },
  })
  const skill = user('The text of the skill', { systemPayload: { displayText: '/tidy 页脚' } })
  expect(await read('prompt', file(command('/tidy 页脚'), skill, command('/goal pass the tests')))).toMatchObject([
    { text: '/tidy 页脚', via: 'command' },
    { text: 'pass the tests', via: 'goal' },
  ])
})

it('ends a long read without decoding the file', async () => {
  const text = file(use('c', 'read_file', { file_path: 'a.md' }), result('c', 'read_file', '"}}}\\'.repeat(900)))
  expect(await read('read', text)).toMatchObject([{ status: 'done', paths: ['/blog/a.md'] }])
})

describe('on Windows', () => {
  const root = String.raw`C:\Users\张三\.qwen\projects\c--blog`

  it('resolves paths, and reads no command as POSIX', async () => {
    const cwd = String.raw`C:\博客`
    const text = file(
      { ...use('a', 'write_file', { file_path: 'c:/博客/说明.md', content: '' }), cwd },
      { ...use('b', 'run_shell_command', { command: String.raw`del src\a.js`, directory: 'web' }), cwd },
    )
    expect(await read('edit', text)).toMatchObject([{ paths: [String.raw`c:\博客\说明.md`] }])
    expect(await read('command', text)).toMatchObject([{ cwd: String.raw`C:\博客\web`, shell: 'powershell' }])
  })

  it.for([
    [String.raw`chats\1f3a.jsonl`, '1f3a'],
    [String.raw`chats\archive\1f3a.jsonl`, '1f3a'],
    [String.raw`subagents\1f3a\agent-explore-1.jsonl`, 'agent-explore-1-1f3a'],
    [String.raw`chats\1f3a.title.json`, undefined],
    [String.raw`chats\1f3a.ledger.jsonl`, undefined],
  ] as const)('identifies %s as %s', ([name, sourceId]) => {
    expect(qwenCode.identify(`${root}\\${name}`)).toBe(sourceId)
  })
})
