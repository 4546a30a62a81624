import { clip, displayPath, printable } from '@agent-sync/contract'
import type { FileChange } from '@agent-sync/handoff'
import { handoff } from '../api/handoff.ts'
import type { Asker } from './asker.ts'

const MAX_REQUESTS = 50
const MAX_FILES = 100
const TEXT_CHARS = 6000

/** What a person reads of a brief. Paths are relative to the session's folder. */
export function briefFor({ sync, person }: Asker, session: string) {
  const brief = handoff(sync, person.caller, { session, checkDisk: true })
  const text = (written: string) => printable(clip(written, TEXT_CHARS))
  const path = (file: string) => printable(displayPath(brief.cwd, file))
  const [first, ...later] = brief.requests
  const requests = first ? [first, ...later.slice(1 - MAX_REQUESTS)] : []
  const files = brief.fileChanges.slice(-MAX_FILES).reverse()
  const { conclusion, lastAssistantMessage: remark, summary } = brief

  return {
    /** The first and the latest. */
    requests: requests.map(({ at, text: said, question }) => ({
      at,
      text: text(said),
      question: question && text(question),
    })),
    moreRequests: brief.requests.length - requests.length,
    conclusion: conclusion && { ...conclusion, text: text(conclusion.text) },
    remark: remark && remark !== conclusion?.text ? text(remark) : null,
    summary: summary && text(summary.text),
    points: brief.points.map((point) => ({ ...point, text: text(point.text) })),
    unfinished: brief.unfinished.map((open) => {
      switch (open.kind) {
        case 'turn':
          return { state: open.ending, text: text(open.reason ?? '') }
        case 'running':
          return { state: open.certain ? ('running' as const) : ('started' as const), code: text(open.excerpt) }
        case 'plan-item':
          return { state: 'to-do' as const, text: text(open.text) }
        case 'failed-command': {
          const state = open.editedSince || open.rerunUnclear ? ('failed-earlier' as const) : ('fails' as const)
          return { state, code: text(open.command), output: text(open.output) }
        }
        case 'failed-edit':
          return { state: open.denied ? ('edit-stopped' as const) : ('edit-failed' as const), code: path(open.path) }
      }
    }),
    /** The latest first. */
    files: files.map((file): FileChange & { name: string } => ({ ...file, name: path(file.path) })),
    moreFiles: brief.fileChanges.length - files.length,
    possiblyChanged: brief.filesPossiblyChanged.slice(0, MAX_FILES).map(path),
    commands: brief.keyCommands.map(({ command, outcome }) => ({ command: text(command), outcome })),
    subagents: brief.subagents.map(({ title, conclusion: said }) => ({ title: text(title), said: text(said ?? '') })),
  }
}
