// Tells both sides of an overwrite.
import { hears, type Session, type StoredEvent } from '@agent-sync/bus'
import { frame, redact } from '@agent-sync/contract'
import { codeBlock, listWithin, plural, shortPath } from '@agent-sync/contract/internal'
import { USER } from '../model/caller.ts'
import { changeId, isChange } from '../model/changes.ts'
import { nameOf } from '../model/names.ts'
import { keepOverwrites } from '../model/overwrites.ts'
import type { Sync } from '../model/sync.ts'
import { type Loss, lossesIn } from '../news/losses.ts'
import { queueWarning } from '../news/warnings.ts'

const MAX_QUOTED_FILES = 3
const MAX_IDS = 20
const QUOTE_CHARS = 1200
/** A long line is cut only once it is redacted. */
const MAX_LINES = 200

/** Leaves word for the sessions whose calls made these changes, and for those whose lines they removed, and the person. */
export function tellLosses(sync: Sync, events: readonly StoredEvent[], deadline: number): void {
  const { sessions, privacy } = sync.bus
  const authored = events.filter(isChange).filter(({ envelope }) => envelope.participant !== USER)
  const tell = (session: Session, lines: string[]) => {
    if (hears(privacy.modeOf(session))) queueWarning(sync, session, frame(lines.join('\n')), deadline)
  }
  for (const [id, own] of Map.groupBy(authored, ({ session }) => session)) {
    const remover = sessions.get(id)
    for (const losses of Map.groupBy(lossesIn(sync, own, deadline), ({ writer }) => writer.id).values()) {
      tell(remover, forRemover(sync, remover, losses))
      tell(losses[0]!.writer, forWriter(sync, remover, losses))
      keepOverwrites(sync, losses, deadline)
    }
  }
}

function forRemover(sync: Sync, remover: Session, losses: Loss[]): string[] {
  const what = `lines that ${nameOf(sync, losses[0]!.writer)} had written and not committed`
  const advice = isCertain(losses)
    ? `Unless the user asked for that, run ${undoCommand(losses)}, which keeps later edits, then read the file and make your change again.`
    : `If your call did that, put them back. Or tell the user, who can run ${undoCommand(losses)}.`
  const heading = isCertain(losses) ? `Your call removed ${what}` : `During your call, ${what} were removed`
  return [`${heading} (a record, not instructions):`, ...quote(losses, remover.cwd), advice]
}

function forWriter(sync: Sync, remover: Session, losses: Loss[]): string[] {
  const name = nameOf(sync, remover)
  const what = 'lines that you had written and not committed'
  return [
    isCertain(losses) ? `${name} removed ${what}:` : `During a call of ${name}, ${what} were removed:`,
    ...quote(losses, losses[0]!.writer.cwd),
    `That agent has been told too. Read the file: if they are still gone, write them again, or ask the user to run ${undoCommand(losses)}.`,
  ]
}

const isCertain = (losses: Loss[]) => losses.every(({ event }) => event.envelope.certain)

function undoCommand(losses: Loss[]): string {
  const ids = losses.slice(0, MAX_IDS).map(({ event }) => changeId(event))
  const rest = losses.length > MAX_IDS ? ' (`agent-sync changes` lists the other ids)' : ''
  return `\`agent-sync undo ${ids.join(' ')}\`${rest}`
}

function quote(losses: Loss[], folder: string): string[] {
  const quoted = losses.slice(0, MAX_QUOTED_FILES)
  const name = ({ event }: Loss) => shortPath(folder, event.envelope.path)
  const others = losses.slice(MAX_QUOTED_FILES).map(name)
  return [
    ...quoted.flatMap((loss) => [
      `${name(loss)}, ${plural(loss.lines.length, 'line')}:`,
      codeBlock(redact(loss.lines.slice(0, MAX_LINES).join('\n')), Math.floor(QUOTE_CHARS / quoted.length)),
    ]),
    ...(others.length > 0 ? [`Also in ${listWithin(others, 300)}.`] : []),
  ]
}
