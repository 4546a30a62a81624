import { asArray, asObject, asString, envelopeId, type JsonObject } from '@agent-sync/contract'
import {
  asInteger,
  callKey,
  type CallOutcome,
  endCall,
  endTurn,
  type Entry,
  filePatch,
  type OpenCall,
  showOutput,
  startCall,
  textOf,
} from '@agent-sync/contract/parser'
import { keyedBy, PARTICIPANT, type State } from './session.ts'
import { describeCall } from './tools.ts'

/** The last paragraph of a command that ran and did not succeed. */
const ENDING =
  /(?:^|\n\n)Command (?:exited with code (-?\d{1,10})|aborted|terminated without an exit code|timed out after [^\n]*)$/
const ENDING_CHARS = 400

interface Result {
  isError: boolean
  /** The tool's own text. Extensions add theirs as further items. */
  text: string
  /** The program is known not to have begun the call. */
  isRefused: boolean
}

export function readCall({ id, name, arguments: args }: JsonObject, earlier: JsonObject[], entry: Entry<State>): void {
  if (typeof id !== 'string' || !id) return
  const input = asObject(args)
  const draft = describeCall({ name: asString(name) ?? '', input, cwd: entry.state.cwd ?? '' })
  const earlierIds = earlier.map((call) => call.id)
  startCall(entry, callKey(id, entry.state.responseId ?? '', earlierIds), draft, input)
}

/** Results come in the order of the last message's calls. An earlier call is still open if pi was killed in it. */
function answeredCall(state: State, id: unknown): OpenCall | undefined {
  const open = state.calls.filter((call) => call.id === id || call.id.startsWith(`${asString(id)} `))
  return open.find(({ ts }) => ts === open.at(-1)!.ts)
}

export function readResult(message: JsonObject, entry: Entry<State>): void {
  const { state } = entry
  const isRefused = state.isTimed === true && message.durationMs === undefined
  state.resultAt = entry.ts
  const call = answeredCall(state, message.toolCallId)
  if (!call) return

  for (const inner of asArray(asObject(message.nestedCalls).calls)) readInnerCall(asObject(inner), call, entry)
  const text = textOf(asArray(message.content)[0] ?? message.content)
  const outcome = outcomeOf(call, { isError: message.isError === true, text, isRefused })
  const patches = call.kind === 'edit' && outcome.status === 'done' ? patchesOf(message, state.cwd) : undefined
  endCall(entry, call, { ...outcome, patches })
  if (outcome.status !== 'denied' && entry.sink.detail)
    showOutput(entry, call, textOf(message.content), asString(asObject(message.details).fullOutputPath))
}

function outcomeOf({ kind }: OpenCall, { isError, text, isRefused }: Result): CallOutcome {
  if (kind !== 'command') {
    if (!isError) return { status: 'done' }
    return { status: isRefused || text.startsWith('<agent-sync>') ? 'denied' : 'failed' }
  }
  const printed = (output: string) => output.trim().replace(/^\(no output\)$/, '')
  if (!isError) return { status: 'done', exitCode: 0, output: printed(text) }
  const [ending, code] = ENDING.exec(text.slice(-ENDING_CHARS)) ?? []
  if (!ending) return { status: 'denied' }
  return { status: 'done', exitCode: asInteger(code), output: printed(text.slice(0, -ending.length)) }
}

/** An edit's result has a unified diff, with the path as the call spelt it. */
function patchesOf({ details }: JsonObject, cwd = ''): CallOutcome['patches'] {
  const [, path, hunks] = /^--- .*\n\+\+\+ (.*)\n(@@ [^]*)/.exec(asString(asObject(details).patch) ?? '') ?? []
  const edit = describeCall({ name: 'edit', input: { path }, cwd })
  return edit?.kind === 'edit' && hunks ? [filePatch(edit.paths[0]!, hunks.replace(/\n$/, ''))] : undefined
}

/** A call that a script made. The script's result lists it, with no output but the start of an error. */
function readInnerCall(inner: JsonObject, script: OpenCall, entry: Entry<State>): void {
  const { sessionId = '', cwd = '', responseId = '' } = entry.state
  const [id, name = '', text = ''] = [inner.id, inner.name, inner.error].map(asString)
  const input = asObject(inner.arguments)
  const draft = describeCall({ name, input, cwd })
  if (!id || !draft) return
  const parent = envelopeId({ participant: PARTICIPANT, sessionId }, script.id)
  const marked = draft.kind === 'command' || draft.kind === 'edit' ? { ...draft, script: parent } : draft
  const call = startCall({ ...entry, ts: script.ts }, callKey(id, responseId), marked, input)

  const outcome = outcomeOf(call, { isError: inner.status !== 'ok', text, isRefused: false })
  // A command's ending is lost if its error was cut, or if the script ended first.
  const mayHaveRun = outcome.status === 'denied' && !text.startsWith('<agent-sync>')
  endCall(entry, call, mayHaveRun ? { status: 'done', output: text } : outcome)
}

/** The person's `!command`. With `!!` they keep it from the model, and so from other agents. */
export function readTypedCommand(message: JsonObject, record: Entry<State>): void {
  const command = asString(message.command)
  if (!command || message.excludeFromContext) return
  const entry = keyedBy(command, record)
  const output = textOf(message.output)
  const call = startCall(entry, `typed:${entry.id}`, { kind: 'command', status: 'running', command }, undefined)
  endCall(entry, call, { status: 'done', exitCode: asInteger(message.exitCode), output: output.trim() })
  showOutput(entry, call, output, asString(message.fullOutputPath))
  // It is logged between turns, and the agent does not go on from it.
  endTurn(entry, 'completed')
}
