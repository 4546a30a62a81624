import { displayPath, type Draft, frame, inert } from '@agent-sync/contract'
import { code, inline } from '@agent-sync/contract/internal'
import { type Conflict, isService } from '@agent-sync/ledger'
import type { Finding } from '../coordinate/findings.ts'
import { USER } from '../model/caller.ts'
import { effectsOf } from '../model/commands.ts'
import { authorOf } from '../model/family.ts'
import type { Sync } from '../model/sync.ts'
import { isAtHome, type Viewer } from '../model/viewer.ts'
import { distinct, explain, MAX_LINES } from './advice.ts'
import { toEvidence } from './evidence.ts'

/** `warn` lets the call run; its message is for afterwards. */
export type Verdict = { action: 'pass' } | { action: 'stop' | 'warn'; message: string }

/** A wait finds a command by its start too. */
const WAIT_COMMAND_CHARS = 160

const REASONS: Record<Conflict['rule'], (who: string, what: string) => string> = {
  edited: (who, what) => `it writes ${what}, which ${who} has just worked on`,
  editing: (who, what) => `it writes ${what}, which ${who} is writing`,
  claimed: (who, what) => `${who} holds a claim on ${what}`,
  running: (who, what) => `${who} has already started ${what}`,
  repeated: (who, what) => `${who} has just run ${what}`,
  'in-use': (who, what) => `it writes ${what}, which a run of ${who} uses`,
  discarded: (who, what) => `it would discard ${who}'s work in ${what}`,
  staged: (who, what) => `it would stage or commit ${who}'s work in ${what}`,
  switched: (who, what) => `it would switch branch under ${who}'s work in ${what}`,
}

export function verdictOn(sync: Sync, viewer: Viewer, call: Draft, findings: readonly Finding[]): Verdict {
  const newest = distinct(findings, ({ event }) => event.session)
  const evidence = toEvidence(sync, viewer, newest.slice(0, MAX_LINES))
  const unworded = newest.slice(MAX_LINES)
  if (sync.settings.gate !== 'stop') {
    const heading = 'This call was let through, but may have collided with other work here'
    return { action: 'warn', message: frame(explain(heading, evidence, { when: 'after', unworded })) }
  }

  const retry = findings.some(({ rule }) => rule === 'claimed')
    ? 'The call is stopped for as long as the claim lives.'
    : 'If the call is still right after that, make it again: it is stopped only once.'
  const explanation = explain('It has not run, because of other work here', evidence, { unworded })
  // A host may show no more than the first line, so the headline stands beside the opening tag.
  const message = frame(
    `${headline(call, newest[0]!, viewer.caller.cwd)}\n${explanation} ${retry}${offerToWait(sync, viewer, newest)}`,
  ).replace('\n', ' ')
  return { action: 'stop', message }
}

function headline(call: Draft, { rule, subject, evidence: { participant } }: Finding, cwd: string): string {
  const what = call.kind === 'command' ? code(call.command ?? '', 50) : 'an edit'
  const who = participant === USER ? 'the user' : inline(participant, 40)
  return `This call was stopped (${what}): ${REASONS[rule](who, inline(displayPath(cwd, subject), 80))}.`
}

/** Only what ends by itself is worth waiting for, which a server does not. */
function offerToWait(sync: Sync, { caller, projects }: Viewer, findings: readonly Finding[]): string {
  const [waitFor] = findings.flatMap(({ rule, subject, evidence, event }): object | [] => {
    if (evidence.kind === 'claim') return evidence.command ? [] : { claim: displayPath(caller.cwd, subject) }
    if (evidence.kind !== 'command' || effectsOf(sync, evidence).runs.some(isService)) return []
    // Of a run in another project, only a command that the call itself repeats may be named.
    const isNamed = rule === 'running' || (rule === 'in-use' && isAtHome(authorOf(sync, event), projects))
    return isNamed ? { command: evidence.command?.slice(0, WAIT_COMMAND_CHARS) } : []
  })
  return waitFor ? `\nTo wait for its end: agent_watch ${inert(JSON.stringify({ waitFor }))}` : ''
}
