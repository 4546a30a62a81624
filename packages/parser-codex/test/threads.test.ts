import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { listRecordings } from '@agent-sync/testkit'
import { codexSession } from '@agent-sync/testkit/sessions'
import { describe, expect, it } from 'vitest'
import { codex } from '../src/index.ts'
import { CWD, event, item, only, read, recording, rollout, START_MS } from './read.ts'

const THREAD = '01a2d7a3-50b7-77b1-a20c-06601f0c3746'
const LATER = '01a2d7a3-5295-7ab2-b259-3f5bb9e342c2'
const NAME = `rollout-2027-01-02T18-22-14-${THREAD}`

describe('files', () => {
  it('gives plain, compressed and archived copies one id', () => {
    const paths = [
      `/h/sessions/2027/01/02/${NAME}.jsonl`,
      `/h/${NAME}.jsonl.zst`,
      `C:\\h\\archived_sessions\\${NAME}.jsonl`,
    ]
    expect(paths.map((path) => codex.identify(path))).toEqual([THREAD, THREAD, THREAD])
    expect(codex.identify(`${NAME}_${LATER}.jsonl`)).toBe(LATER)
  })

  it.each(['auth.json', 'history.jsonl', `${NAME}.jsonl.tmp`])('does not take %s for a session', (name) => {
    expect(codex.identify(name)).toBeUndefined()
  })

  it('follows CODEX_HOME', () => {
    const machine = { home: '/home/dev', env: { CODEX_HOME: '/data' } }
    expect(codex.roots(machine)).toEqual([join('/data', 'sessions'), join('/data', 'archived_sessions')])
    expect(codex.titleFiles?.(machine)).toEqual([join('/data', 'session_index.jsonl')])
  })

  it('expects a new session in a live folder', () => {
    const { path } = codexSession({ cwd: CWD, startMs: START_MS })
    expect(codex.liveFolders?.({ home: '/h', env: {} }, START_MS, [])).toContain(join('/h', path, '..'))
  })

  it('reads each rename from the title index', () => {
    const lines = ['第一', 'Second'].map((thread_name, second) =>
      JSON.stringify({ id: THREAD, thread_name, updated_at: `2027-01-02T18:22:1${second}.216160551Z` }),
    )
    expect(read(`${lines.join('\n')}\n`, 'session_index.jsonl')).toMatchObject([
      { kind: 'session', sessionId: THREAD, cwd: '', title: '第一' },
      { kind: 'session', sessionId: THREAD, cwd: '', title: 'Second', ts: Date.parse('2027-01-02T18:22:11.216Z') },
    ])
  })
})

describe('messages', () => {
  it.each([
    ['0.80.0-faults', '0.80.0-faults-migrated'],
    ['0.130.0-fork', '0.130.0-fork-migrated'],
  ])('keeps the ids of %s through migration', (...names) => {
    const [before, after] = names.map((name) => read(recording(`codex/${name}`)).filter(({ kind }) => kind !== 'turn'))
    expect(after!.map(({ id }) => id)).toEqual(before!.map(({ id }) => id))
  })

  it('takes only the request from an editor prompt', () => {
    const message = '# Context from my IDE setup:\n\n## Active file: a.ts\n\n## My request for Codex:\n修好它\n'
    expect(only('prompt', read(rollout([event('user_message', { message })])))).toMatchObject([{ text: '修好它' }])
  })

  it('tells how each turn ended', () => {
    const ends = only('turn', read(recording('codex/0.177.4-direct-faults'))).filter(({ phase }) => phase !== 'started')
    expect(ends).toMatchObject([
      { phase: 'completed' },
      { phase: 'failed', text: 'Quota is gone' },
      { phase: 'aborted' },
    ])
  })

  it('does not take a compaction notice for an answer', () => {
    expect(only('answer', read(rollout([event('agent_message', { message: 'Compact task completed' })])))).toEqual([])
  })

  it("does not credit a review command's prompt to the person", () => {
    const prompt = (text: string) => item('UserMessage', { content: [{ text }] })
    const file = rollout([item('EnteredReviewMode', {}), prompt('Review'), item('ExitedReviewMode', {}), prompt('Fix')])
    expect(only('prompt', read(file)).map(({ delegated }) => delegated)).toEqual([true, undefined])
  })
})

