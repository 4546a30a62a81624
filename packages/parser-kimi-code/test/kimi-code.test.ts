import { readFileSync } from 'node:fs'
import { createReader, type Envelope, type JsonObject, readSession } from '@agent-sync/contract'
import { listRecordings } from '@agent-sync/testkit'
import { describe, expect, it } from 'vitest'
import { kimiCode } from '../src/index.ts'

interface Log {
  path: string
  text: string
  sidecar?: JsonObject
}

function recording(name: string, agent = 'main'): Log {
  const { path } = listRecordings(`kimi-code/${name}`).find((found) => found.name.endsWith(`${agent}/wire`))!
  const sidecar = JSON.parse(readFileSync(kimiCode.sidecar!.pathOf(path)!, 'utf8')) as JsonObject
  return { path, text: readFileSync(path, 'utf8'), sidecar }
}

async function read<Kind extends Envelope['kind']>(kind: Kind, { text, ...options }: Log) {
  const { envelopes } = await readSession(kimiCode, [Buffer.from(text)], options)
  return envelopes.filter((envelope): envelope is Extract<Envelope, { kind: Kind }> => envelope.kind === kind)
}

/** What a follower is handed, which cannot take anything back. */
const streamed = ({ text, ...options }: Log) => createReader(kimiCode, options).push(Buffer.from(text))

function log(records: object[], { id = 'session_1', cwd = '/blog' } = {}): Log {
  const lines = [
    { type: 'metadata', protocol_version: '1.5', created_at: 1 },
    ...records.map((record, n) => ({ ...record, time: n + 2, ...record })),
  ]
  const text = lines.map((line) => `${JSON.stringify(line)}\n`).join('')
  return { path: `/sessions/wd/${id}/agents/main/wire.jsonl`, text, sidecar: { cwd } }
}
const prompt = (text: string, origin = {}) => ({ type: 'turn.prompt', input: [{ type: 'text', text }], origin })
const event = (fields: object) => ({ type: 'context.append_loop_event', event: fields })
const use = (toolCallId: string, name: string, args: object) => event({ type: 'tool.call', toolCallId, name, args })
const result = (toolCallId: string, output: string, isError = false) =>
  event({ type: 'tool.result', toolCallId, result: { output, isError } })

it.for(listRecordings('kimi-code'))('repeats nothing that a hook said in $name', async ({ path }) => {
  const details: unknown[] = []
  const deep = { wants: () => true, add: (detail: unknown) => void details.push(detail) }
  const { envelopes } = await readSession(kimiCode, [readFileSync(path)], { path, deep })
  expect(JSON.stringify([envelopes, details])).not.toMatch(/quince|hook_result/)
})

it('tells how each thing was said in the terminal, and how each turn ended', async () => {
  const terminal = recording('2.12.0-terminal')
  expect((await read('prompt', terminal)).filter(({ via }) => via)).toMatchObject([
    { via: 'rejection', text: 'No, ask me first. 先问我' },
    { via: 'answer', question: 'Which colour?', text: '蓝' },
  ])
  const ends = (await read('turn', terminal)).filter(({ phase }) => phase !== 'started')
  expect(ends.map(({ phase }) => phase).join(' ')).toBe('aborted completed completed completed undone completed')
  expect(await read('summary', terminal)).toMatchObject([{ text: 'The post was edited.' }])
  expect(await read('session', terminal)).toContainEqual(expect.objectContaining({ title: '博客改版', renamed: true }))
  expect(await read('turn', recording('2.12.0-interrupted'))).toContainEqual(
    expect.objectContaining({ phase: 'failed', text: 'Scripted failure' }),
  )
})

it.for(['2.12.0-task', '0.20.0-task'])('ends each turn of %s once, and knows its folder', async (name) => {
  const turns = await read('turn', recording(name))
  expect(turns.map(({ phase }) => phase)).toEqual(['started', 'completed', 'started', 'completed'])
  expect(await read('session', recording(name))).toMatchObject([{ cwd: '/home/dev/blog' }, { branch: 'feature' }])
})

it("never gives a fork's copied history, though the log marks it only at its end", () => {
  const fork = recording('2.12.0-branch')
  const envelopes = streamed(fork)
  expect(envelopes[0]).toMatchObject({ forkedFrom: recording('2.12.0-terminal').sidecar!.id, cwd: '/home/dev/blog' })
  expect(envelopes.flatMap((envelope) => ('text' in envelope ? envelope.text : []))).toEqual([
    'In the branch.',
    'Branched.',
  ])
})

