import { readFileSync } from 'node:fs'
import { createReader } from '@agent-sync/contract'
import type { Detail } from '@agent-sync/contract/parser'
import { listRecordings } from '@agent-sync/testkit'
import { claudeCodeSession } from '@agent-sync/testkit/sessions'
import { describe, expect, it } from 'vitest'
import { claudeCode } from '../src/index.ts'
import { file, pathOf, read, recording, result, SESSION, use, user } from './read.ts'

it('finds sessions and sub-agents, and no other files', () => {
  expect(claudeCode.roots({ home: '/h', env: {} })).toEqual(['/h/.claude/projects'])
  expect(claudeCode.roots({ home: '/h', env: { CLAUDE_CONFIG_DIR: '/data' } })).toEqual(['/data/projects'])
  expect(claudeCode.identify(pathOf(SESSION))).toBe(SESSION)
  expect(claudeCode.identify(pathOf(`${SESSION}/subagents/agent-a1`))).toBe('agent-a1')
  expect(claudeCode.identify(`${pathOf(`${SESSION}/subagents/model-calls/calls`)}.record`)).toBeUndefined()
  expect(claudeCode.identify('/h/.claude/history.jsonl')).toBeUndefined()
})

it('recognises no other program’s file', () => {
  const lines = listRecordings('codex', 'workbuddy').flatMap(({ path }) =>
    readFileSync(path, 'utf8').trim().split('\n'),
  )
  expect(lines.filter((line) => claudeCode.recognises(JSON.parse(line)))).toEqual([])
})

describe.each([
  ['fork', 'fork-origin', /about/],
  ['fork-of-fork', 'fork', /about|contact|missing/],
])('a %s', (name, origin, copied) => {
  const { text, truth } = recording(name)
  const path = pathOf(truth.sessionId)

  it('names its origin and counts only its own tokens', async () => {
    expect(await read('session', { text, path })).toMatchObject([{ forkedFrom: recording(origin).truth.sessionId }])
    expect(await read('usage', { text, path })).toMatchObject([{ inputTokens: 300, outputTokens: 30 }])
  })

  it('gives nothing that was copied from line 1 plus any tail', () => {
    const lines = text.split(/(?<=\n)/)
    for (let from = 1; from < lines.length; from++) {
      const envelopes = createReader(claudeCode, { path }).push(Buffer.from(lines[0] + lines.slice(from).join('')))
      expect(JSON.stringify(envelopes)).not.toMatch(copied)
    }
  })

  it('is told by its times when its records bear no marks', async () => {
    const unmarked = text.replace(/"(turnPromptId|requestSessionId|requestRef)":"[\w-]+"/g, '"x":0')
    expect(await read('prompt', { text: unmarked, path })).toMatchObject([{ text: truth.userMessages[0] }])
    expect(await read('edit', { text: unmarked, path })).toMatchObject([{ paths: truth.filesChanged }])
  })
})

it.each(['sessionId', 'promptId', 'turnPromptId', 'requestRef', 'uuid'])('loses nothing without %s', async (field) => {
  const { text, truth } = recording('task')
  const lacking = { text: text.replaceAll(`"${field}":`, '"x":'), path: pathOf(truth.sessionId) }
  expect(await read('prompt', lacking)).toMatchObject(truth.userMessages.map((text) => ({ text })))
  expect(await read('command', lacking)).toMatchObject(truth.commands)
})

it('gives a sub-agent its own id, under its parent', async () => {
  const child = recording('tools/subagents/agent-ace10f4f089973afa')
  const session = {
    sessionId: 'agent-ace10f4f089973afa',
    parentSessionId: recording('tools').truth.sessionId,
    branch: 'main',
  }
  expect(await read('session', child)).toMatchObject([session])
  expect(await read('session', { ...child, path: 'renamed.jsonl' })).toMatchObject([session])
  expect(await read('prompt', child)).toMatchObject([{ delegated: true }])
})

it('reads what the person typed, in mid-turn too', async () => {
  const session = file(
    user('<ide_opened_file>a.js</ide_opened_file><system-reminder>x</system-reminder>Fix it'),
    user('From a peer', { origin: { kind: 'peer' } }),
    user('An old sub-agent’s task', { isSidechain: true }),
    user('<bash-input>ls</bash-input>'),
    { type: 'attachment', attachment: { type: 'queued_command', prompt: '还有页脚' } },
    { type: 'custom-title', customTitle: 'Footer' },
  )
  expect(await read('prompt', session)).toMatchObject([
    { text: 'Fix it' },
    { text: 'From a peer', automatic: true },
    { text: '还有页脚', via: 'queue' },
  ])
  expect(await read('turn', session)).toHaveLength(2)
  expect(await read('session', session)).toMatchObject([{}, { title: 'Footer', renamed: true }])
})