describe('reverts', () => {
  it('points each revert at the first turn that it takes back', () => {
    const envelopes = listRecordings('codex-reverts').flatMap(({ path }) => read(readFileSync(path, 'utf8'), path))
    const undone = only('turn', envelopes).flatMap(({ undo }) => (undo && 'sourceId' in undo ? undo : []))
    const firstUndone = undone.map((undo) =>
      only('prompt', envelopes).find(({ sourceId, offset }) => sourceId === undo.sourceId && offset! >= undo.offset),
    )
    expect(firstUndone.map((prompt) => prompt?.text)).toEqual(['three', 'five', 'two'])
  })

  it.each([
    ['nothing', undefined],
    ["only a parent's history", { thread_id: '01a2d7a3-0000-7000-8000-000000000000', end_byte_offset: 900 }],
  ])('takes back the whole thread when %s is kept', (_, history_base) => {
    const envelopes = read(rollout([], { id: THREAD, history_base }), `${NAME}_${LATER}.jsonl`)
    expect(only('turn', envelopes)).toMatchObject([{ undo: { sourceId: THREAD, offset: 0 } }])
  })

  it('reads a legacy rollback', () => {
    const envelopes = read(rollout([event('thread_rolled_back', { num_turns: 2 })]))
    expect(only('turn', envelopes)).toMatchObject([{ phase: 'undone', undo: { turns: 2 } }])
  })
})

describe('forks and sub-agents', () => {
  it.each(['code-mode', 'direct', 'legacy'] as const)('leaves copied %s history to its author', (dialect) => {
    const origin = codexSession({ cwd: CWD, startMs: START_MS, dialect }).prompt('First').edit('a.js').conclude('Done')
    const options = { cwd: CWD, startMs: START_MS + 9000, dialect }
    const fork = read(
      codexSession({ ...options, forkOf: origin })
        .prompt('Second')
        .edit('b.js')
        .take(),
    )
    const child = read(
      codexSession({ ...options, parent: origin })
        .prompt('Second')
        .edit('b.js')
        .take(),
    )

    expect(only('session', fork)).toMatchObject([{ forkedFrom: origin.sessionId }])
    expect(only('session', child)).toMatchObject([{ parentSessionId: origin.sessionId }])
    expect(only('prompt', child)).toMatchObject([{ text: 'Second', delegated: true }])
    for (const envelopes of [fork, child]) {
      expect(only('edit', envelopes)).toMatchObject([{ paths: [`${CWD}/b.js`] }])
      expect(only('turn', envelopes)).toMatchObject([{ phase: 'started' }])
    }
  })

  it('ends the copy in a thread whose id holds no time', () => {
    const parent = codexSession({ cwd: CWD, startMs: START_MS, dialect: 'legacy' }).prompt('Copied')
    const child = codexSession({ cwd: CWD, startMs: START_MS + 9000, dialect: 'legacy', sessionId: 'child', parent })
    expect(only('prompt', read(child.prompt('Own').take()))).toMatchObject([{ text: 'Own' }])
  })

  it('ends a copy without turn ids at the first pause', () => {
    const prompts = ['Copied', 'Own'].map((message) => event('user_message', { message }))
    const file = rollout(prompts, { forked_from_id: 'parent', cli_version: '0.90.0' }).replace(':01.000Z', ':00.010Z')
    expect(only('prompt', read(file))).toMatchObject([{ text: 'Own' }])
  })

  it.each([{ subagent: 'review' }, { subagent: { other: 'guardian' } }])('hides the reviewer %j', (source) => {
    const file = rollout([event('user_message', { message: 'The transcript to judge' })], { source })
    expect(read(file)).toMatchObject([{ kind: 'session', internal: true }])
  })
})
