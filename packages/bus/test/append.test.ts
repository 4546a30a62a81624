import type { Bus } from '@agent-sync/bus'
import { type Draft, mergeAll } from '@agent-sync/contract'
import { HOOK_SOURCE, LIVE_SOURCE } from '@agent-sync/contract/internal'
import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { cursor, entry, open, prompt, scratchFolder, sessionOf, T0, texts } from './scratch.ts'

const CALL = { kind: 'command', key: 'c1', ts: T0, status: 'running', command: 'npm test' } satisfies Draft
const RESULT = {
  kind: 'command',
  key: 'c1',
  ts: T0,
  status: 'done',
  exitCode: 1,
  output: 'boom',
  cwd: '',
} satisfies Draft

const stored = (bus: Bus, sessionId = 'a') => bus.events.ofSession(sessionOf(bus, sessionId))

describe('merging', () => {
  it('gives the same events in any order, in any batches, any number of times', async () => {
    const bus = open()
    const picks = fc.array(fc.array(fc.nat(2), { maxLength: 4 }), { minLength: 1, maxLength: 5 })
    let run = 0
    await fc.assert(
      fc.property(picks, (batches) => {
        const sessionId = `s${run++}`
        const hooked = entry({ ...CALL, ts: T0 + 5 }, { sessionId, sourceId: HOOK_SOURCE })
        const parts = [entry(CALL, { sessionId }), entry(RESULT, { sessionId }), hooked]
        for (const batch of batches) bus.append(batch.map((index) => parts[index]!))
        bus.append(parts)
        expect(stored(bus, sessionId)).toEqual(mergeAll(parts.map(({ envelope }) => envelope)))
      }),
      { seed: 1, numRuns: 50 },
    )
  })

  it('makes an event news when it is new and when it ends, and not when it is read again', () => {
    const bus = open()
    const heads = [CALL, CALL, RESULT, CALL, RESULT].map((draft) => {
      bus.append([entry(draft)])
      return bus.meta.head()
    })
    expect(heads).toEqual([1, 1, 2, 2, 2])
    expect(texts(bus, { text: 'boom npm' })).toEqual(['npm test\nboom'])
  })

  it('gives as news only what is past the cursor and recent', () => {
    const bus = open()
    bus.append([prompt('seen', T0)])
    const afterSeq = bus.meta.head()
    bus.append([prompt('history', T0 - 1e9), prompt('news', T0 + 1)])
    const news = bus.events.changes({ afterSeq, throughSeq: bus.meta.head(), sinceTs: T0, limit: 9 }, {})
    expect(news).toMatchObject([{ envelope: { text: 'news' } }])
  })

  it('keeps thousands of events that all have one time', () => {
    const bus = open()
    bus.append(Array.from({ length: 5000 }, (_, n) => entry({ kind: 'prompt', key: `k${n}`, ts: T0, text: `p${n}` })))
    expect(new Set(texts(bus)).size).toBe(5000)
  })

  it.each([1e18, -1e18, 1e308, 0, 1.5])('still answers after a record with the time %s', (ts) => {
    const bus = open()
    bus.commit(cursor({ lastTs: ts }), [prompt('odd', ts), prompt('usual')])
    expect(texts(bus).toSorted()).toEqual(['odd', 'usual'])
    expect(bus.cursors.heads()).toHaveLength(1)
    expect(bus.sessions.list({})).toHaveLength(1)
  })

  it('survives sessions that name each other as parents', () => {
    const bus = open()
    const link = (sessionId: string, other: string) =>
      entry({ kind: 'session', key: 's', ts: T0, parentSessionId: other, forkedFrom: sessionId }, { sessionId })
    bus.append([link('a', 'b'), link('b', 'a'), prompt('work')])
    expect(bus.sessions.withSubagents(sessionOf(bus))).toHaveLength(2)
    expect(texts(bus)).toEqual(['work'])
  })
})

it("lists a session by its sub-agents' latest work too", () => {
  const bus = open()
  const link = (sessionId: string, parentSessionId: string) =>
    entry({ kind: 'session', key: 's', ts: T0, parentSessionId }, { sessionId })
  const works = ['a', 'sub', 'b', 'subsub'].map((sessionId, n) => prompt('work', T0 + n, { sessionId }))
  bus.append([link('sub', 'a'), link('subsub', 'sub'), ...works])
  const ids = (sinceTs: number) => bus.sessions.list({ rootsOnly: true, sinceTs }).map(({ sessionId }) => sessionId)
  expect([ids(T0), ids(T0 + 3)]).toEqual([['a', 'b'], ['a']])
})

describe('cursors', () => {
  it('outlive the connection', () => {
    const folder = scratchFolder()
    const first = open(folder)
    first.commit(cursor(), [prompt('kept')])
    first.close()

    const second = open(folder)
    expect(second.cursors.get(cursor())).toEqual(cursor({ revision: 1 }))
    expect(texts(second)).toEqual(['kept'])
  })

  it('let only one of two readers of the same bytes commit', () => {
    const folder = scratchFolder()
    const [first, second] = [open(folder), open(folder)]
    expect(first.commit(cursor(), [prompt('winner')])).toBe(true)
    expect(second.commit(cursor(), [prompt('loser')])).toBe(false)
    expect(texts(second)).toEqual(['winner'])
  })

  it('do not move when the transaction fails', () => {
    const bus = open()
    const failing = () =>
      bus.write(() => {
        bus.commit(cursor(), [prompt('half')])
        throw new Error('interrupted')
      })
    expect(failing).toThrow('interrupted')
    expect([bus.cursors.heads(), texts(bus)]).toEqual([[], []])
  })

  it('all get their turn in the rotation', () => {
    const bus = open()
    for (let n = 0; n < 25; n++) bus.commit(cursor({ sourceId: `f${n}` }), [])
    const seen = [7, 8, 9].flatMap((turn) => bus.cursors.inRotation(turn, 10))
    expect(new Set(seen.map(({ sourceId }) => sourceId)).size).toBe(25)
  })
})

describe('a newer parser', () => {
  const wrong = { ...CALL, command: 'bash -lc "npm test"' }

  it('replaces what the older one made of an event, without making it news', () => {
    const bus = open()
    bus.commit(cursor(), [entry(wrong)])
    bus.commit(cursor({ parserVersion: 2 }), [entry(CALL)])
    expect(texts(bus)).toEqual(['npm test'])
    expect(texts(bus, { text: 'bash' })).toEqual([])
    expect(bus.meta.head()).toBe(1)
  })

  it('is not undone by an older build, which may still tell that a command ended', () => {
    const bus = open()
    bus.commit(cursor({ parserVersion: 2 }), [entry(CALL)])
    bus.commit(cursor(), [entry(wrong)])
    bus.commit(cursor({ revision: 1 }), [entry(RESULT)])
    expect(stored(bus)).toMatchObject([{ command: 'npm test', status: 'done' }])
  })

  it('retires, once it has read the whole file, what it no longer finds there', () => {
    const bus = open()
    bus.commit(cursor(), [entry({ ...CALL, key: 'old-key' })])
    bus.append([prompt('live', T0 + 1, { sourceId: LIVE_SOURCE })])
    bus.commit(cursor({ sourceId: 'other' }), [prompt('other file', T0 + 2, { sourceId: 'other' })])
    bus.commit(cursor({ parserVersion: 2, stamp: '' }), [])
    expect(texts(bus)).toHaveLength(3)

    bus.commit(cursor({ parserVersion: 2, revision: 1 }), [entry(CALL)])
    expect(texts(bus)).toEqual(['other file', 'live', 'npm test'])
  })
})
