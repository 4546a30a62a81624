import { expect, it } from 'vitest'
import { describeCall } from '../src/index.ts'
import { call, CWD, type Entry, event, item, only, read, readDeep, recording, result, rollout } from './read.ts'

const said = (...entries: Entry[]) =>
  read(rollout(entries)).filter(({ kind }) => kind === 'prompt' || kind === 'answer')
const goal = (status: string) => event('thread_goal_updated', { goal: { objective: 'Use cents', status } })

it('hears a goal once, unless the model set it', () => {
  expect(said(goal('active'), goal('complete'))).toMatchObject([{ text: 'Use cents', via: 'goal' }])
  expect(said(call('a', 'create_goal', {}), goal('active'), result('a', 'ok'), goal('complete'))).toEqual([])
})

it('hears the answer to a question', () => {
  const answers = { rounding_mode: { answers: ['Up', 'user_note: not for yen'] } }
  expect(said(call('a', 'request_user_input', {}), result('a', JSON.stringify({ answers })))).toMatchObject([
    { text: 'Up\nnot for yen', via: 'answer', question: 'rounding mode' },
  ])
})

it.each([
  '<heartbeat>\n<automation_id>ci</automation_id>\n<instructions>Look at CI.</instructions>\n</heartbeat>',
  '<codex_delegation><source_thread_id>a</source_thread_id><input>Look at CI.</input></codex_delegation>',
  'Automation: CI\nAutomation ID: ci\n\nLook at CI.',
])('knows %j for machine text', (message) => {
  expect(said(event('user_message', { message }))).toMatchObject([
    { text: expect.stringMatching(/Look at CI.$/), automatic: true },
  ])
})

it('takes no automation’s verdict for a conclusion', () => {
  const verdict = (inner: string) =>
    event('agent_message', { message: `<heartbeat>${inner}</heartbeat>`, phase: 'final_answer' })
  expect(said(verdict('<decision>DONT_NOTIFY</decision>'), verdict('<message>CI is red</message>'))).toMatchObject([
    { text: 'CI is red', final: false },
  ])
})

it('leaves imported turns to their own program', () => {
  const turn = (turn_id: string, message: string) => [
    event('task_started', { turn_id }),
    event('user_message', { message }),
  ]
  expect(said(...turn('external-import-turn-1', 'Old'), ...turn('t2', 'New'))).toMatchObject([{ text: 'New' }])
})

it('follows a thread to another branch and folder', () => {
  const entries: Entry[] = [
    ['turn_context', { cwd: CWD }],
    ['session_meta', { id: 'thread', git: { branch: 'fix' } }],
    ['turn_context', { cwd: '/blog' }],
    event('user_message', { message: 'Go' }),
  ]
  const envelopes = read(rollout(entries, { git: { branch: 'main' } }))
  expect(envelopes).toMatchObject([
    { branch: 'main' },
    { moved: true, branch: 'fix', cwd: CWD },
    { moved: true, cwd: '/blog' },
    { text: 'Go', cwd: '/blog' },
  ])
})

it('follows a branch that git reports, but only in the thread’s own folder', () => {
  const switched = (id: string, command: string) =>
    item('CommandExecution', { id, command, aggregated_output: `Switched to a new branch '${id}'\n` })
  const direct = [
    call('c', 'exec_command', { cmd: 'git checkout c' }),
    result('c', "Exit code: 0\nOutput:\nSwitched to branch 'c'"),
  ]
  const file = rollout([switched('a', 'git switch -c a'), switched('b', 'cd ../b && git switch -c b'), ...direct])
  expect(only('session', read(file)).map(({ branch }) => branch)).toEqual([undefined, 'a', 'c'])
})

it('keeps a compaction’s summary, if it is readable', () => {
  const compacted = (message: string): Entry => [
    'compacted',
    { message, replacement_history: [{ text: 'Old prompt' }] },
  ]
  const file = rollout([compacted(''), compacted('Another language model started to solve this.\nYen is open.')])
  expect(only('summary', read(file))).toMatchObject([{ text: 'Yen is open.' }])
})

it('does not take a file that a patch deletes and adds for removed', () => {
  const patch =
    '*** Begin Patch\n*** Delete File: a\n*** Add File: a\n+new\n*** Update File: b\n@@ f()\n-x\n+y\n z\n*** End Patch\n'
  expect(describeCall('apply_patch', patch, '/p')).toEqual({
    kind: 'edit',
    paths: ['/p/a', '/p/a', '/p/b'],
    rewrite: true,
    patches: [
      { path: '/p/a', added: 1, removed: 0, patch: '@@\n+new' },
      { path: '/p/b', added: 1, removed: 1, patch: '@@ f()\n-x\n+y\n z' },
    ],
  })
})

it('reads an exit code that is written as a string', () => {
  const file = rollout([item('CommandExecution', { id: 'a', command: ['make'], exit_code: '2' })])
  expect(only('command', read(file))).toMatchObject([{ exitCode: 2 }])
})

it('ties what a script did to the script, and each detail to its call', () => {
  const file = recording('codex/0.177.4-codemode')
  const envelopes = read(file)
  const scripts = only('tool', envelopes).map(({ id }) => id)
  const made = [...only('command', envelopes), ...only('edit', envelopes)]
  expect(made.filter(({ script }) => !scripts.includes(script!))).toEqual([])
  expect(only('tool', envelopes).flatMap(({ commands = [] }) => commands)).toContainEqual({
    command: 'node test.js',
    cwd: CWD,
  })
  expect(only('edit', envelopes)[0]?.patches?.[0]?.patch).toMatch(/^@@ -\d/)
  const loose = readDeep(file).filter(
    ({ kind, call: key }) => kind !== 'reasoning' && !envelopes.some(({ id }) => id.endsWith(`:${key}`)),
  )
  expect(loose).toEqual([])
})
