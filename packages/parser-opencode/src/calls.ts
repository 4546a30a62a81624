// A call and its result are one part of a message, which is read again as the call goes on.
import { asArray, asNumber, asObject, asString, isOwnTool, type JsonObject, resolvePath } from '@agent-sync/contract'
import {
  type CallDraft,
  callKey,
  type CallOutcome,
  emitInterjection,
  emitReplies,
  endCall,
  type Entry,
  type FilePatch,
  filePatch,
  hunksIn,
  showOutput,
  startCall,
  textOf,
} from '@agent-sync/contract/parser'
import { commandOutcome } from './commands.ts'
import { describeCall } from './tools.ts'

const REJECTED = 'The user rejected permission to use this specific tool call'
const FEEDBACK = `${REJECTED} with the following feedback: `
const REFUSAL =
  /^(?:The user (?:rejected permission|has specified a rule)|Permission (?:denied|rejected): )|<agent-sync>/

/** Emits what is known of a call so far, and gives the last time that it tells of. */
export function readCall(part: JsonObject, earlier: JsonObject[], message: Entry): number {
  const result = asObject(part.state)
  const time = asObject(result.time ?? part.time)
  const ts = asNumber(time.start ?? time.ran ?? time.created) ?? message.ts
  const [callId, name = ''] = [idOf(part), asString(part.tool ?? part.name)]
  // Until it runs, the model is still writing its input.
  if (!callId || result.status === 'pending' || result.status === 'streaming') return ts

  const id = callKey(callId, message.id, earlier.map(idOf))
  const input = asObject(result.input)
  const draft = describeCall({ name, input, cwd: message.state.cwd ?? '' })
  const call = startCall({ ...message, ts }, id, draft, input)
  if (result.status !== 'completed' && result.status !== 'error') return ts

  const entry = { ...message, ts: asNumber(time.end ?? time.completed) ?? ts }
  const metadata = asObject(result.metadata)
  const error = errorOf(result)
  const outcome = outcomeOf(name, draft, result, error)
  if (name === 'edit' && draft?.kind === 'edit' && outcome.status === 'done')
    outcome.patches = patchesOf(draft, metadata)
  if (asArray(metadata.toolCalls).some((inner) => isOwnTool(asString(asObject(inner).tool) ?? ''))) call.quiet = true
  endCall(entry, call, outcome)

  if (name === 'question') emitReplies(entry, id, repliesOf(input, metadata))
  else if (entry.sink.detail && outcome.status !== 'denied')
    showOutput(entry, call, outputOf(result) || (error ?? ''), movedTo(result, draft))
  const feedback = feedbackOf(result)
  if (feedback) emitInterjection({ ...entry, id }, { text: feedback, via: 'rejection' })
  return entry.ts
}

/** Version 1 stops when the person refuses a call without saying why, and writes nothing more. */
export function endsTurn(part: JsonObject): boolean {
  return errorOf(asObject(part.state)) === `${REJECTED}.`
}

function outcomeOf(
  name: string,
  draft: CallDraft | undefined,
  result: JsonObject,
  error: string | undefined,
): CallOutcome {
  const isRefused =
    error !== undefined && (REFUSAL.test(error) || asObject(result.error).type === 'permission.rejected')
  if (isRefused) return { status: 'denied' }
  if (draft?.kind === 'command') return commandOutcome(result, outputOf(result), error)
  // Version 1 completes a call that it cannot make, under this name. So does version 2 a script that throws.
  const hasFailed = error !== undefined || name === 'invalid' || asObject(result.metadata).error === true
  return { status: hasFailed ? 'failed' : 'done' }
}

function idOf({ callID, id }: JsonObject): string | undefined {
  return asString(callID ?? id)
}

function errorOf({ status, error }: JsonObject): string | undefined {
  return status === 'error' ? (asString(error) ?? asString(asObject(error).message) ?? '') : undefined
}

function outputOf({ output, content, metadata }: JsonObject): string {
  return asString(output) ?? (textOf(content) || (asString(asObject(metadata).output) ?? ''))
}

/** Version 2 names the file only in the line that it adds to a command's output when it cuts that. */
function movedTo({ metadata, content }: JsonObject, draft: CallDraft | undefined): string | undefined {
  const { truncated, outputPath } = asObject(metadata)
  const lastLine =
    draft?.kind === 'command' && truncated === true ? textOf(asArray(content)[0]).split('\n').at(-1)! : ''
  return asString(outputPath) ?? /^\[showing .*; full output saved to (.+)\]$/.exec(lastLine)?.[1]
}

function feedbackOf(result: JsonObject): string | undefined {
  const error = errorOf(result) ?? ''
  if (error.startsWith(FEEDBACK)) return error.slice(FEEDBACK.length).trim()
  return asObject(result.error).type === 'permission.rejected' && !REFUSAL.test(error) ? error.trim() : undefined
}

/** Only version 2's `edit` gives exact hunks. The other tools take the common indentation off theirs. */
function patchesOf(
  { cwd = '', paths }: Extract<CallDraft, { kind: 'edit' }>,
  metadata: JsonObject,
): FilePatch[] | undefined {
  const patches = asArray(metadata.files)
    .map(asObject)
    .map(({ file, patch }) => filePatch(resolvePath(cwd, asString(file) ?? ''), hunksIn(patch)))
  return patches.length > 0 && patches.every(({ path }) => paths.includes(path)) ? patches : undefined
}

function repliesOf({ questions }: JsonObject, { answers }: JsonObject): [string, string][] {
  return asArray(answers).map((chosen, at) => [
    asString(asObject(asArray(questions)[at]).question) ?? '',
    asArray(chosen)
      .flatMap((answer) => asString(answer) ?? [])
      .join(', '),
  ])
}
