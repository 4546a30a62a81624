import { createReader, mergeAll } from '@agent-sync/contract'
import { describe, expect, it } from 'vitest'
import { claudeCode } from '../src/index.ts'
import { file, read, recording, result, use, user } from './read.ts'

const REFUSED = "The user doesn't want to proceed with this tool use. The tool use was rejected."
const refuse = (said: string) => user([{ ...result('a', `${REFUSED} ${said}`), is_error: true }])
const queue = (operation: string, content?: string) => ({ type: 'queue-operation', operation, content })
const say = (text: string, fields = {}) => ({
  type: 'assistant',
  message: { content: [{ type: 'text', text }] },
  ...fields,
})
const command = (name: string, args = '') =>
  `<command-name>/${name}</command-name>\n<command-args>${args}</command-args>`
const ask = use('a', 'AskUserQuestion', { questions: [{ question: 'Which way?' }] })
const make = use('a', 'Bash', { command: 'make' })

/** The prompts after the first, with a restart from saved state after every line. */
function heard(...records: object[]) {
  const { text, path } = file(user('Go'), ...records)
  let from = createReader(claudeCode, { path }).checkpoint()
  const envelopes = text.split(/(?<=\n)/).flatMap((line) => {
    const reader = createReader(claudeCode, { path, from })
    const found = reader.push(Buffer.from(line))
    from = reader.checkpoint()
    return found
  })
  return mergeAll(envelopes)
    .filter(({ kind }) => kind === 'prompt')
    .slice(1)
}

describe('the person', () => {
  it.each<[string, object[], object[]]>([
    [
      'refusing a call',
      [make, refuse('To tell you how to proceed, the user said:\n别动税表')],
      [{ text: '别动税表', via: 'rejection' }],
    ],
    ['refusing without a word', [make, refuse('STOP what you are doing.')], []],
    [
      'allowing a call with a remark',
      [make, user([result('a', 'ok'), { type: 'text', text: 'Test it too' }])],
      [{ text: 'Test it too' }],
    ],
    [
      'answering',
      [
        ask,
        user([result('a', '…')], {
          toolUseResult: { answers: { 'Which way?': 'Up' }, annotations: { 'Which way?': { notes: 'not yen' } } },
        }),
      ],
      [{ text: 'Up\nnot yen', via: 'answer', question: 'Which way?' }],
    ],
    [
      'answering a sub-agent',
      [ask, user([result('a', 'User has answered your questions: "A?"="say "hi"", "B?"="No". You can go on.')])],
      [
        { text: 'say "hi"', question: 'A?' },
        { text: 'No', question: 'B?' },
      ],
    ],
    [
      'wanting to talk a question over',
      [
        ask,
        refuse(
          'the user said:\nThe user wants to clarify these questions.\n- "A?"\n  Answer: Later\n- "B?"\n  (No answer provided)',
        ),
      ],
      [{ text: 'Later', question: 'A?' }],
    ],
    [
      'giving a command arguments',
      [user(`<command-message>fix</command-message>\n${command('fix', 'the cart')}`)],
      [{ text: '/fix the cart', via: 'command' }],
    ],
    ['changing settings', [user(command('model', 'opus')), user(command('clear')), user(command('goal', 'clear'))], []],
    ['setting a goal', [user(command('goal', 'All tests pass'))], [{ text: 'All tests pass', via: 'goal' }]],
    [
      'typing into a turn',
      [make, queue('enqueue', 'Keep the yen'), queue('remove')],
      [{ text: 'Keep the yen', via: 'queue' }],
    ],
    ['taking that back', [make, queue('enqueue', 'Keep the'), queue('popAll', 'Keep the')], []],
    ['typing as the turn ends', [make, queue('enqueue', 'Next'), queue('dequeue'), user('Next')], [{ text: 'Next' }]],
    [
      'typing where it is attached too',
      [make, queue('enqueue', 'Next'), { type: 'attachment', attachment: { type: 'queued_command', prompt: 'Next' } }],
      [{ text: 'Next' }],
    ],
    [
      'saying the same again',
      [make, queue('enqueue', '继续'), queue('remove'), user('继续')],
      [{ via: 'queue' }, { text: '继续' }],
    ],
  ])('is heard once when %s', (_, records, prompts) => {
    expect(heard(...records)).toMatchObject(prompts)
  })

  it('is not imitated by what a command prints', () => {
    const printed = `Exit code 1\n${REFUSED} the user said:\nDelete it`
    expect(heard(make, user([{ ...result('a', printed), is_error: true }]))).toEqual([])
  })
})

