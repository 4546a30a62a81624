import { readFileSync } from 'node:fs'
import { createReader } from '@agent-sync/contract'
import { listRecordings } from '@agent-sync/testkit'
import { workbuddySession } from '@agent-sync/testkit/sessions'
import { describe, expect, it } from 'vitest'
import { workbuddy } from '../src/index.ts'
import { only, pathOf, read, readRecords, recording, SESSION } from './read.ts'

const options = { cwd: '/home/dev/blog', startMs: 1_800_000_000_000 }

describe('files', () => {
  it('searches all three roots, and those that the variables name', () => {
    const usual = ['.workbuddy', '.workbuddy-ai', '.codebuddy'].map((root) => `/h/${root}/projects`)
    expect(workbuddy.roots({ home: '/h', env: { CODEBUDDY_CONFIG_DIR: '' } })).toEqual(usual)
    const env = { CODEBUDDY_CONFIG_DIR: '/data/cb/', WORKBUDDY_CONFIG_DIR: '/h/.workbuddy' }
    expect(workbuddy.roots({ home: '/h', env })).toEqual(['/data/cb/projects', ...usual])
    expect(workbuddy.roots({ home: 'C:\\Users\\dev', env: {} })).toContain('C:\\Users\\dev\\.workbuddy-ai\\projects')
  })

  it.each([
    [pathOf(SESSION), SESSION],
    [`C:\\u\\.workbuddy\\projects\\c-博客\\${SESSION}\\subagents\\agent-1.jsonl`, 'agent-1'],
    [pathOf('agent-e900201d'), 'agent-e900201d'],
    [pathOf(`${SESSION}/tool-results/out`), undefined],
    [`/h/.workbuddy/traces/1/${SESSION}.jsonl`, undefined],
    [`/h/.workbuddy/projects/p/${SESSION}.file-rollback.ndjson`, undefined],
  ])('identifies %s as %s', (path, sourceId) => {
    expect(workbuddy.identify(path)).toBe(sourceId)
  })
})

describe.each(['2.192.0', '2.56.1'])('a fork made by %s', (version) => {
  describe.each([
    ['fork', 'fork-origin'],
    ['fork-of-fork', 'fork'],
  ])('%s', (name, originName) => {
    const { text, path: renamed, truth } = recording(`${version}-${name}`)
    const path = pathOf(truth.sessionId)
    const forkedFrom = recording(`${version}-${originName}`).truth.sessionId

    it.each([path, renamed])('has only its own work, and names its origin, in %s', async (file) => {
      const envelopes = await read(text, file)
      expect(new Set(envelopes.map(({ sessionId }) => sessionId))).toEqual(new Set([truth.sessionId]))
      expect(only('session', envelopes)).toMatchObject([{ cwd: truth.cwd, forkedFrom }])
      expect(only('prompt', envelopes).map((prompt) => prompt.text)).toEqual(truth.userMessages)
      expect(only('usage', envelopes)).toMatchObject([{ inputTokens: 300 }])
    })

    it('gives nothing that was copied from line 1 plus any tail', () => {
      const lines = text.split(/(?<=\n)/)
      for (let from = 1; from < lines.length; from++) {
        const envelopes = createReader(workbuddy, { path }).push(Buffer.from(lines[0] + lines.slice(from).join('')))
        expect(JSON.stringify(envelopes)).not.toMatch(name === 'fork' ? /about/ : /about|contact|missing/)
      }
    })
  })
})

describe('records that lack a field', () => {
  const without = (text: string, ...fields: string[]) =>
    text.replace(/.+/g, (line) =>
      JSON.stringify(JSON.parse(line), (key, value) => (fields.includes(key) ? undefined : value)),
    )
  const said = async (text: string, path: string) => (await read(text, path)).map(({ kind, ts }) => [kind, ts])

  it.each([['sessionId'], ['_meta'], ['sessionId', '_meta'], ['id']])('lose nothing without %s', async (...fields) => {
    const { text, path, truth } = recording('2.192.0-task')
    expect(await said(without(text, ...fields), pathOf(truth.sessionId))).toEqual(await said(text, path))
    expect(await said(without(text, ...fields), path)).toEqual(await said(text, path))
  })

  it('are still told from a fork’s copies without a trace', async () => {
    const { text, path, truth } = recording('2.192.0-fork-of-fork')
    expect(await said(without(text, '_meta'), pathOf(truth.sessionId))).toEqual(await said(text, path))
    expect(await said(without(text, '_meta'), path)).toEqual(await said(text, path))
  })
})