it('reads a log that was taken out of its folder', async () => {
  const { text } = recording('2.12.0-branch')
  expect(await read('prompt', { path: 'copy.jsonl', text })).toMatchObject([
    { text: 'In the branch.', cwd: '/home/dev/blog' },
  ])
})

it('gives only what was done after a session was imported', () => {
  const history = { ...prompt('Said to Codex'), time: 1 }
  const imported = log([history, { type: 'turn.ended', time: 1 }], { id: 'ses_1' })
  const sidecar = { title: 'A Codex chat', titleKind: 'generated' }
  expect(streamed({ ...imported, sidecar })).toEqual([])
  const resumed = streamed(log([history, prompt('Said to Kimi')], { id: 'ses_1' }))
  expect(resumed.filter(({ kind }) => kind === 'prompt')).toMatchObject([{ text: 'Said to Kimi' }])
})

it('reads a sub-agent under the id that its hooks give', async () => {
  const subagent = recording('2.12.0-hooks', 'agent-0')
  const input = { hook_event_name: 'PreToolUse', session_id: subagent.sidecar!.id, agent_id: 'agent-0', cwd: '/blog' }
  const { sessionId, parentSessionId } = kimiCode.host!.readHook(input, {})!

  expect(await read('session', subagent)).toMatchObject([{ sessionId, parentSessionId }])
  expect(await read('prompt', subagent)).toMatchObject([{ delegated: true }])
  expect(await read('command', subagent)).toMatchObject([{ exitCode: 2 }, { status: 'denied' }, { exitCode: 0 }])
})

it('gives a skill as it was typed, and marks a scheduled prompt', async () => {
  const skill = { kind: 'skill_activation', trigger: 'user-slash', skillName: 'review', skillArgs: '首页' }
  const records = [prompt('The text of the skill', skill), prompt('Check CI', { kind: 'cron_job' })]
  expect(await read('prompt', log(records))).toMatchObject([
    { text: '/skill:review 首页', via: 'command' },
    { text: 'Check CI', automatic: true },
  ])
})

it('keeps apart calls whose numbered id comes again after a compaction', async () => {
  const run = use('Bash_0__2', 'Bash', { command: 'npm test' })
  const records = [run, result('Bash_0__2', 'Command failed with exit code: 1.', true), run, result('Bash_0__2', '')]
  expect(await read('command', log(records))).toMatchObject([{ exitCode: 1 }, { exitCode: 0 }])
})

it('keeps both ends of a long output', async () => {
  const output = `first\n${'a "line" \\\n'.repeat(5000)}last`
  const [command] = await read('command', log([use('c', 'Bash', { command: 'npm test' }), result('c', output)]))
  expect(command).toMatchObject({ exitCode: 0, output: expect.stringMatching(/^first\n[^]*\nlast$/) })
})

it('reads Windows paths, and takes an append for no rewrite', async () => {
  const records = [use('a', 'Write', { path: '/c/博客/说明.md', content: 'x', mode: 'append' })]
  const path = String.raw`C:\Users\张三\.kimi-code\sessions\wd\session_1\agents\main\wire.jsonl`
  const [edit] = await read('edit', { ...log(records, { cwd: 'C:/博客' }), path })
  expect(edit).toMatchObject({ sessionId: 'session_1', paths: [String.raw`C:\博客\说明.md`] })
  expect(edit!.rewrite).toBeUndefined()
})

describe('a hook', () => {
  const host = kimiCode.host!
  const hook = (hook_event_name: string, fields = {}) =>
    host.readHook({ hook_event_name, session_id: 'session_1', agent_id: 'main', cwd: '/blog', ...fields }, {})
  const failure = (message: string) =>
    hook('PostToolUseFailure', { tool_name: 'Bash', tool_input: { command: 'make' }, error: { message } })

  it('records a command that failed, and none that never ran', () => {
    expect(failure('no\nCommand failed with exit code: 2.')).toMatchObject({
      sessionId: 'session_1',
      call: { exitCode: 2, output: 'no' },
      takesContext: false,
    })
    expect(failure('<agent-sync>\nStopped.\n</agent-sync>')).toBeUndefined()
  })

  it('starts afresh after a compaction, and holds by the words that stop a call', () => {
    expect(hook('PostCompact')).toMatchObject({ moment: 'restart', takesContext: false })
    expect(host.answerHook(hook('Stop')!, { hold: 'Wait' })).toMatchObject({
      hookSpecificOutput: { permissionDecision: 'deny', permissionDecisionReason: 'Wait' },
    })
  })
})