it('tells a conclusion, a failure and an interrupt apart', async () => {
  const turns = await read('turn', recording('interrupted'))
  const ends = turns.flatMap((turn) => ('phase' in turn && turn.phase !== 'started' ? turn.phase : []))
  expect(ends).toEqual(['completed', 'completed', 'failed', 'aborted', 'aborted'])
})

it('resolves a path in the folder of its own record, and reads every result of a message', async () => {
  const session = file(
    use('a', 'Write', { file_path: 'a.js' }),
    { ...use('b', 'MultiEdit', { file_path: 'b.js' }), cwd: '/blog/src' },
    user([result('a', 'ok'), result('b', 'ok')]),
  )
  expect(await read('edit', session)).toMatchObject([
    { status: 'done', paths: ['/blog/a.js'] },
    { status: 'done', paths: ['/blog/src/b.js'] },
  ])
})

it('gives a plan as updates, each with whether it took effect', async () => {
  const session = file(
    use('a', 'TaskCreate', { subject: 'Test' }),
    user([result('a', 'Task #1 created successfully: Test')]),
    use('b', 'TaskUpdate', { taskId: '9', status: 'completed' }),
    user([result('b', 'Task not found')], { toolUseResult: { success: false } }),
    use('c', 'TodoWrite', { todos: [{ content: 'Ship', status: 'in_progress' }] }),
    user([result('c', 'ok')]),
  )
  expect(await read('plan', session)).toMatchObject([
    { update: true, items: [{ id: '1', text: 'Test', status: 'pending' }] },
    { update: true, status: 'failed' },
    { status: 'done', items: [{ text: 'Ship' }] },
  ])
})

it('sees a background command where a sub-agent’s record has no details', async () => {
  const session = file(
    use('a', 'Bash', { command: 'make' }),
    user([result('a', 'Command running in background with ID: b1.')]),
  )
  expect(await read('command', session)).toMatchObject([{ status: 'running', background: true }])
})

it('shows a deep read tool output, but nothing that a hook said', () => {
  const { text, path } = recording('hooks')
  const details: Detail[] = []
  const deep = { wants: () => true, add: (found: Detail) => details.push(found) }
  const envelopes = createReader(claudeCode, { path, deep }).push(Buffer.from(text))
  expect(details.map(({ kind }) => kind)).toContain('output')
  expect(JSON.stringify([details, envelopes])).not.toMatch(/MARK_|vendor text]<\/system/)
})

it('reads what the builder writes', async () => {
  const options = { cwd: '/home/dev/blog', startMs: 1_800_000_000_000 }
  const session = claudeCodeSession(options)
    .prompt('Fix it')
    .edit('a')
    .edit('b', { fails: true })
    .edit('c', { denied: true })
  session.run('make', { exitCode: 2, output: 'no rule' }).run('serve', { background: true }).finish({ exitCode: 3 })
  const written = {
    text: session
      .plan([['Test', 'completed']])
      .conclude('Fixed')
      .take(),
    path: session.path,
  }
  expect(await read('edit', written)).toMatchObject([{ status: 'done' }, { status: 'failed' }, { status: 'denied' }])
  expect(await read('command', written)).toMatchObject([{ exitCode: 2, output: 'no rule' }, { exitCode: 3 }])
  expect(await read('plan', written)).toMatchObject([
    { items: [{ text: 'Test' }] },
    { items: [{ status: 'completed' }] },
  ])

  const later = { ...options, startMs: options.startMs + 60_000 }
  const fork = claudeCodeSession({ ...later, forkOf: session }).prompt('Other')
  expect(await read('prompt', { text: fork.take(), path: fork.path })).toMatchObject([{ text: 'Other' }])
  const child = claudeCodeSession({ ...later, parent: session }).prompt('Task')
  const link = { sessionId: child.sessionId, parentSessionId: session.sessionId }
  expect(await read('session', { text: child.take(), path: child.path })).toMatchObject([link])
})
