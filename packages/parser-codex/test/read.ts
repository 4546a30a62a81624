import { readFileSync } from 'node:fs'
import { createReader, type Envelope, type EnvelopeOf, inSessionOrder, mergeAll } from '@agent-sync/contract'
import type { Detail } from '@agent-sync/contract/parser'
import { listRecordings } from '@agent-sync/testkit'
import { codex } from '../src/index.ts'

export const START_MS = Date.UTC(2026, 4, 1)
export const CWD = '/home/dev/shop'

export function read(text: string, path = 'session.jsonl'): Envelope[] {
  return inSessionOrder(mergeAll(createReader(codex, { path }).push(Buffer.from(text))))
}

export function readDeep(text: string): Detail[] {
  const details: Detail[] = []
  const deep = { wants: () => true, add: (detail: Detail) => void details.push(detail) }
  createReader(codex, { path: 'session.jsonl', deep }).push(Buffer.from(text))
  return details
}

export function only<K extends Envelope['kind']>(kind: K, envelopes: readonly Envelope[]): EnvelopeOf<K>[] {
  return envelopes.filter((envelope): envelope is EnvelopeOf<K> => envelope.kind === kind)
}

export function recording(name: string): string {
  return readFileSync(listRecordings().find((found) => found.name === name)!.path, 'utf8')
}

/** The file as it was just after the first line that holds `text`. */
export function upTo(file: string, text: string): string {
  return file.slice(0, file.indexOf('\n', file.indexOf(text)) + 1)
}

export type Entry = [type: string, payload: object]

/** A file of these records, a second apart. */
export function rollout(entries: Entry[], meta: object = {}): string {
  const all: Entry[] = [['session_meta', { id: 'thread', cwd: CWD, ...meta }], ...entries]
  return all
    .map(([type, payload], index) => ({ timestamp: new Date(START_MS + index * 1000), type, payload }))
    .map((record) => `${JSON.stringify(record)}\n`)
    .join('')
}

export const event = (type: string, fields: object = {}): Entry => ['event_msg', { type, ...fields }]
export const item = (type: string, fields: object): Entry => event('item_completed', { item: { type, ...fields } })

export function call(id: string, name: string, input: object | string): Entry {
  return typeof input === 'string'
    ? ['response_item', { type: 'custom_tool_call', call_id: id, name, input }]
    : ['response_item', { type: 'function_call', name, arguments: JSON.stringify(input), call_id: id }]
}

export function result(id: string, output: string): Entry {
  return ['response_item', { type: 'function_call_output', call_id: id, output }]
}
