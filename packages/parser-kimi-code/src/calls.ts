import { asObject, asString, type JsonObject, parseObject } from '@agent-sync/contract'
import {
  asInteger,
  callKey,
  emitInterjection,
  emitReplies,
  endCall,
  endTurn,
  type Entry,
  findByHandle,
  findCall,
  showOutput,
  startCall,
  tagContents,
  textOf,
} from '@agent-sync/contract/parser'
import { outcomeOf } from './outcome.ts'
import { announce, type State } from './session.ts'
import { describeCall } from './tools.ts'

const MOVED_TO = /^Tool output exceeded \d+ characters[^]{0,1000}?\noutput_path: (.+)/
const TYPED = 'typed:'
const ENTITIES: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"' }

export function readCall({ toolCallId, name, args, display }: JsonObject, entry: Entry<State>): void {
  if (typeof toolCallId !== 'string' || !toolCallId) return
  // What the person is shown has the path and the folder as the program has resolved them.
  const { path, cwd } = asObject(display)
  const given = asObject(args)
  const input = {
    ...given,
    ...(given.path !== undefined && path !== undefined && { path }),
    ...(cwd !== undefined && { cwd }),
  }
  const draft = describeCall({ name: asString(name) ?? '', input, cwd: entry.state.cwd ?? '' })
  startCall(entry, callKey(toolCallId, entry.id), draft, given)
}

export function readResult({ toolCallId, result }: JsonObject, entry: Entry<State>): void {
  const call = findCall(entry.state, toolCallId)
  if (!call) return
  const { output, isError, durationMs } = asObject(result)
  const text = textOf(output)
  const outcome = outcomeOf(call.kind, { text, isError: isError === true, isTimed: durationMs !== undefined })
  endCall(entry, call, outcome)
  if (outcome.status !== 'denied') showOutput(entry, call, text, MOVED_TO.exec(text)?.[1])
  if (!call.asks || isError) return
  const answers = Object.entries(asObject(parseObject(text)?.answers))
  emitReplies(
    entry,
    call.id,
    answers.map(([question, answer]) => [question, textOf(answer)]),
  )
}

export function readTaskEnd({ info }: JsonObject, entry: Entry<State>): void {
  const { taskId, parentToolCallId, detached, status, exitCode } = asObject(info)
  // A short command ends before the result that names its task.
  const call =
    findByHandle(entry.state, asString(taskId)) ??
    (detached === true ? findCall(entry.state, parentToolCallId) : undefined)
  const code = status === 'completed' || status === 'failed' ? asInteger(exitCode) : undefined
  if (call?.kind === 'command') endCall(entry, call, { status: 'done', exitCode: code === -1 ? undefined : code })
}

/** The person may say why they refuse a call, or what should change in a plan. */
export function readApproval({ result }: JsonObject, entry: Entry<State>): void {
  const { decision, feedback } = asObject(result)
  if (decision === 'rejected') emitInterjection(entry, { text: textOf(feedback).trim(), via: 'rejection' })
}

/** The person's `!command` is two messages. Every other message repeats a record, or is a reminder. */
export function readTypedCommand({ message }: JsonObject, entry: Entry<State>): void {
  const { content, origin } = asObject(message)
  const { kind, phase, isError } = asObject(origin)
  if (kind !== 'shell_command') return
  const inTags = (...tags: string[]) =>
    tags
      .flatMap((tag) => tagContents(textOf(content), tag))
      .join('')
      .replace(/&(lt|gt|amp|quot);/g, (_, name: string) => ENTITIES[name]!)
      .trim()
  if (phase === 'input') {
    announce(entry)
    startCall(entry, TYPED + entry.id, { kind: 'command', status: 'running', command: inTags('bash-input') }, undefined)
    return
  }

  const call = entry.state.calls.findLast(({ id }) => id.startsWith(TYPED))
  if (!call) return
  const output = inTags('bash-stdout', 'bash-stderr')
  endCall(entry, call, { status: 'done', exitCode: isError ? undefined : 0, output })
  showOutput(entry, call, output)
  // The agent does not go on from it.
  if (!entry.state.inTurn) endTurn({ ...entry, id: call.id }, 'completed')
}
