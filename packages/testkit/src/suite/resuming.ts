// A file is read as it grows, by processes that come and go.
import { createReader, type Envelope } from '@agent-sync/contract'
import type { Checkpoint } from '@agent-sync/contract/internal'
import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { fileOf, laterLines, type Sample, SEEDED, strayIds } from './sample.ts'

const MAX_STATE_CHARS = 16_384

export function resumingLaws(sample: Sample): void {
  const { adapter, path, bytes, lines, lineEnds, whole } = sample

  it('gives the same envelopes for any chunking, with restarts from saved state', async () => {
    const stops = fc.array(fc.record({ at: fc.nat(bytes.length), restart: fc.boolean() }), { maxLength: 40 })
    await fc.assert(
      fc.property(stops, (chosen) => {
        const { envelopes, checkpoints } = readInSteps(sample, chosen)
        expect(envelopes).toEqual(whole.envelopes)
        expect(checkpoints.at(-1)?.counts).toEqual(whole.counts)
      }),
      SEEDED,
    )
  })

  const afterEveryLine = lineEnds.map((at) => ({ at, restart: true }))

  it('gives the same envelopes with a restart after every line', () => {
    expect(readInSteps(sample, afterEveryLine).envelopes).toEqual(whole.envelopes)
  })

  it('saves a small state that holds nothing that was said or run', () => {
    const states = readInSteps(sample, afterEveryLine).checkpoints.map(({ state }) => JSON.stringify(state))
    expect(states.filter((state) => state.length > MAX_STATE_CHARS)).toEqual([])

    const allowed = JSON.stringify([path, ...new Set(whole.envelopes.map(({ cwd }) => cwd))])
    const saved = [...new Set(states)].join('\n')
    const leaked = whole.envelopes
      .flatMap(textsOf)
      .filter((text) => text.length >= 8)
      .map((text) => JSON.stringify(text.slice(0, 60)).slice(1, -1))
      .filter((text) => saved.includes(text) && !allowed.includes(text))
    expect(leaked).toEqual([])
  })

  it('gives no id from line 1 plus any tail that a full read does not', () => {
    const head = createReader(adapter, { path })
    head.push(Buffer.from(fileOf(lines.slice(0, 1))))
    for (const index of laterLines(sample)) {
      const offset = lineEnds[index - 1]!
      const tail = createReader(adapter, { path, from: { ...head.checkpoint(), offset } })
      expect(strayIds(sample, tail.push(bytes.subarray(offset))), `tail from line ${index + 1}`).toEqual([])
    }
  })

  it('reads a half-written last line once, when it is complete', () => {
    for (const index of laterLines(sample, 20)) {
      const start = lineEnds[index - 1]!
      const before = createReader(adapter, { path })
      const early = [...before.push(bytes.subarray(0, (start + lineEnds[index]!) >> 1)), ...before.flush()]
      expect(before.checkpoint().offset).toBe(start)

      const after = createReader(adapter, { path, from: before.checkpoint() })
      expect([...early, ...after.push(bytes.subarray(start))]).toEqual(whole.envelopes)
      expect(after.checkpoint().counts).toEqual(whole.counts)
    }
  })
}

function readInSteps({ adapter, path, bytes }: Sample, stops: readonly { at: number; restart: boolean }[]) {
  const envelopes: Envelope[] = []
  const checkpoints: Checkpoint[] = []
  let reader = createReader(adapter, { path })
  let position = 0
  for (const { at, restart } of [...stops.toSorted((a, b) => a.at - b.at), { at: bytes.length, restart: false }]) {
    const chunk = Buffer.from(bytes.subarray(position, at))
    envelopes.push(...reader.push(chunk))
    // Callers reuse their buffers.
    chunk.fill(0)
    const from = JSON.parse(JSON.stringify(reader.checkpoint())) as Checkpoint
    checkpoints.push(from)
    if (restart) reader = createReader(adapter, { path, from })
    position = restart ? from.offset : at
  }
  return { envelopes, checkpoints }
}

function textsOf(envelope: Envelope): string[] {
  const fields: Record<string, unknown> = envelope
  const items = envelope.kind === 'plan' ? envelope.items.map(({ text }) => text) : []
  return [fields.text, fields.title, fields.command, fields.output, fields.paths, items]
    .flat()
    .filter((text) => typeof text === 'string')
}