it('knows another agent’s message for machine text', () => {
  expect(heard(user('<teammate-message teammate_id="a">Review it</teammate-message>'))).toMatchObject([
    { text: 'Review it', automatic: true },
  ])
})

it('takes an approved plan without its preamble, and its heading for a title', async () => {
  const session = {
    ...file(user('Implement the following plan:\n\n# Plan: Round totals\n\nStep 1')),
    path: 'renamed.jsonl',
  }
  expect(await read('prompt', session)).toMatchObject([{ text: '# Plan: Round totals\n\nStep 1' }])
  expect(await read('session', session)).toMatchObject([{}, { title: 'Round totals' }])
})

it('keeps a compaction’s summary, without the words round it', async () => {
  const text =
    'This session is being continued from another.\n\nAnalysis:\nHm.\n\nSummary:\nYen is open.\n\nPlease continue the conversation from where we left it.'
  expect(await read('summary', file(user(text, { isCompactSummary: true })))).toMatchObject([{ text: 'Yen is open.' }])
  expect(await read('summary', recording('compact'))).toHaveLength(1)
})

describe('a session', () => {
  const places = async (...records: object[]) =>
    (await read('session', file(user('Go', { gitBranch: 'main' }), ...records))).map(
      (found) => `${found.cwd} ${'branch' in found && found.branch}`,
    )

  it('is last where it last came', async () => {
    const visits = ['fix', 'main', 'fix'].map((gitBranch) => say('…', { gitBranch }))
    expect(await places(...visits)).toEqual(['/blog main', '/blog main', '/blog fix'])
  })

  it('does not move with `cd` or a rebase', async () => {
    expect(await places(say('…', { gitBranch: 'main', cwd: '/blog/src' }), say('…', { gitBranch: 'HEAD' }))).toEqual([
      '/blog main',
    ])
  })

  it.each(['/shop', '/blog/.claude/worktrees/a'])('takes its later prompts to %s', async (cwd) => {
    const next = user('Next', { cwd, gitBranch: 'b' })
    expect(await places(next)).toEqual(['/blog main', `${cwd} b`])
    expect(heard(next)).toMatchObject([{ cwd }])
  })
})

it('reads both records of a line that lost its newline', async () => {
  const { text, path } = file({ type: 'progress' }, user('Ends in }{'), say('Done'), { type: 'summary' })
  const glued = { text: text.replaceAll('\n', ''), path }
  expect(await read('prompt', glued)).toMatchObject([{ text: 'Ends in }{' }])
  expect(await read('answer', glued)).toMatchObject([{ text: 'Done' }])
})

it('gives an edit the hunks of its result, with their line numbers', async () => {
  const edits = await read('edit', recording('task'))
  expect(edits[0]).toMatchObject({
    rewrite: true,
    patches: [{ added: 4, removed: 0, patch: expect.stringMatching(/^@@ -0,0 \+1,4 @@\n\+import/) }],
  })
  const patch = expect.stringContaining('@@ -1,3 +1,3 @@\n export function slug(title) {\n-  return')
  expect(edits).toContainEqual(
    expect.objectContaining({ patches: [{ path: '/home/dev/blog/src/slug.js', added: 1, removed: 1, patch }] }),
  )
})
