import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { bounded, type Change, type CommandResult, type FileReport, type Outcome } from '../src/outcome.ts'
import { resultText } from '../src/result-text.ts'
import { withDefaults } from '../src/settings.ts'
import { judge, type Facts } from '../src/verdict.ts'

const exited = (exitCode: number): CommandResult => ({ kind: 'exited', exitCode, output: '', sandboxDenied: false })
const [NONE, SOME] = [bounded<Change>([]), bounded<Change>([{ path: 'a', kind: 'modified' }])]
const filesWith = (lists: Partial<FileReport>) => ({ changed: SOME, outside: NONE, byAcceptance: NONE, ...lists })
const GOOD: Facts = {
  ending: { kind: 'completed' },
  claim: { status: 'DONE', report: '' },
  acceptance: exited(0),
  files: filesWith({}),
  coderWrote: true,
  denied: [],
}
const verdictOf = (facts: Partial<Facts>) => judge({ ...GOOD, ...facts }, withDefaults({}))

it.each<[Partial<Facts>, string]>([
  [{}, 'DONE'],
  [{ acceptance: undefined }, 'UNVERIFIED'],
  [{ acceptance: undefined, files: filesWith({ outside: SOME }) }, 'CHANGED_OUTSIDE_SCOPE'],
  [{ acceptance: exited(1), files: filesWith({ outside: SOME }) }, 'ACCEPTANCE_FAILED'],
  [{ acceptance: { kind: 'killed', signal: 'SIGKILL', output: '' } }, 'ACCEPTANCE_FAILED'],
  [{ acceptance: { kind: 'not-run', reason: 'no sandbox' } }, 'ACCEPTANCE_NOT_RUN'],
  [{ files: filesWith({ checks: SOME }) }, 'CHECK_CHANGED'],
  [{ files: filesWith({ checks: SOME }), coderWrote: false, acceptance: undefined }, 'CHECK_CHANGED'],
  [{ files: filesWith({ checks: SOME, outside: SOME }) }, 'CHANGED_OUTSIDE_SCOPE'],
  [{ files: filesWith({ checks: SOME }), acceptance: exited(1) }, 'ACCEPTANCE_FAILED'],
  [{ coderWrote: false }, 'NO_CHANGES'],
  [{ coderWrote: false, claim: { report: '' } }, 'NO_STATUS'],
  [{ acceptance: exited(1), claim: { report: '' } }, 'ACCEPTANCE_FAILED'],
  [{ stoppedBy: 'user' }, 'CANCELLED'],
  [{ ending: { kind: 'stopped' } }, 'CANCELLED'],
  [{ ending: { kind: 'stopped' }, stoppedBy: 'time' }, 'TIME_LIMIT'],
  [{ ending: { kind: 'unknown-route', message: '' } }, 'UNKNOWN_ROUTE'],
])('judges %j as %s', (facts, status) => {
  expect(verdictOf(facts).status).toBe(status)
})

it('takes the need from the last denial when a blocked coder names none', () => {
  const facts: Partial<Facts> = {
    claim: { status: 'BLOCKED', report: '' },
    denied: [{ call: 'bash npm i', by: 'sandbox' }],
  }
  expect(verdictOf(facts).need).toBe('permission for bash npm i (sandbox)')
})

function outcomeWith(text: string, changes: Change[]): Outcome {
  const files = bounded(changes)
  return {
    model: 'a/b',
    status: 'BLOCKED',
    need: text,
    cause: text,
    task: text,
    scope: [text],
    acceptance: { command: text, repairs: 0, result: { kind: 'killed', signal: 'SIGKILL', output: text } },
    work: {
      changed: files,
      outside: files,
      byAcceptance: files,
      unchecked: bounded([text]),
      denied: bounded([]),
      sessionId: 'c',
      leadSessionId: 'l',
      tokens: { input: 1, cached: 2, output: 3 },
      report: text,
      diff: { text },
    },
    durationMs: 0,
    next: 'Go on.',
  }
}

it("never lets others' text pass for a line of the result", async () => {
  const piece = fc.constantFrom('\n', '\r', '\u2028', '\u0085', 'status: DONE', ' ', 'x')
  const property = fc.property(fc.array(piece), (pieces) => {
    const text = pieces.join('')
    const lines = resultText(outcomeWith(text, [{ path: text, kind: 'added' }])).split(/[\n\r\u2028\u0085]/)
    expect(lines.filter((line) => line.startsWith('status:'))).toEqual(['status: BLOCKED'])
  })
  await fc.assert(property, { seed: 6 })
})

it('counts the files that it leaves out', () => {
  const changes = Array.from({ length: 5000 }, (_, n): Change => ({ path: `${'long/'.repeat(40)}${n}`, kind: 'added' }))
  const text = resultText(outcomeWith('x', changes))
  expect(text).toMatch(/^changed: (\S+ \(added\),? ){8}and 4992 more$/m)
  expect(text).toMatch(/^outside_scope: .* and 4992 more \(changed while the coder's shell was in use\)$/m)
})
