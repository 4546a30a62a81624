import { asObject, type JsonObject } from '@agent-sync/contract'
import {
  hookCallId,
  type HookEvent,
  hookOutput,
  type Host,
  readHookInput,
  signatureOf,
} from '@agent-sync/contract/host'
import { textOf } from '@agent-sync/contract/parser'
import { kimiHome, MAIN_AGENT, sessionIdOf } from './files.ts'
import { outcomeOf } from './outcome.ts'
import { describeCall } from './tools.ts'
import { parts } from './wiring.ts'

/** The program's own events, as the usual ones that they stand for. */
const USUAL_EVENTS = new Map<unknown, JsonObject>([
  ['PostToolBatch', { hook_event_name: 'PostToolUse' }],
  ['PostCompact', { hook_event_name: 'SessionStart', source: 'compact' }],
])
const TAKE_CONTEXT = new Set<unknown>(['SessionStart', 'UserPromptSubmit', 'PostToolBatch'])
/** A hook gets no more of a successful call's output. */
const MAX_OUTPUT_CHARS = 2000

export const host: Host = {
  folderVariables: ['KIMI_CODE_HOME'],
  rejectsInJson: ['byte order mark', 'comment', 'trailing comma'],
  installations: (machine) => [{ label: 'Kimi Code', folder: kimiHome(machine) }],
  parts,

  readHook(input) {
    const name = textOf(input.hook_event_name)
    const usual = {
      ...input,
      ...USUAL_EVENTS.get(name),
      agent_id: input.agent_id === MAIN_AGENT ? undefined : input.agent_id,
      tool_use_id: hookCallId(input),
    }
    const event = readHookInput(usual, { describeCall, subagentId: sessionIdOf })
    return event && withEnding({ ...event, name, takesContext: TAKE_CONTEXT.has(name) }, input)
  },
  // It has no `decision`, and holds a session by the same words that stop a call.
  answerHook: (event, { hold, ...answer }) => hookOutput(event, hold ? { stop: hold } : answer),
  readMcpCall: (_meta, _env, call) => ({ signature: signatureOf(call) }),
}

function withEnding(event: HookEvent, { tool_output, error }: JsonObject): HookEvent | undefined {
  const { call, moment } = event
  if (!call || moment === 'before-call') return event
  const text = textOf(tool_output ?? asObject(error).message)
  const { status, exitCode, output } = outcomeOf(call.kind, { text, isError: moment === 'after-failure' })
  // A call that never ran fires the hook of a failure too.
  if (status === 'denied') return undefined
  if (call.kind !== 'command') return event
  const isWhole = moment === 'after-failure' || text.length < MAX_OUTPUT_CHARS
  const background = call.background ?? (status === 'running' || undefined)
  return { ...event, call: { ...call, exitCode, output: (isWhole && output) || undefined, background } }
}
