import { type Envelope, inSessionOrder, mergeAll, mergeEnvelopes } from '@agent-sync/contract'
import { EnvelopeSchema } from '@agent-sync/contract/schema'
import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'

const { constant, constantFrom } = fc
const STAMP = { id: 'codex:s:k', participant: 'codex', sessionId: 's', sourceId: 'file', ts: 1, cwd: '' }

const small = fc.nat(3)
const text = constantFrom('', 'a', 'b', 'ab')
const status = constantFrom('running', 'done', 'failed', 'denied')
const paths = fc.subarray(['/a', '/b', '/c'])
const patch = constantFrom('@@\n+a\n+longer', '@@ -1 +1 @@\n+a', '@@\n+b')
const patches = fc.array(fc.record({ path: constant('/a'), added: small, removed: small, patch }), { maxLength: 2 })

function variants(kind: string, required: object, optional: object): fc.Arbitrary<Envelope> {
  const always = {
    kind: constant(kind),
    sourceId: constantFrom('file', 'other', 'hook'),
    ts: small,
    cwd: constantFrom('', '/a', '/b', '/a/b'),
    ...required,
  }
  return fc
    .record<Record<string, unknown>>({ ...always, offset: small, ...optional }, { requiredKeys: Object.keys(always) })
    .map((fields) => EnvelopeSchema.parse({ ...STAMP, ...fields }))
}

const command = variants(
  'command',
  { status },
  {
    command: text,
    shell: constant('powershell'),
    exitCode: small,
    output: text,
    endedAt: small,
    background: constant(true),
  },
)
const edit = variants('edit', { status, paths }, { removed: paths, partial: constant(true), patches })

describe.each([
  ['commands', command],
  ['edits', edit],
  ['changes', variants('change', { path: text, added: small, removed: small, certain: fc.boolean() }, { patch })],
  ['moves', variants('session', { moved: constant(true) }, { branch: text })],
  ['answers', variants('answer', { text }, { final: fc.boolean() })],
  ['plans', variants('plan', { items: fc.array(fc.record({ text }), { maxLength: 2 }) }, { status })],
  ['usage', variants('usage', { inputTokens: small, outputTokens: small }, {})],
  ['calls of mixed kinds', fc.oneof(command, edit, variants('tool', { status }, { name: text }))],
])('merging %s', (_, envelope) => {
  it('is commutative, associative and idempotent, and stays valid', async () => {
    await fc.assert(
      fc.property(envelope, envelope, envelope, (a, b, c) => {
        const ab = mergeEnvelopes(a, b)
        expect(ab).toEqual(mergeEnvelopes(b, a))
        expect(mergeEnvelopes(ab, c)).toEqual(mergeEnvelopes(a, mergeEnvelopes(b, c)))
        expect(mergeEnvelopes(a, structuredClone(a))).toEqual(a)
        expect(mergeEnvelopes(ab, b)).toEqual(ab)
        expect(EnvelopeSchema.parse(ab)).toEqual(ab)
      }),
      { seed: 1, numRuns: 1000 },
    )
  })
})

const call: Envelope = { ...STAMP, kind: 'command', cwd: '/a', offset: 0, status: 'running', command: 'make' }
const result: Envelope = { ...STAMP, kind: 'command', offset: 9, status: 'done', exitCode: 2, endedAt: 5 }

it('joins a call and its result', () => {
  expect(mergeAll([result, call])).toEqual([{ ...call, status: 'done', exitCode: 2, endedAt: 5 }])
})

it('believes a transcript over a hook', () => {
  expect(mergeEnvelopes({ ...call, sourceId: 'hook', command: 'make everything' }, call)).toEqual(call)
})

describe('what a hook observed', () => {
  const hook: Envelope = { ...STAMP, kind: 'command', sourceId: 'hook', ts: 2, status: 'done', endedAt: 4 }

  it.each(['done', 'failed', 'denied'] as const)(
    'ends a call as %s while the transcript has only its start',
    (status) => {
      expect(mergeAll([{ ...hook, status }, call])).toEqual([
        { ...call, status, endedAt: 4, observed: ['endedAt', 'status'] },
      ])
    },
  )

  it('gives way to the transcript’s own ending', () => {
    expect(mergeAll([{ ...hook, status: 'denied' }, call, result])).toEqual(mergeAll([call, result]))
  })

  it('does not end a command that went to the background', () => {
    expect(mergeAll([hook, call, { ...call, background: true }])).toEqual([{ ...call, background: true }])
  })

  it('fills in what a result leaves to its call', () => {
    const merged = mergeEnvelopes({ ...call, sourceId: 'hook' }, result)
    expect(merged).toEqual({ ...result, command: 'make', cwd: '/a', observed: ['command', 'cwd'] })
  })
})

it('drops what our own command printed', () => {
  const merged = mergeEnvelopes({ ...call, command: 'agent-sync check --path a' }, { ...result, output: 'A peer…' })
  expect(merged).not.toHaveProperty('output')
})

it('orders by position within a file, and otherwise by time', () => {
  const at = (id: string, ts: number, offset?: number): Envelope => ({ ...STAMP, kind: 'heartbeat', id, ts, offset })
  const ordered = [at('first', 10, 0), at('clock stepped back', 5, 1), at('late', 15), at('last', 20, 2)]
  expect(inSessionOrder(ordered.toReversed())).toEqual(ordered)
})
