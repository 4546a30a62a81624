import { fileName, type SourceAdapter } from '@agent-sync/contract'
import { describe, expect, it } from 'vitest'
import { fuzzLaws } from './fuzzing.ts'
import { damageLaws, layoutLaws } from './real-files.ts'
import { resumingLaws } from './resuming.ts'
import { invalidAmong, loadSample, type Sample } from './sample.ts'

export interface ParserSuiteOptions {
  /** Paths of clean, uncompressed session files that the program wrote. */
  files: readonly string[]
  /** A record that the parser cannot know. Defaults to each file's last, with another `type`. */
  unknownRecord?: object
}

/** Declares, as vitest tests, the laws that every parser obeys. Call it at the top of a test file. */
export function describeParser(adapter: SourceAdapter, { files, unknownRecord }: ParserSuiteOptions): void {
  if (files.length === 0) throw new Error(`describeParser needs at least one ${adapter.label} session file in "files".`)
  for (const path of files) {
    describe(`${adapter.label} parser on ${fileName(path)}`, () => {
      const sample = loadSample(adapter, path)
      cleanFileLaws(sample)
      resumingLaws(sample)
      layoutLaws(sample)
      damageLaws(sample, unknownRecord)
      fuzzLaws(sample)
    })
  }
}

const RECOGNISED_WITHIN_LINES = 10

function cleanFileLaws(sample: Sample): void {
  const { adapter, bytes, lines, records, whole } = sample

  it('gives valid envelopes', () => {
    expect(whole.envelopes).not.toEqual([])
    expect(invalidAmong(whole.envelopes)).toEqual([])
  })

  it('knows every record', () => {
    expect(whole.counts).toEqual({ lines: lines.length, damaged: 0, tooLong: 0, unknown: {} })
  })

  it('recognises the file from its first records, and not just any JSON', () => {
    expect(records.slice(0, RECOGNISED_WITHIN_LINES).some((record) => adapter.recognises(record))).toBe(true)
    expect(adapter.recognises({})).toBe(false)
    expect(adapter.recognises({ type: 'log', message: 'listening' })).toBe(false)
  })

  it('gives the same envelopes during a deep read', () => {
    expect(sample.read(bytes, { wants: () => true, add() {} }).envelopes).toEqual(whole.envelopes)
  })
}
