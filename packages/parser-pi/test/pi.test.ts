import { readFileSync } from 'node:fs'
import { type EnvelopeOf, readSession } from '@agent-sync/contract'
import type { Kind } from '@agent-sync/contract/internal'
import type { Detail } from '@agent-sync/contract/parser'
import { listRecordings } from '@agent-sync/testkit'
import { describe, expect, it } from 'vitest'
import { describeCall, pi } from '../src/index.ts'

const recording = (name: string) => listRecordings('pi').find((found) => found.name === `pi/${name}`)!
const textOf = (name: string) => readFileSync(recording(name).path, 'utf8')

async function read<K extends Kind>(kind: K, text: string): Promise<EnvelopeOf<K>[]> {
  const { envelopes } = await readSession(pi, [Buffer.from(text)], { path: 'copy.jsonl' })
  return envelopes.filter((envelope): envelope is EnvelopeOf<K> => envelope.kind === kind)
}

/** Each entry follows the one before, unless it names a `parentId`. Their ids are `e1`, `e2` and so on. */
function file(...messages: { parentId?: string | null; [field: string]: unknown }[]): string {
  const header = { type: 'session', version: 3, id: 's', timestamp: new Date(0).toISOString(), cwd: '/blog' }
  const entries = messages.map(({ parentId, ...message }, index) => ({
    type: 'message',
    id: `e${index + 1}`,
    parentId: parentId === undefined ? `e${index}` : parentId,
    timestamp: new Date(index + 1).toISOString(),
    message,
  }))
  return [header, ...entries].map((record) => `${JSON.stringify(record)}\n`).join('')
}

const user = (content: string, parentId?: string | null) => ({ role: 'user', content, parentId })
const answer = (text: string) => ({ role: 'assistant', content: [{ type: 'text', text }], stopReason: 'stop' })
const use = (name: string, args: object, stopReason = 'toolUse') => ({
  role: 'assistant',
  content: [{ type: 'toolCall', id: 'c', name, arguments: args }],
  stopReason,
})
const result = (toolName: string, text: string, more: object = {}) => ({
  role: 'toolResult',
  toolCallId: 'c',
  toolName,
  content: [{ type: 'text', text }],
  isError: false,
  ...more,
  timestamp: 2,
})

