import type { Entry } from '@agent-sync/bus'
import type { Draft } from '@agent-sync/contract'
import { LIVE_SOURCE } from '@agent-sync/contract/internal'
import { describe, expect, it } from 'vitest'
import { bytesIn, entry, open, prompt, scratchFolder, sessionOf, T0, texts } from './scratch.ts'

type SessionFields = Partial<Extract<Draft, { kind: 'session' }>>

const opening = (sessionId: string, fields: SessionFields = {}) =>
  entry({ kind: 'session', key: 'start', ts: T0, ...fields }, { sessionId })

/** Enough to spread the search index over several segments and pages. */
function filler(sessionId: string): Entry[] {
  return Array.from({ length: 300 }, (_, n) => prompt(`filler ${n}`, T0 + 1000 + n, { sessionId }))
}

describe('modes', () => {
  it('hide a session while it shares nothing, and never store what it does then', () => {
    const folder = scratchFolder()
    const bus = open(folder)
    bus.append([prompt('before')])
    bus.privacy.setMode(sessionOf(bus), 'read', T0 + 10)
    expect([texts(bus), bus.sessions.list({})]).toEqual([[], []])

    bus.privacy.setMode(sessionOf(bus), 'both', T0 + 20)
    bus.append([
      prompt('zanzibar', T0 + 15),
      opening('a', { ts: T0 + 15, branch: 'zanzibar' }),
      prompt('after', T0 + 20),
    ])
    expect(texts(bus)).toEqual(['after', 'before'])
    expect(bytesIn(folder)).not.toContain('zanzibar')
  })

  it('keep the end of a command that outlasts the sharing, but not its output', () => {
    const bus = open()
    bus.append([opening('a')])
    bus.privacy.setMode(sessionOf(bus), 'off', T0 + 10)
    bus.privacy.setMode(sessionOf(bus), 'both', T0 + 20)
    const ended = { status: 'done', endedAt: T0 + 15, output: 'private' } as const
    bus.append([entry({ kind: 'command', key: 'c', ts: T0, command: 'make', ...ended })])
    expect(texts(bus)).toEqual(['make'])
  })

  it('pass to sub-agents for good, and to forks as they were at the fork', () => {
    const bus = open()
    bus.append([opening('a')])
    bus.privacy.setMode(sessionOf(bus), 'off', T0 + 10)
    bus.append([opening('sub', { parentSessionId: 'a' }), opening('fork', { forkedFrom: 'a', ts: T0 + 15 })])
    const modes = () => ['sub', 'fork'].map((id) => bus.privacy.modeOf(sessionOf(bus, id)))
    expect(modes()).toEqual(['off', 'off'])
    bus.privacy.setMode(sessionOf(bus), 'both', T0 + 20)
    expect(modes()).toEqual(['both', 'off'])
  })

  it("erase a sub-agent's work that was read before its private parent named it", () => {
    const folder = scratchFolder()
    const bus = open(folder)
    bus.append([opening('a'), prompt('zanzibar', T0 + 15, { sessionId: 'sub' })])
    bus.privacy.setMode(sessionOf(bus), 'off', T0 + 10)
    bus.append([opening('a', { key: 'child', ts: T0 + 16, childSessionId: 'sub' })])
    bus.privacy.setMode(sessionOf(bus), 'both', T0 + 20)
    expect(texts(bus)).toEqual([])
    bus.privacy.scrubIfDue()
    expect(bytesIn(folder)).not.toContain('zanzibar')
  })
})

