// Whatever a file holds, a parser does not throw and gives only valid envelopes.
import { parseObject } from '@agent-sync/contract'
import type { Detail } from '@agent-sync/contract/parser'
import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { mapValues } from './json-variants.ts'
import { fileOf, invalidAmong, type Sample, SEEDED } from './sample.ts'

const JSON_BYTES = [...Buffer.from('{}[]",:\\\n0-e ')]
const ODD_SCALARS = [undefined, null, true, false, 0, -1, 1.5, 1e308]
const ODD_STRINGS = ['', ' ', 'x', '__proto__', 'constructor', '\ud800', '{', 'null', '[1]', '%']
const ODD_NESTS: unknown[] = [[], [null], [[]], [{}], ['x', 1], {}, { type: null }, { text: 1 }, { toString: 1 }]
const ODD_VALUES = [...ODD_SCALARS, ...ODD_STRINGS, ...ODD_NESTS]

export function fuzzLaws(sample: Sample): void {
  const { bytes, lines } = sample

  function expectValid(content: Buffer | string, readsDeep: boolean): void {
    const details: Detail[] = []
    const deep = { wants: () => true, add: (detail: Detail) => void details.push(detail) }
    expect(invalidAmong(sample.read(content, readsDeep ? deep : undefined).envelopes)).toEqual([])
    expect(details.filter(({ ts, text }) => !Number.isFinite(ts) || typeof text !== 'string')).toEqual([])
  }

  it('survives changed bytes', async () => {
    const change = fc.tuple(fc.noBias(fc.nat(bytes.length - 1)), fc.oneof(fc.nat(255), fc.constantFrom(...JSON_BYTES)))
    await fc.assert(
      fc.property(fc.array(change, { maxLength: 300, size: 'max' }), fc.boolean(), (changes, readsDeep) => {
        const changed = Buffer.from(bytes)
        for (const [at, byte] of changes) changed[at] = byte
        expectValid(changed, readsDeep)
      }),
      SEEDED,
    )
  })

  it('survives any value in any field', async () => {
    // Choices are handed out to the values in turn, and most of them change nothing.
    const choice = fc.noBias(fc.nat(ODD_VALUES.length * 12))
    await fc.assert(
      fc.property(fc.array(choice, { minLength: 211, maxLength: 211 }), fc.boolean(), (choices, readsDeep) => {
        let turn = 0
        function change(value: unknown): unknown {
          const chosen = choices[turn++ % choices.length]!
          if (chosen < ODD_VALUES.length) return ODD_VALUES[chosen]
          // Some programs keep a call's arguments as JSON inside a string.
          return typeof value === 'string' && value.startsWith('{') && parseObject(value)
            ? mapValues(value, change)
            : value
        }
        const changed = lines.map((line) => mapValues(line, change))
        expectValid(fileOf(readsDeep ? changed : changed.with(0, lines[0]!)), readsDeep)
      }),
      { ...SEEDED, endOnFailure: true },
    )
  })
}
