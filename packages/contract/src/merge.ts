import type { CallStatus, Envelope } from './envelope.ts'
import { HOOK_SOURCE } from './names.ts'
import { dropOwnOutput } from './own-text.ts'

const STATUS_RANK: Record<CallStatus, number> = { running: 0, done: 1, failed: 2, denied: 3 }

/**
 * One envelope from two with the same id. The order and any repeats do not matter: known beats unknown,
 * ended beats running, and a transcript beats a hook.
 */
export function mergeEnvelopes(a: Envelope, b: Envelope): Envelope {
  const aIsHook = a.sourceId === HOOK_SOURCE
  if (aIsHook !== (b.sourceId === HOOK_SOURCE)) return aIsHook ? b : a
  // A generic `tool` sorts last, so it gives way to the kind that says what the call did.
  if (a.kind !== b.kind) return a.kind < b.kind ? a : b

  const merged: Record<string, unknown> = { ...a }
  for (const name in b) {
    const mine = merged[name]
    const theirs = b[name as keyof Envelope]
    if (mine !== theirs) merged[name] = mine === undefined ? theirs : mergeField(name, mine, theirs)
  }
  return dropOwnOutput(merged as Envelope)
}

function mergeField(name: string, a: unknown, b: unknown): unknown {
  switch (name) {
    case 'ts':
    case 'offset':
      return Math.min(a as number, b as number)
    case 'status':
      return STATUS_RANK[a as CallStatus] > STATUS_RANK[b as CallStatus] ? a : b
    case 'paths':
    case 'removed':
      return [...new Set([...(a as string[]), ...(b as string[])])].sort()
    case 'cwd':
      // A session that moved into a subfolder still belongs to the folder above.
      return a === '' || (b !== '' && fuller(a, b) === a) ? b : a
    case 'final':
      return a === true || b === true
    default:
      return typeof a === 'number' ? Math.max(a, b as number) : fuller(a, b)
  }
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
