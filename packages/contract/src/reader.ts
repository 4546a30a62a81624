import type { Detail, Draft, ParserState, Sink, SourceAdapter } from './adapter.ts'
import type { Envelope } from './envelope.ts'
import { asString, type JsonObject, parseObject } from './json.ts'
import { splitLines, trimLine, withLineFeeds } from './lines.ts'
import { createMerger, type Merger } from './merge.ts'
import { fileName } from './paths.ts'
import { redact } from './redact.ts'
import { seal } from './seal.ts'
import { inSessionOrder } from './timeline.ts'

type Command = Extract<Draft, { kind: 'command' }>

export interface LineCounts {
  lines: number
  damaged: number
  tooLong: number
  /** By record type. */
  unknown: Record<string, number>
}

/** Plain data from which a reader carries on. Feed that reader the bytes from `offset`. */
export interface Checkpoint {
  offset: number
  state: ParserState
  counts: LineCounts
}

export interface ReaderOptions {
  path: string
  from?: Checkpoint
  /** What the adapter's `sidecar` file holds now. */
  sidecar?: JsonObject | undefined
  /** Asks the parser for the bulky text of the lines that `wants` accepts. */
  deep?: { wants(line: Buffer): boolean; add(detail: Detail): void }
  /** A draft that this refuses gives no envelope, which saves redacting it. */
  keeps?: (draft: Draft) => boolean
  /** Asked of a command that has succeeded. An output that it refuses is left out, which saves redacting it. */
  keepsOutput?: ((call: { command: string; cwd: string; shell?: Command['shell'] }) => boolean) | undefined
}

export interface Reader {
  /** The envelopes of the lines that this chunk completes: redacted, and not yet merged. */
  push(chunk: Uint8Array): Envelope[]
  /** Call at the end of the file: reads a last record that lacks only its newline. */
  flush(): Envelope[]
  checkpoint(): Checkpoint
}

const OPEN_BRACE = 0x7b
const CLOSE_BRACE = 0x7d
const JOINT = Buffer.from('}{"')
const MAX_UNKNOWN_TYPES = 32

/** Turns one file's bytes into envelopes. Any chunking gives the same result. */
export function createReader(adapter: SourceAdapter, options: ReaderOptions): Reader {
  const { path, from, sidecar, deep, keeps, keepsOutput } = options
  const { participant } = adapter
  const sourceId = adapter.identify(path) ?? fileName(path)
  const { state, counts } = from
    ? copy(from)
    : { state: adapter.start(path), counts: { lines: 0, damaged: 0, tooLong: 0, unknown: {} } as LineCounts }
  let envelopes: Envelope[] = []
  let offset = 0
  const openCommands = new Map<string, Command>()

  function withWantedOutput(draft: Command): Command {
    const { command, cwd = state.cwd ?? '', shell } = { ...openCommands.get(draft.key), ...draft }
    if (draft.status === 'running') openCommands.set(draft.key, { ...draft, command, cwd, shell })
    else openCommands.delete(draft.key)
    const hasSucceeded = draft.status === 'done' && draft.exitCode === 0
    const isRefused = hasSucceeded && draft.output && command !== undefined && !keepsOutput?.({ command, cwd, shell })
    return isRefused ? { ...draft, output: undefined } : draft
  }

  const sink: Sink = {
    emit(whole: Draft) {
      if (keeps && !keeps(whole)) return
      const draft = whole.kind === 'command' && keepsOutput ? withWantedOutput(whole) : whole
      const sessionId = draft.sessionId ?? state.sessionId
      if (sessionId) envelopes.push(seal(draft, { participant, sessionId, sourceId, cwd: state.cwd, offset }))
    },
    damaged() {
      counts.damaged++
    },
    unknown: (type) => countUnknown(counts, asString(type) ?? 'untyped'),
  }
  const detail = deep && ((found: Detail) => deep.add(found))

  const splitter = splitLines(from?.offset ?? 0, (raw, lineOffset) => {
    const line = raw && trimLine(raw)
    if (line?.length === 0) return
    counts.lines++
    if (!line) counts.tooLong++
    else if (!isBraced(line)) counts.damaged++
    else {
      offset = lineOffset
      for (const record of recordsIn(line)) {
        sink.detail = deep?.wants(record) ? detail : undefined
        adapter.parse(record, state, sink)
        offset += record.length
      }
    }
  })

  function collect(read: () => void): Envelope[] {
    read()
    const found = envelopes
    envelopes = []
    return found
  }

  if (sidecar) adapter.sidecar?.read(sidecar, state, sink)

  return {
    push: (chunk) => collect(() => splitter.push(withLineFeeds(chunk))),
    flush: () => collect(() => splitter.flush(isWholeRecord)),
    checkpoint: () =>
      copy({ offset: splitter.offset, state: { ...state, cwd: state.cwd && redact(state.cwd) }, counts }),
  }
}

/** Reads a whole file, from a stream or a list of chunks, into merged envelopes in the session's order. */
export async function readSession(
  adapter: SourceAdapter,
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  { merger = createMerger(), ...options }: ReaderOptions & { merger?: Merger },
): Promise<{ envelopes: Envelope[]; counts: LineCounts }> {
  const reader = createReader(adapter, options)
  for await (const chunk of chunks) merger.add(reader.push(chunk))
  merger.add(reader.flush())
  const { state, counts } = reader.checkpoint()
  const { copiedFrom, copiedUntil = -Infinity } = state
  const own = merger.take().filter(({ sessionId, ts }) => !copiedFrom?.includes(sessionId) && ts >= copiedUntil)
  return { envelopes: inSessionOrder(own), counts }
}

/** A record whose newline was lost has the next on its line. Valid JSON never has `}{"` before a letter. */
function recordsIn(line: Buffer): Buffer[] {
  const records: Buffer[] = []
  let from = 0
  for (let at = line.indexOf(JOINT); at !== -1; at = line.indexOf(JOINT, at + 1)) {
    if (/\w/.test(String.fromCharCode(line[at + JOINT.length] ?? 0))) records.push(line.subarray(from, (from = at + 1)))
  }
  records.push(from === 0 ? line : line.subarray(from))
  return records
}

function isBraced(line: Buffer): boolean {
  return line[0] === OPEN_BRACE && line[line.length - 1] === CLOSE_BRACE
}

function isWholeRecord(raw: Buffer): boolean {
  const line = trimLine(raw)
  return isBraced(line) && recordsIn(line).every(parseObject)
}

function countUnknown({ unknown }: LineCounts, type: string): void {
  // A plain object cannot hold a key named `__proto__`.
  const name = type === '__proto__' ? 'others' : redact(type).slice(0, 80)
  const key = Object.hasOwn(unknown, name) || Object.keys(unknown).length < MAX_UNKNOWN_TYPES ? name : 'others'
  unknown[key] = (Object.hasOwn(unknown, key) ? unknown[key]! : 0) + 1
}

/** Through JSON, so that a checkpoint behaves the same whether or not it was stored. */
function copy(checkpoint: Checkpoint): Checkpoint {
  return JSON.parse(JSON.stringify(checkpoint)) as Checkpoint
}
