import { readFileSync } from 'node:fs'
import { createReader, type Envelope, type JsonObject, mergeAll, type SourceAdapter } from '@agent-sync/contract'
import type { LineCounts, ReaderOptions } from '@agent-sync/contract/internal'
import { EnvelopeSchema } from '@agent-sync/contract/schema'

export interface Reading {
  /** As the reader gave them. */
  envelopes: Envelope[]
  /** Merged, by id and without offsets, so that files of different layouts can be compared. */
  events: Record<string, Envelope>
  counts: LineCounts
}

/** A session file, and a way to read variants of it under the same name. */
export interface Sample {
  adapter: SourceAdapter
  path: string
  bytes: Buffer
  lines: string[]
  /** The offset after each line. */
  lineEnds: number[]
  records: JsonObject[]
  whole: Reading
  read(content: Buffer | string, deep?: ReaderOptions['deep']): Reading
}

/** For fast-check: every run tries the same cases. */
export const SEEDED = { seed: 20_270_102, numRuns: 25 }

export function loadSample(adapter: SourceAdapter, path: string): Sample {
  const text = readFileSync(path, 'utf8')
  const lines = text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
  const bytes = Buffer.from(fileOf(lines))

  function read(content: Buffer | string, deep?: ReaderOptions['deep']): Reading {
    const reader = createReader(adapter, { path, deep })
    const envelopes = [...reader.push(Buffer.from(content)), ...reader.flush()]
    const events = Object.fromEntries(mergeAll(envelopes).map((event) => [event.id, { ...event, offset: undefined }]))
    return { envelopes, events, counts: reader.checkpoint().counts }
  }

  const records = lines.map((line) => JSON.parse(line) as JsonObject)
  let end = 0
  const lineEnds = lines.map((line) => (end += Buffer.byteLength(line) + 1))
  return { adapter, path, bytes, lines, lineEnds, records, whole: read(bytes), read }
}

export function fileOf(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join('')
}

/** Every index from 1 on, or an even spread of them for a long file. */
export function laterLines({ lines }: Sample, maxCount = 150): number[] {
  const step = Math.ceil(lines.length / maxCount)
  return [...lines.keys()].filter((index) => index > 0 && index % step === 0)
}

export function invalidAmong(envelopes: readonly Envelope[]): { envelope: Envelope; problem: string }[] {
  return envelopes.flatMap((envelope) => {
    const { error } = EnvelopeSchema.safeParse(envelope)
    return error ? [{ envelope, problem: error.message }] : []
  })
}

/** The ids that `envelopes` have and a full read does not. */
export function strayIds({ whole }: Sample, envelopes: readonly Envelope[]): string[] {
  return envelopes.map(({ id }) => id).filter((id) => !(id in whole.events))
}
