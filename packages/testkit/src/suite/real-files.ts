// Files as crashes, editors, migrations and new releases leave them.
import type { Envelope } from '@agent-sync/contract'
import { expect, it } from 'vitest'
import { mapValues, reserialise } from './json-variants.ts'
import { fileOf, laterLines, type Reading, type Sample, strayIds } from './sample.ts'

export function layoutLaws({ lines, records, whole, ...sample }: Sample): void {
  it.each([
    ['a byte order mark', `\uFEFF${fileOf(lines)}`],
    ['CRLF line ends', `${lines.join('\r\n')}\r\n`],
    ['CR line ends', `${lines.join('\r')}\r`],
    ['blank lines', `\n${lines.join('\n\n \t\n')}\n\n`],
    ['no final newline', lines.join('\n')],
  ])('reads a file with %s like the clean one', (_, content) => {
    const { events, counts } = sample.read(content)
    expect(events).toEqual(whole.events)
    expect(counts).toEqual(whole.counts)
  })

  it.each<[string, (keys: string[]) => string[]]>([
    ['unchanged', (keys) => keys],
    ['sorted', (keys) => keys.toSorted()],
    ['reversed', (keys) => keys.toReversed()],
  ])('reads the same from another JSON writer, with keys %s', (_, order) => {
    const reading = sample.read(fileOf(records.map((record) => reserialise(record, order))))
    expect(withoutExcerpts(reading)).toEqual(withoutExcerpts(whole))
    expect(reading.counts).toEqual(whole.counts)
  })

  const said = whole.envelopes.flatMap((envelope) =>
    envelope.kind === 'prompt' || envelope.kind === 'answer' ? (/^[^\n"\\<]{4,}/.exec(envelope.text) ?? []) : [],
  )[0]
  it.runIf(said)('keeps a raw U+2028 inside its line', () => {
    const marked = `${said!.slice(0, 2)}\u2028${said!.slice(2)}`
    const mark = (value: unknown) => (typeof value === 'string' ? value.replaceAll(said!, () => marked) : value)
    const { envelopes, counts } = sample.read(fileOf(lines.map((line) => mapValues(line, mark))))
    expect(counts).toEqual(whole.counts)
    expect(JSON.stringify(envelopes)).toContain(marked)
  })
}

export function damageLaws(sample: Sample, unknownRecord: object | undefined): void {
  const { lines, records, whole } = sample

  it('skips and counts a line that is cut, even inside a character', () => {
    for (const index of laterLines(sample, 40)) {
      const [before, after] = [fileOf(lines.slice(0, index)), fileOf(lines.slice(index + 1))]
      const content = Buffer.concat([Buffer.from(before), cutShort(lines[index]!), Buffer.from(`\n${after}`)])
      const { events, counts } = sample.read(content)
      expect(counts.damaged, `line ${index + 1}`).toBe(1)
      expect(events, `line ${index + 1}`).toEqual(sample.read(before + after).events)
    }
  })

  it('reads records that are written again only once', () => {
    expect(sample.read(fileOf([...lines, ...lines.slice(1)])).events).toEqual(whole.events)
  })

  it('attaches a result whose call is missing to no other call', () => {
    for (const index of linesWithCalls(sample)) {
      const { envelopes, events } = sample.read(fileOf(lines.toSpliced(index, 1)))
      // Before merging too, since merging can hide a wrong exit code behind the right one.
      const claims = [...Object.values(events), ...envelopes.filter((envelope) => 'exitCode' in envelope)]
      const contradicted = claims.filter((claim) => contradicts(claim, whole.events[claim.id]))
      expect(contradicted, `without line ${index + 1}`).toEqual([])
      expect(strayIds(sample, envelopes.filter(isCall)), `without line ${index + 1}`).toEqual([])
    }
  })

  it('counts a record of a new type, and reads on', () => {
    const line = JSON.stringify(unknownRecord ?? { ...records.at(-1), type: 'from-a-later-release' })
    const { events, counts } = sample.read(fileOf(lines.toSpliced(1, 0, line)))
    expect(Object.values(counts.unknown)).toEqual([1])
    expect(Object.keys(events)).toEqual(Object.keys(whole.events))
  })
}

/** An excerpt of a tool's input may show its keys in the order in which they were written. */
function withoutExcerpts({ events }: Reading): Envelope[] {
  return Object.values(events).map((event) => (event.kind === 'tool' ? { ...event, text: undefined } : event))
}

/** Ends inside the first multi-byte character, or else just before the first closing brace. */
function cutShort(line: string): Buffer {
  const bytes = Buffer.from(line)
  const lead = bytes.findIndex((byte) => byte >= 0xc0)
  return bytes.subarray(0, lead === -1 ? bytes.indexOf('}') : lead + 1)
}

function linesWithCalls({ lineEnds, whole }: Sample): number[] {
  const running = whole.envelopes.filter((envelope) => isCall(envelope) && envelope.status === 'running')
  const offsets = new Set(running.map(({ offset }) => offset))
  return lineEnds.flatMap((end, index) => (offsets.has(end) ? index + 1 : []))
}

function isCall(envelope: Envelope) {
  return envelope.kind === 'command' || envelope.kind === 'edit' || envelope.kind === 'read' || envelope.kind === 'tool'
}

/** Knowing less than a full read is fine; knowing otherwise is not. */
function contradicts(event: Envelope, known: Envelope | undefined): boolean {
  if (!known || !isCall(event) || !isCall(known) || event.status === 'running') return false
  if (event.kind !== 'command' || known.kind !== 'command') return event.status !== known.status
  return event.exitCode !== undefined && event.exitCode !== known.exitCode
}
