import { describe, expect, it } from 'vitest'
import { describeCall } from '../src/index.ts'
import { detailsOf, only, read, readRecords, recording } from './read.ts'

const user = (text: string, providerData = {}) => ({ type: 'message', role: 'user', content: [{ text }], providerData })

function call(name: string, input: object, text: string, toolResult = {}): object[] {
  return [
    { type: 'function_call', callId: name, name, arguments: JSON.stringify(input) },
    {
      type: 'function_call_result',
      name,
      callId: name,
      status: 'completed',
      output: { type: 'text', text },
      providerData: { toolResult },
    },
  ]
}

describe('prompts', () => {
  it.each([
    ['<system-reminder data-role="x">context</system-reminder>\n<user_query>修好它</user_query>', '修好它'],
    ['<system-reminder>never closed <user_query>Fix it</user_query>', 'Fix it'],
    ['<system-reminder><user_query>Fix it</user_query></system-reminder>', 'Fix it'],
    ['<user_query><message_quote>earlier</message_quote>Why?</user_query>', 'Why?'],
    ['What do <user_query> and <system-reminder> mean?', 'What do <user_query> and <system-reminder> mean?'],
    ['<user_query><task-notification></task-notification></user_query>', undefined],
    ['<cb_summary><user_query>Old</user_query></cb_summary>', undefined],
    ['<system-reminder>never closed', undefined],
    ['Your previous response was truncated due to output length limits.\n\nGo on.', undefined],
  ])('reads %j as %j', async (message, typed) => {
    expect(only('prompt', await readRecords(user(message)))[0]?.text).toBe(typed)
  })

  it('leaves out the text that a slash command stands for', async () => {
    const content = [{ text: 'The host’s own prompt', providerData: { content: '/init' } }]
    expect(only('prompt', await readRecords({ ...user(''), content }))).toEqual([])
  })

  it('takes back the turns from a prompt that was edited and sent again', async () => {
    const notice = { type: 'resend-fork-notice', editedUserItemId: 'r1' }
    const envelopes = await readRecords(user('One'), user('Two'), user('Three'), notice, user('Deux'))
    expect(only('turn', envelopes).filter(({ undo }) => undo)).toMatchObject([{ phase: 'undone', undo: { turns: 2 } }])
  })
})

describe('turns', () => {
  it('tells a conclusion, a failure and an interrupt apart', async () => {
    const { text, path } = recording('2.192.0-interrupted')
    const ends = only('turn', await read(text, path)).filter(({ phase }) => phase !== 'started')
    expect(ends.map(({ phase }) => phase)).toEqual(['completed', 'failed', 'aborted', 'aborted'])
    expect(ends[1]!.text).toContain('The model is unavailable')
  })

  it('does not take a response that hit the output limit for a conclusion', async () => {
    const providerData = { usage: {}, rawUsage: { model_calls: [{ finish_reason: 'length' }] } }
    const envelopes = await readRecords({ type: 'message', role: 'assistant', content: 'Half', providerData })
    expect(envelopes).toMatchObject([{ kind: 'session' }, { kind: 'answer', final: false }])
  })
})

