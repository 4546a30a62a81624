import { asArray, asObject, asString, type JsonObject, resolvePath } from '@agent-sync/contract'
import {
  callKey,
  type CallOutcome,
  emitReplies,
  endCall,
  endTurn,
  type Entry,
  filePatch,
  findCall,
  hunksIn,
  noteTask,
  type OpenCall,
  readTaskReport,
  showOutput,
  startCall,
  textOf,
} from '@agent-sync/contract/parser'
import type { State } from './session.ts'
import { readReport } from './shell.ts'
import { describeCall, unwrapped } from './tools.ts'

const CANCELLED = /^(?:\[[^\]\n]*\] )?\[Operation Cancelled\]/
/** For old releases and sub-agents, which have no `executionStatus`. */
const REFUSAL = /^(?:<agent-sync>|\[Operation Cancelled\] Reason: (?:User did not allow|Tool call cancelled before))/
/** No command can print this, since the program puts a heading before what it prints. Another tool's result could. */
const MOVED_TO = /^Tool output was too large.*\nThe full output has been saved to: (.+)/
const HEADED_ANSWER = /^\*\*(.+?)\*\*: (.*)$/gm

export function partsOf({ message }: JsonObject): JsonObject[] {
  return asArray(asObject(message).parts).map(asObject)
}

export function readCall({ id, name, args }: JsonObject, entry: Entry<State>): void {
  if (typeof id !== 'string' || !id) return
  const use = unwrapped({ name: asString(name) ?? '', input: asObject(args), cwd: entry.state.cwd ?? '' })
  const call = startCall(entry, callKey(id, entry.id), describeCall(use), use.input)
  if (use.name === 'ask_user_question') call.asks = true
  if (use.name === 'task_stop') noteTask(call, { ...use, name: 'TaskStop' })
}

export function readResults(record: JsonObject, entry: Entry<State>): void {
  const details = asObject(record.toolCallResult)
  for (const { functionResponse } of partsOf(record)) {
    const { id, response } = asObject(functionResponse)
    const call = findCall(entry.state, id)
    if (call) readResult(call, asObject(response), details.callId === id ? details : {}, entry)
  }
  // Refusing a call ends the turn, as interrupting one does.
  if (details.status === 'cancelled') endTurn(entry, 'aborted')
}

function readResult(call: OpenCall, { output, error }: JsonObject, details: JsonObject, entry: Entry<State>): void {
  const text = textOf(error ?? output)
  const display = asObject(details.resultDisplay)
  const outcome = outcomeOf(call, text, error !== undefined, details)
  const patches = call.kind === 'edit' && outcome.status === 'done' ? patchesOf(display, entry.state.cwd) : undefined
  endCall(entry, call, { ...outcome, patches })
  const movedTo = call.kind === 'command' ? MOVED_TO.exec(text)?.[1] : undefined
  if (outcome.status !== 'denied') showOutput(entry, call, outcome.output ?? text, movedTo)
  if (outcome.status !== 'done') return
  readTaskReport(entry, call, text)
  if (call.asks) emitReplies(entry, call.id, answersIn(display, text))
}

function outcomeOf({ kind }: OpenCall, text: string, isError: boolean, details: JsonObject): CallOutcome {
  const { executionStatus, errorType } = details
  if (executionStatus === 'not_started' || errorType === 'execution_denied' || (isError && REFUSAL.test(text)))
    return { status: 'denied' }
  if (kind !== 'command') return { status: isError ? 'failed' : 'done' }
  const mayHaveRun = !isError || executionStatus !== undefined || CANCELLED.test(text)
  return readReport(text, details.resultDisplay) ?? { status: mayHaveRun ? 'done' : 'denied' }
}

/** Older releases name only the file, and not its folder. */
function patchesOf({ filePath, fileDiff }: JsonObject, cwd = ''): CallOutcome['patches'] {
  const hunks = hunksIn(fileDiff)
  return hunks && typeof filePath === 'string' ? [filePatch(resolvePath(cwd, filePath), hunks)] : undefined
}

/** Older releases give each answer under its question's header. */
function answersIn({ answers }: JsonObject, text: string): [string, string][] {
  if (!Array.isArray(answers)) return [...text.matchAll(HEADED_ANSWER)].map(([, header, said]) => [header!, said!])
  return answers.map(asObject).map(({ question, answer }) => [textOf(question), textOf(answer)])
}