describe('forget', () => {
  it("takes a session's text, and its sub-agents', out of every byte, while another connection is open", () => {
    const folder = scratchFolder()
    const [bus, other] = [open(folder), open(folder)]
    const call = { kind: 'command', key: 'c', ts: T0, command: 'echo zanzibar 桑给巴尔' } as const
    bus.append([
      { ...entry({ ...call, status: 'running' }), marks: ['c:zanzibar'] },
      opening('a', { branch: 'zanzibar' }),
    ])
    bus.append([...filler('b'), entry({ ...call, status: 'done', exitCode: 0 })])
    bus.append([opening('sub', { parentSessionId: 'a' }), prompt('zanzibar', T0, { sessionId: 'sub' })])
    bus.append([prompt('quixotic', T0, { sessionId: 'c' })])

    expect(bus.privacy.forget({ session: sessionOf(bus) })).toEqual({ events: 4, scrubbed: true })
    // The index is now one segment, which FTS5 treats apart.
    expect(bus.privacy.forget({ session: sessionOf(bus, 'c') })).toEqual({ events: 1, scrubbed: true })
    expect(texts(other, { text: 'filler' })).toHaveLength(300)
    expect(other.checkIntegrity()).toEqual([])
    expect(bytesIn(folder)).not.toMatch(/anzibar|桑给|巴尔|uixotic/)
  })

  it('keeps a forgotten session out, with sub-agents that it starts later', () => {
    const bus = open()
    bus.append([prompt('old')])
    bus.privacy.forget({ session: sessionOf(bus) })
    bus.append([prompt('old'), prompt('new', T0 + 1), opening('a', { childSessionId: 'named' })])
    bus.append([prompt('work', T0, { sessionId: 'named' })])
    bus.append([opening('sub', { parentSessionId: 'a' }), prompt('work', T0, { sessionId: 'sub' })])
    expect(texts(bus)).toEqual([])
  })

  it('removes all before a time, and keeps it out', () => {
    const folder = scratchFolder()
    const bus = open(folder)
    const entries = [prompt('zanzibar', T0), prompt('recent', T0 + 10)]
    bus.append(entries)
    expect(bus.privacy.forget({ beforeTs: T0 + 10 }).events).toBe(1)
    bus.privacy.forget({ beforeTs: T0 - 1000 })
    bus.append(entries)
    expect(texts(bus)).toEqual(['recent'])
    expect(bytesIn(folder)).not.toContain('anzibar')
  })
})

describe('exclude', () => {
  it('erases what can be read again, and only hides what cannot', () => {
    const folder = scratchFolder()
    const bus = open(folder)
    const note = entry({ kind: 'note', key: 'n', ts: T0, text: 'a note' }, { sourceId: LIVE_SOURCE })
    bus.append([prompt('zanzibar'), note, prompt('public', T0 + 1, { sessionId: 'b', cwd: '/blog' })])
    bus.privacy.exclude((path) => path === '/shop')
    expect(texts(bus)).toEqual(['public'])
    expect(bus.projects.active(0).map(({ path }) => path)).toEqual(['/blog'])

    bus.privacy.exclude(() => false)
    expect(texts(bus)).toEqual(['public', 'a note'])
    expect(bytesIn(folder)).not.toContain('anzibar')
  })

  it("covers what other projects' sessions did there", () => {
    const bus = open()
    const edit = entry({ kind: 'edit', key: 'e', ts: T0, status: 'done', paths: ['/diary/edited'] })
    const read = (key: string, sourceId: string) =>
      entry({ kind: 'read', key, ts: T0, status: 'done', paths: [`/diary/${key}`] }, { sourceId })
    const places = [{ key: '/diary', path: '/diary', git: true }]
    bus.append([{ ...edit, places }, read('filed', 'file'), read('live', LIVE_SOURCE), prompt('public', T0 + 1)])
    bus.privacy.exclude(
      (path) => path === '/diary',
      ({ kind }) => kind === 'read',
    )
    expect(texts(bus)).toEqual(['public'])
    bus.privacy.exclude(() => false)
    expect(texts(bus)).toEqual(['public', '/diary/live'])
  })

  it('erases a title that was read before anything said where its session is', () => {
    const folder = scratchFolder()
    const bus = open(folder)
    bus.append([opening('a', { key: 'title', title: 'zanzibar', cwd: '' })])
    const start = opening('a')
    bus.append([{ ...start, home: { ...start.home!, excluded: true } }])
    bus.privacy.scrubIfDue()
    expect(bytesIn(folder)).not.toContain('anzibar')
  })
})