describe('commands', () => {
  const refusal = 'An error occurred while running the tool. Please try again. Error: PermissionDeniedError: no'

  it.each([
    ['PowerShell', 'Stdout: a\nExit Code: 5\nmore\n', 'done', 0],
    ['PowerShell', 'Stdout: (empty)\nExit Code: 1 (note)', 'done', 1],
    ['Bash', 'Stdout: x\nExit Code: 3\nSignal: (none)\n<system-reminder>\nExit Code: 0</system-reminder>', 'done', 3],
    ['Bash', '<persisted-output>\npreview\n</persisted-output>', 'done', undefined],
    ['Bash', 'Stdout: x\nExit Code: (none)\nSignal: SIGTERM', 'failed', undefined],
    ['Bash', `${refusal}\nExit Code: 0\nSignal: (none)`, 'denied', undefined],
  ])('reads %s result %j as %s with code %s', async (name, text, status, exitCode) => {
    const [command] = only('command', await readRecords(...call(name, { command: 'x' }, text)))
    expect([command!.status, command!.exitCode]).toEqual([status, exitCode])
  })

  it('takes a command that was killed at its time limit for a failure', async () => {
    const text = 'Stdout: 3 passed\nStderr: (empty)\nExit Code: (none)\nSignal: SIGTERM\nWall Time: 120.0s'
    const rawResponse = { exitCode: null, signal: 'SIGTERM', interrupted: true }
    const envelopes = await readRecords(...call('Bash', { command: 'npm test' }, text, { rawResponse }))
    expect(only('command', envelopes)).toMatchObject([{ status: 'failed', output: '3 passed' }])
  })

  it('says where the long output of a failure is', async () => {
    const notice = 'Output too large (1258.7KB). Full output saved to: /results/call_1.txt'
    const text = `<persisted-output>\n${notice}\n\nPreview (first 2048 bytes):\nExit Code: 7\n1\n...\n</persisted-output>`
    const envelopes = await readRecords(...call('Bash', { command: 'make' }, text, { rawResponse: { exitCode: 7 } }))
    expect(only('command', envelopes)).toMatchObject([{ status: 'done', exitCode: 7, output: notice }])
  })

  it('tells an old release’s refused edit from a failed one', async () => {
    expect(only('edit', await readRecords(...call('Write', { file_path: 'a' }, refusal)))).toMatchObject([
      { status: 'denied' },
    ])
  })

  it('follows a background command until a notification gives its code', async () => {
    const started = call('Bash', { command: 'make' }, 'Command: make\nStatus: Moved to background with ID: T1')
    const seen = call('TaskOutput', { task_id: 'T1' }, 'Shell ID: T1\nStatus: failed')
    const notice =
      '<task-notification><tool-use-id>Bash</tool-use-id><status>failed</status><summary>&quot;exit code 9&quot; failed with exit code 3</summary></task-notification>'
    const command = async (...records: object[]) => only('command', await readRecords(...records))[0]
    expect(await command(...started)).toMatchObject({ status: 'running', background: true })
    expect(await command(...started, ...seen)).toMatchObject({ status: 'done' })
    expect(await command(...started, ...seen, user(notice, { isMeta: true }))).toMatchObject({ exitCode: 3 })
  })
})

describe('describeCall', () => {
  const cwd = 'c:\\Users\\dev\\blog'

  it('resolves Windows and Git Bash paths', () => {
    const paths = (file_path: string) => describeCall({ name: 'Edit', input: { file_path }, cwd })
    expect(paths('/c/Users/dev/a.md')).toMatchObject({ kind: 'edit', paths: ['C:\\Users\\dev\\a.md'] })
    expect(paths('src/a.md')).toMatchObject({ paths: ['c:\\Users\\dev\\blog\\src\\a.md'] })
  })

  it('unwraps a deferred tool, and ignores our own', () => {
    const deferred = (toolName: string) =>
      describeCall({ name: 'DeferExecuteTool', input: { toolName, params: { q: 'x' } }, cwd })
    expect(deferred('mcp__notes__lookup')).toMatchObject({ name: 'mcp__notes__lookup', text: 'q: x' })
    expect(deferred('mcp__agent-sync__agent_chat')).toBeUndefined()
  })
})

describe('a deep read', () => {
  it('gets reasoning, written text and output, once each', () => {
    const { text, path } = recording('2.192.0-task')
    const kinds = (words: string) =>
      detailsOf(text, path)
        .filter((found) => found.text.includes(words))
        .map(({ kind }) => kind)
    expect(kinds('Plan first')).toEqual(['reasoning'])
    expect(kinds("console.log('ok 1 slug')")).toEqual(['input'])
    expect(kinds('FAIL got hello,-world!')).toEqual(['output'])
  })

  it('gets nothing that a hook said, and nor do the envelopes', async () => {
    const { text, path } = recording('2.192.0-hooks')
    expect(text).toContain('MARK_')
    expect(JSON.stringify([detailsOf(text, path), await read(text, path)])).not.toContain('MARK_')
  })
})
