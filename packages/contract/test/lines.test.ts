import { createReader, type SourceAdapter, splitLines } from '@agent-sync/contract'
import { MAX_LINE_BYTES, trimLine } from '@agent-sync/contract/internal'
import * as fc from 'fast-check'
import { expect, it } from 'vitest'

const MIB = 1024 * 1024

function split(chunks: readonly Uint8Array[], start = 0) {
  const lines: [offset: number, text: string | undefined][] = []
  const splitter = splitLines(start, (line, offset) => lines.push([offset, line?.toString()]))
  for (const chunk of chunks) splitter.push(chunk)
  return { lines, offset: splitter.offset }
}

/** Tells each line's length, as a prompt. */
const measuring: SourceAdapter = {
  participant: 'test',
  label: 'Test',
  version: 1,
  roots: () => [],
  identify: (path) => path,
  recognises: () => true,
  start: () => ({ sessionId: 's' }),
  parse: (line, _, sink) => sink.emit({ kind: 'prompt', key: `${line.length}`, ts: 0, text: `${line.length}` }),
}

it('splits on 0x0A alone, and holds back a line until it ends', () => {
  expect(split([Buffer.from('a\u2028b\rc\n折\nhalf')], 100)).toEqual({
    lines: [
      [100, 'a\u2028b\rc'],
      [108, '折'],
    ],
    offset: 112,
  })
})

it('gives the same lines for any chunking', async () => {
  const text = fc.string({ unit: fc.constantFrom('a', '\n', '\r', '折', '😀'), maxLength: 60 })
  await fc.assert(
    fc.property(text, fc.array(fc.nat(200)), (content, cuts) => {
      const bytes = Buffer.from(content)
      const edges = [0, ...cuts.toSorted((a, b) => a - b)]
      expect(split(edges.map((from, index) => bytes.subarray(from, edges[index + 1])))).toEqual(split([bytes]))
    }),
    { seed: 1 },
  )
})

it('trims a byte order mark and white space', () => {
  expect(trimLine(Buffer.from('\uFEFF {"a": 1}\t\r')).toString()).toBe('{"a": 1}')
})

it('reads a line of 50 MB, and what follows it', () => {
  const reader = createReader(measuring, { path: 'a' })
  const chunk = Buffer.alloc(MIB, 'x')
  reader.push(Buffer.from('{'))
  for (let count = 0; count < 50; count++) reader.push(chunk)
  expect(reader.push(Buffer.from('}\n{}\n'))).toMatchObject([{ text: `${50 * MIB + 2}` }, { text: '2' }])
})

it('skips and counts a line over the limit without holding it', () => {
  const reader = createReader(measuring, { path: 'a' })
  const chunk = Buffer.alloc(MIB, 'x')
  const lineBytes = 16 * MAX_LINE_BYTES
  const before = process.memoryUsage().arrayBuffers
  for (let bytes = 0; bytes < lineBytes; bytes += MIB) reader.push(chunk)
  expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(MAX_LINE_BYTES + 8 * MIB)

  expect(reader.push(Buffer.from('\n{}\n'))).toMatchObject([{ text: '2', offset: lineBytes + 1 }])
  expect(reader.checkpoint().counts).toMatchObject({ lines: 2, tooLong: 1 })
})

it('counts unknown types under a bounded number of names', () => {
  const reader = createReader(
    { ...measuring, parse: (line, _, sink) => sink.unknown(line.toString().slice(1, -1)) },
    { path: 'a' },
  )
  const types = ['constructor', '__proto__', ...Array.from({ length: 500 }, (_, index) => `type-${index}`)]
  reader.push(Buffer.from(types.map((type) => `{${type}}\n`).join('')))
  const counts = Object.values(reader.checkpoint().counts.unknown)
  expect(counts.length).toBeLessThan(40)
  expect(counts.reduce((sum, count) => sum + count)).toBe(types.length)
})