describe('files', () => {
  it('looks in the folders that the variables name, with `~` expanded', () => {
    const rootsWith = (env: Record<string, string>, home = '/home/dev') => pi.roots({ home, env })
    expect(rootsWith({})).toEqual(['/home/dev/.pi/agent/sessions'])
    expect(rootsWith({}, 'C:\\Users\\张三')).toEqual(['C:\\Users\\张三\\.pi\\agent\\sessions'])
    expect(rootsWith({ PI_CODING_AGENT_DIR: '~/pi', PI_CODING_AGENT_SESSION_DIR: '/chats' })).toEqual([
      '/home/dev/pi/sessions',
      '/chats',
    ])
  })

  it('knows a session file by its name, whatever id the person chose', () => {
    const name = '2027-01-04T19-13-13-362Z_my_chat.v2'
    expect(pi.identify(`C:\\pi\\--C--blog--\\${name}.jsonl`)).toBe(name)
    expect(pi.identify('/pi/sessions/--blog--/run-history.jsonl')).toBeUndefined()
  })

  it('gives the same events after pi has given ids to a file of version 1', async () => {
    const before = textOf('0.30.2-task')
    const after = before.replace(/^\{"type":"message",/gm, (opening, at) => `${opening}"id":"${at}",`)
    const idsIn = async (text: string) =>
      [...(await read('prompt', text)), ...(await read('turn', text))].map(({ id }) => id)
    expect(await idsIn(after)).toEqual(await idsIn(before))
  })
})

describe('what is said', () => {
  it('takes the name as a title that the person chose, and notes a new branch', async () => {
    expect(await read('session', textOf('1.12.0-task'))).toMatchObject([
      { cwd: '/home/dev/blog' },
      { moved: true, branch: '标题' },
      { title: '中文标题', renamed: true },
    ])
  })

  it('tells a steering message from a prompt after a killed run, and each way that a turn ends', async () => {
    const text = textOf('1.12.0-interrupted')
    const steering = (await read('prompt', text)).filter(({ via }) => via === 'queue')
    const endings = (await read('turn', text)).filter(({ phase }) => phase !== 'started')

    expect(steering.map((prompt) => prompt.text)).toEqual(['Add a draft too.'])
    expect(endings.map(({ phase }) => phase)).toEqual(['completed', 'aborted', 'aborted', 'failed', 'failed'])
    expect(endings[3]!.text).toContain('The model is not available')
  })

  it('names the files of a prompt that has no other text', async () => {
    const text = file(user('<file name="/blog/a.md">\nsecret\n</file>\n<file name="/blog/b.png"></file>\n'))
    expect(await read('prompt', text)).toMatchObject([{ text: '@/blog/a.md @/blog/b.png' }])
  })

  it('leaves out all of a file that holds the closing tag itself', async () => {
    const text = file(user('<file name="/blog/a.qrc">\n<file>a</file>\n</file>\nsecret\n</file>\nWhy is it red?'))
    expect(await read('prompt', text)).toMatchObject([{ text: 'Why is it red?' }])
  })

  it("keeps a compaction's summary, and counts tokens", async () => {
    const text = textOf('1.12.0-compact')
    expect(await read('summary', text)).toMatchObject([{ text: expect.stringContaining('Add a footer.') }])
    expect(await read('usage', text)).toMatchObject([{ inputTokens: 700, outputTokens: 70 }])
  })

  it.for([
    ['1.12.0-fork', '1.12.0-fork-origin'],
    ['1.12.0-fork-of-fork', '1.12.0-fork'],
    ['0.73.1-fork', '0.73.1-task'],
  ] as const)('gives %s its origin, and not its title', async ([fork, origin]) => {
    expect(await read('session', textOf(fork))).toMatchObject([{ forkedFrom: recording(origin).truth!.sessionId }])
  })

  it('shows a deep read the reasoning and outputs, and nothing of ours, of the system prompt or of `!!`', async () => {
    const details: Detail[] = []
    const deep = { wants: () => true, add: (detail: Detail) => void details.push(detail) }
    const texts = ['1.12.0-task', '1.12.0-connected'].map(textOf)
    const sessions = await Promise.all(texts.map((text) => readSession(pi, [Buffer.from(text)], { path: 'a', deep })))

    expect(details).toContainEqual(expect.objectContaining({ text: 'The title must be in the configuration.' }))
    expect(JSON.stringify(details)).toContain('line 200 of a long file')
    expect(JSON.stringify([details, sessions])).not.toMatch(/agent.sync>|Mind the|agent_watch|vendor prompt|my eyes/)
  })
})

describe('going back in the tree', () => {
  const turns = [user('one', null), answer('1'), user('two'), answer('2'), user('three'), answer('3')]
  const undone = async (text: string) => (await read('turn', text)).flatMap(({ undo }) => undo ?? [])

  it.for([
    ['to the last entry', 'e6', []],
    ['into the last turn', 'e5', []],
    ['to an earlier answer', 'e2', [{ turns: 2 }]],
    ['to the start', null, [{ turns: 3 }]],
    ['to an entry that is not in the file', 'lost', []],
  ] as const)('%s', async ([, parentId, expected]) => {
    expect(await undone(file(...turns, user('again', parentId)))).toEqual(expected)
  })

  it('undoes the second branch on a return to the first', async () => {
    const text = file(...turns, user('other', 'e2'), answer('4'), user('four', 'e6'))
    expect(await undone(text)).toEqual([{ turns: 2 }, { turns: 1 }])
  })

  it('finds the end of a turn long ago', async () => {
    const many = Array.from({ length: 90 }, () => [user('more'), ...Array.from({ length: 30 }, () => answer('ok'))])
    expect(await undone(file(...many.flat(), user('again', 'e62')))).toEqual([{ turns: 88 }])
  })
})

describe('calls', () => {
  it('tells an edit that failed from one that never began, and takes the hunks of a result', async () => {
    const edits = await read('edit', textOf('1.12.0-task'))
    expect(edits.map(({ status }) => status)).toEqual(['failed', 'done', 'done', 'done', 'denied'])
    expect(edits[1]!.patches).toMatchObject([
      { path: '/home/dev/blog/src/config.js', added: 2, removed: 2, patch: expect.stringMatching(/^@@ -1,3 \+1,3 @@/) },
    ])
    expect(await read('edit', textOf('0.73.1-task'))).toMatchObject([
      { status: 'failed' },
      { status: 'done', patches: [{ patch: '@@\n-"Blog"\n+"博客"' }] },
      { status: 'done' },
    ])
  })

  it('keeps calls apart that the model gave one id, in one message and after a killed run', async () => {
    const runs = (...commands: string[]) => ({
      ...use('bash', {}),
      content: commands.map((command) => ({ type: 'toolCall', id: 'bash:0', name: 'bash', arguments: { command } })),
    })
    const exits = (code: number) =>
      result('bash', `Command exited with code ${code}`, { toolCallId: 'bash:0', isError: true })
    const commands = await read(
      'command',
      file(runs('killed'), runs('a', 'b'), exits(1), exits(2), runs('a'), exits(3)),
    )
    expect(commands.map(({ command, exitCode }) => `${command} ${exitCode}`)).toEqual([
      'killed undefined',
      'a 1',
      'b 2',
      'a 3',
    ])
  })

  it('gives reads their lines', async () => {
    expect((await read('read', textOf('1.12.0-task'))).slice(0, 4)).toMatchObject([
      { status: 'done', paths: ['/home/dev/blog/src/config.js'] },
      { status: 'done', lines: [10, 209] },
      { status: 'done' },
      { status: 'failed' },
    ])
  })

  it("reads stopped calls and a script's calls, and leaves our note out of an output", async () => {
    const text = textOf('1.12.0-connected')
    const [script] = await read('tool', text)
    expect(script).toMatchObject({ name: 'codemode', script: true, status: 'done' })
    expect(await read('edit', text)).toMatchObject([
      { status: 'denied' },
      { status: 'done', script: script!.id },
      { status: 'denied', script: script!.id },
    ])
    expect(await read('command', text)).toMatchObject([
      { status: 'denied' },
      { exitCode: 2, output: "ls: cannot access 'missing.md': No such file or directory" },
      { exitCode: 0, script: script!.id },
      { exitCode: 2, script: script!.id },
    ])
  })

  it("leaves the exit code of a script's command unknown where its error was cut", async () => {
    const calls = [{ id: 'c/1', name: 'bash', arguments: { command: 'make' }, status: 'error', error: 'cc: error' }]
    const text = file(use('codemode', { code: '' }), result('codemode', '', { nestedCalls: { calls } }))
    const [command] = await read('command', text)
    expect(command).toMatchObject({ status: 'done', output: 'cc: error' })
    expect(command).not.toHaveProperty('exitCode')
  })

  it('gives nothing for the calls of a response that broke off', async () => {
    expect(await read('command', file(use('bash', { command: 'rm -r' }, 'aborted')))).toEqual([])
  })

  it('reads a long output like a short one, whatever it holds', async () => {
    const long = `${'"}],"isError":false}} 行\n'.repeat(2000)}last\n\nCommand exited with code 3`
    const text = file(use('bash', { command: 'make' }), result('bash', long, { isError: true }))
    expect(await read('command', text)).toMatchObject([{ exitCode: 3, output: expect.stringMatching(/行\nlast$/) }])
  })

  const edit = { oldText: 'a', newText: 'b' }
  it.for([{ edits: [edit] }, { edits: edit }, { edits: JSON.stringify(edit) }, edit])('takes the edit %j', (input) => {
    expect(describeCall({ name: 'edit', input: { path: 'a.md', ...input }, cwd: '/blog' })).toMatchObject({
      paths: ['/blog/a.md'],
      patches: [{ patch: '@@\n-a\n+b' }],
    })
  })

  it.for([
    ['/home/dev/blog', '~/blog/a.md', { paths: ['/home/dev/blog/a.md'] }],
    ['C:\\Users\\张三\\blog', '~\\a.md', { paths: ['C:\\Users\\张三\\a.md'] }],
    ['C:\\blog', '/c/blog/a.md', { paths: ['C:\\blog\\a.md'] }],
    ['/blog', 'file:///blog/a%20b.md', { paths: ['/blog/a b.md'] }],
    ['C:\\blog', 'file:///C:/blog/a.md', { paths: ['C:\\blog\\a.md'] }],
    ['/srv/blog', '~/a.md', { kind: 'tool', name: 'write' }],
  ] as const)('in %s, places %s', ([cwd, path, expected]) => {
    expect(describeCall({ name: 'write', input: { path, content: '' }, cwd })).toMatchObject(expected)
  })

  it("knows PowerShell, and takes no extension's tool for a built-in one", () => {
    const described = (name: string) => describeCall({ name, input: { command: 'dir' }, cwd: 'C:\\blog' })
    expect(described('powershell')).toMatchObject({ kind: 'command', shell: 'powershell' })
    expect(described('Bash')).toMatchObject({ kind: 'tool', name: 'Bash' })
  })
})
