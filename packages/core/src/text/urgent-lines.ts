import { type Envelope, type EnvelopeOf, lastTime } from '@agent-sync/contract'
import { code, formatDuration, type Kind, plural } from '@agent-sync/contract/internal'
import { claimText, commandText, fileList, type Line, quoteLine } from './work-lines.ts'

/** Where and when the lines are read, and how long a quotation in them may be. */
export interface Reading {
  folder: string
  now: number
  quoteChars: number
}

/** Files that the reader has seen, and that the peer changed since, or that only changed during one of its calls. */
export interface StaleFiles {
  certain: readonly string[]
  uncertain: readonly string[]
}

const FILES_PER_LINE = 6
/** News younger than this needs no date. */
const JUST_NOW_MS = 5 * 60_000

/** One peer's urgent news in groups, the most pressing group first, and the newest first in each. */
export function urgentLines(envelopes: readonly Envelope[], stale: StaleFiles, reading: Reading) {
  const { folder, quoteChars } = reading
  const newest = <K extends Kind>(kind: K) =>
    envelopes.filter((envelope): envelope is EnvelopeOf<K> => envelope.kind === kind).reverse()
  const when = (envelope: Envelope) => {
    const ageMs = reading.now - lastTime(envelope)
    return ageMs < JUST_NOW_MS ? '' : ` ${formatDuration(ageMs)} ago`
  }

  const notes = newest('note').map((note) => {
    const about = note.paths?.length ? ` on ${fileList(note.paths, folder, 100)}` : ''
    return quoteLine(`left a note${about}${when(note)}:`, note.text, quoteChars)
  })
  const finished = [...Map.groupBy(newest('command'), ({ command, cwd }) => `${cwd}\0${command}`).values()].map(
    (runs) => {
      const earlier = runs.length > 1 ? `, the last of ${runs.length} runs` : ''
      return `finished ${commandText(runs[0]!, 100)}${when(runs[0]!)}${earlier}`
    },
  )
  const endings = newest('turn')
    .slice(0, 1)
    .map((turn) => {
      if (turn.phase === 'aborted') return whole(`was interrupted${when(turn)}`)
      return turn.text ? quoteLine(`failed${when(turn)}:`, turn.text, 100) : whole(`failed${when(turn)}`)
    })
  const switches = newest('checkout')
    .slice(0, 1)
    .map((move) => {
      const [from, to] = [move.from, move.to].map((name) => code(name ?? 'nothing', 60))
      const lead = move.certain || !move.call ? 'switched this checkout' : 'during its call, this checkout was switched'
      const effect = move.files > 0 ? `, which changed ${plural(move.files, 'file')}` : ''
      return `${lead} from ${from} to ${to}${when(move)}${effect}`
    })
  const warnings = [
    notes,
    [
      ...switches,
      ...staleLines('changed since you last saw it', stale.certain, folder),
      ...staleLines('changed during its call, since you last saw it', stale.uncertain, folder),
    ].map(whole),
    claimLines(newest('claim'), folder).map(whole),
  ]
  const outcomes = [
    finished.map(whole),
    newest('answer').map((answer) => quoteLine(`concluded${when(answer)}:`, answer.text, quoteChars)),
    endings,
  ]
  return { warnings, outcomes }
}

function whole(text: string): Line {
  return { text, isCut: false }
}

function staleLines(lead: string, paths: readonly string[], folder: string): string[] {
  const lines: string[] = []
  for (const rest = [...new Set(paths)]; rest.length > 0;)
    lines.push(`${lead}: ${fileList(rest.splice(-FILES_PER_LINE), folder, 600)}`)
  return lines
}

/** One line for the files that were claimed or released together. A renewal is no release. */
function claimLines(newestFirst: readonly EnvelopeOf<'claim'>[], folder: string): string[] {
  const bySubject = Map.groupBy(newestFirst, ({ command, paths }) => command ?? paths.join('\n'))
  const current = [...bySubject.values()].map((claims) => claims[0]!)
  const together = Map.groupBy(current, ({ command, ts, text, endedAt }) =>
    JSON.stringify([command, ts, text, endedAt]),
  )
  return [...together.values()].map((claims) =>
    claimText({ ...claims[0]!, paths: claims.flatMap(({ paths }) => paths) }, folder),
  )
}
