import type { CallStatus, Envelope, FilePatch } from './envelope.ts'
import { HOOK_SOURCE } from './names.ts'
import { dropOwnOutput } from './own-text.ts'

const STATUS_RANK: Record<CallStatus, number> = { running: 0, done: 1, failed: 2, denied: 3 }

type Fields = Record<string, unknown>

/**
 * A field that a hook saw is dropped once the transcript has the field named beside it. A transcript that omits `shell`
 * or `removed` means that there is none, and a hook cannot see how a background command ends.
 */
const OVERRULED_BY: Record<string, string> = {
  shell: 'command',
  removed: 'paths',
  status: 'background',
  endedAt: 'background',
  exitCode: 'background',
  output: 'background',
}

/**
 * One envelope from two with the same id. The order and any repeats do not matter: known beats unknown, ended beats
 * running, and a transcript beats a hook in each field that it knows.
 */
export function mergeEnvelopes(a: Envelope, b: Envelope): Envelope {
  // A generic `tool` sorts last, so it gives way to the kind that says what the call did.
  if (a.kind !== b.kind) return a.kind < b.kind ? a : b
  const [aIsHook, bIsHook] = [a.sourceId === HOOK_SOURCE, b.sourceId === HOOK_SOURCE]
  if (aIsHook === bIsHook && !a.observed && !b.observed) return dropOwnOutput(mergeFields(a, b) as Envelope)

  const [x, y] = [bySource(a), bySource(b)]
  const written = mergeFields(x.written, y.written)
  const seen = Object.entries(mergeFields(x.seen, y.seen)).filter(([name, value]) => survives(name, value, written))
  const merged = dropOwnOutput({ ...written, ...Object.fromEntries(seen) } as Envelope)
  const observed = seen.map(([name]) => name).filter((name) => name in merged)
  return observed.length > 0 ? { ...merged, observed: observed.sort() } : merged
}

/** The fields that a hook has seen, and those that a transcript has written. */
function bySource({ observed = [], ...fields }: Envelope): { seen: Fields; written: Fields } {
  if (fields.sourceId === HOOK_SOURCE) return { seen: fields, written: {} }
  const [seen, written]: [Fields, Fields] = [{}, {}]
  for (const [name, value] of Object.entries(fields)) (observed.includes(name) ? seen : written)[name] = value
  return { seen, written }
}

function survives(name: string, value: unknown, written: Fields): boolean {
  const other = OVERRULED_BY[name] ?? name
  return isKnown(name, value) && !isKnown(name, written[name]) && !isKnown(other, written[other])
}

/** A result leaves the folder, the paths and a plan's items empty, and a call does not know how it will end. */
function isKnown(name: string, value: unknown): boolean {
  if (Array.isArray(value)) return value.length > 0 || (name !== 'paths' && name !== 'items')
  return value !== undefined && !(name === 'cwd' && value === '') && !(name === 'status' && value === 'running')
}

function mergeFields(a: Fields, b: Fields): Fields {
  const merged = { ...a }
  for (const name in b) {
    const [mine, theirs] = [merged[name], b[name]]
    if (theirs !== undefined && mine !== theirs)
      merged[name] = mine === undefined ? theirs : mergeField(name, mine, theirs)
  }
  if (a.moved && b.moved) merged.ts = Math.max(a.ts as number, b.ts as number)
  return merged
}

function mergeField(name: string, a: unknown, b: unknown): unknown {
  switch (name) {
    case 'ts':
    case 'offset':
      return Math.min(a as number, b as number)
    case 'status':
      return STATUS_RANK[a as CallStatus] > STATUS_RANK[b as CallStatus] ? a : b
    case 'patches':
      // A result's hunks have line numbers, and say what really changed.
      return isNumbered(a) === isNumbered(b) ? fuller(a, b) : isNumbered(a) ? a : b
    case 'paths':
    case 'removed':
      // A change's `removed` is a count.
      if (typeof a === 'number') return Math.max(a, b as number)
      return [...new Set([...(a as string[]), ...(b as string[])])].sort()
    case 'cwd':
      // A session that moved into a subfolder still belongs to the folder above.
      return a === '' || (b !== '' && fuller(a, b) === a) ? b : a
    case 'final':
    case 'certain':
      return a === true || b === true
    default:
      return typeof a === 'number' ? Math.max(a, b as number) : fuller(a, b)
  }
}

function isNumbered(patches: unknown): boolean {
  return (patches as FilePatch[]).some(({ patch }) => patch?.startsWith('@@ -'))
}

/** The value that says more. Equal lengths are settled by code-unit order. */
function fuller(a: unknown, b: unknown): unknown {
  const [x, y] = typeof a === 'string' ? [a, b as string] : [JSON.stringify(a), JSON.stringify(b)]
  return x.length > y.length || (x.length === y.length && x > y) ? a : b
}

export interface Merger {
  readonly size: number
  add(envelopes: Iterable<Envelope>): void
  /** One envelope per id, in order of first sight. The merger is then empty. */
  take(): Envelope[]
}

export function createMerger(): Merger {
  const byId = new Map<string, Envelope>()
  return {
    get size() {
      return byId.size
    },
    add(envelopes) {
      for (const envelope of envelopes) {
        const known = byId.get(envelope.id)
        byId.set(envelope.id, known ? mergeEnvelopes(known, envelope) : envelope)
      }
    },
    take() {
      const envelopes = [...byId.values()]
      byId.clear()
      return envelopes
    },
  }
}

export function mergeAll(envelopes: Iterable<Envelope>): Envelope[] {
  const merger = createMerger()
  merger.add(envelopes)
  return merger.take()
}