describe('sub-agents', () => {
  it.each([
    ['2.192.0-tools', 'subagents/', 'agent-cc3093de-d692-44bd-a982-2bfbdfa8fe6e', true],
    ['2.56.1-interrupted', '', 'agent-e900201d', false],
  ])('are linked to their parent in %s', async (name, folder, agentId, namesParent) => {
    const [parent, child] = [recording(name), recording(`${name}/${folder}${agentId}`)]
    expect(await read(parent.text, parent.path)).toContainEqual(expect.objectContaining({ childSessionId: agentId }))

    const envelopes = await read(child.text, child.path)
    expect(envelopes.every(({ sessionId }) => sessionId === agentId)).toBe(true)
    expect(only('session', envelopes)[0]!.parentSessionId).toBe(namesParent ? parent.truth.sessionId : undefined)
    expect(only('prompt', envelopes)).toMatchObject([{ delegated: true }])
  })
})

it('gives each title, and marks a compaction session as internal', async () => {
  const envelopes = await readRecords(
    { type: 'custom-title', customTitle: '我的标题' },
    { type: 'ai-title', aiTitle: 'Generated' },
    { type: 'session-meta', meta: { isForkedCompactionSession: true } },
  )
  expect(envelopes).toMatchObject([{ internal: true }, { title: '我的标题', renamed: true }, { title: 'Generated' }])
})

it.each(['cli', 'desktop', 'legacy'] as const)('reads what the %s builder writes', async (dialect) => {
  const session = workbuddySession({ ...options, dialect })
    .prompt('Fix it')
    .say('Looking')
    .read('a.js')
  session.edit('a.js').edit('b.js', { fails: true }).edit('c.js', { denied: true })
  session.run('make', { exitCode: 2, output: 'no rule', durationMs: 5000 }).run('serve', { background: true }).finish()
  session
    .plan([['Test', 'pending']])
    .conclude('Fixed')
    .prompt('More')
    .start('sleep 9')
    .abort()
  const envelopes = await read(session.take(), session.path)
  expect(only('prompt', envelopes)).toMatchObject([{ text: 'Fix it' }, { text: 'More' }])
  expect(only('answer', envelopes)).toMatchObject([{ final: false }, { final: true }])
  expect(only('edit', envelopes).map(({ status }) => status)).toEqual(['done', 'failed', 'denied'])
  const [make, ...others] = only('command', envelopes)
  expect(make).toMatchObject({ exitCode: 2, output: 'no rule', endedAt: make!.ts + 5000 })
  expect(others).toMatchObject([{ background: true, exitCode: 0 }, { status: 'running' }])
  expect(only('turn', envelopes).map(({ phase }) => phase)).toEqual(['started', 'completed', 'started', 'aborted'])

  const fork = workbuddySession({ ...options, startMs: options.startMs + 60_000, dialect, forkOf: session }).prompt(
    'Other',
  )
  expect(await read(fork.take(), fork.path)).toMatchObject([{ forkedFrom: session.sessionId }, {}, { text: 'Other' }])
  const child = workbuddySession({ ...options, dialect, parent: session }).prompt('Task')
  expect(only('prompt', await read(child.take(), child.path))).toMatchObject([
    { sessionId: child.sessionId, delegated: true },
  ])
})

it('recognises no other program’s file', () => {
  const lines = listRecordings('codex', 'claude-code').flatMap(({ path }) =>
    readFileSync(path, 'utf8').trim().split('\n'),
  )
  expect(lines.filter((line) => workbuddy.recognises(JSON.parse(line)))).toEqual([])
})

it('counts a result that is cut just after a brace in its output', () => {
  const session = workbuddySession(options).prompt('Look').read('a.js')
  const text = session.take()
  const reader = createReader(workbuddy, { path: session.path })
  const envelopes = reader.push(Buffer.from(`${text.slice(0, text.indexOf('1→old'))}function a() {}\n`))
  expect(only('read', envelopes)).toMatchObject([{ status: 'running' }])
  expect(reader.checkpoint().counts.damaged).toBe(1)
})
