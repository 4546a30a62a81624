// The hook protocol that Claude Code defined, and that Codex and WorkBuddy speak with small differences.
import type { HookAnswer, HookEvent } from './host.ts'
import { asNumber, asObject, asString, type JsonObject, textOf } from './json.ts'
import { isHold, ownToolIn } from './own-text.ts'
import { callKey } from './parser/call-ids.ts'
import type { CallDraft, ToolCall } from './parser/tools.ts'
import { hashText } from './text.ts'
import type { HookBinding } from './wiring/hook-layouts.ts'

export interface HookDialect {
  describeCall(call: ToolCall): CallDraft | undefined
  /** From a hook's `agent_id` to the session id that the parser gives that sub-agent. */
  subagentId(agentId: string, rootId: string): string
}

const MOMENTS = new Map<string, HookEvent['moment']>([
  ['SessionStart', 'start'],
  ['UserPromptSubmit', 'prompt'],
  ['PreToolUse', 'before-call'],
  ['PostToolUse', 'after-call'],
  ['PostToolUseFailure', 'after-failure'],
  ['Stop', 'finishing'],
])

/** A hook on each of those events. `gated` matches the tools whose calls are seen before they run. */
export function usualHooks(gated: string): HookBinding[] {
  return [...MOMENTS.keys()].map((event) => (event === 'PreToolUse' ? { event, matcher: gated } : { event }))
}

export function readHookInput(input: JsonObject, dialect: HookDialect): HookEvent | undefined {
  const name = asString(input.hook_event_name) ?? ''
  const moment = MOMENTS.get(name)
  const rootId = asString(input.session_id)
  const cwd = asString(input.cwd)
  if (!moment || !rootId || !cwd) return undefined
  // CodeBuddy submits a hold as a prompt.
  if (isHold(textOf(input.prompt))) return undefined

  const agentId = asString(input.agent_id)
  const tool = asString(input.tool_name)
  const call = tool ? dialect.describeCall({ name: tool, input: asObject(input.tool_input), cwd }) : undefined
  return {
    ...(agentId ? { sessionId: dialect.subagentId(agentId, rootId), parentSessionId: rootId } : { sessionId: rootId }),
    moment: moment === 'start' && input.source === 'compact' ? 'restart' : moment,
    ...(moment === 'start' && input.source === 'clear' && { isReplacement: true }),
    name,
    cwd,
    transcriptPath: asString(input.transcript_path),
    prompt: textOf(input.prompt) || undefined,
    callId: asString(input.tool_use_id) || undefined,
    call: call?.kind === 'command' ? { ...call, ...endingIn(input) } : call,
    takesContext: moment !== 'finishing',
  }
}

/** Stands for the id of a call of one of our tools: a hook and the server get the same. Undefined for other tools. */
export function signatureOf({ name, input }: Omit<ToolCall, 'cwd'>): string | undefined {
  const tool = ownToolIn(name)
  return tool && `${tool} ${hashText(JSON.stringify(Object.entries(input).sort(([a], [b]) => (a < b ? -1 : 1))))}`
}

/** For a program whose hooks name no message and whose MCP calls name no id. A numbered id is no call's key there. */
export function hookCallId({ tool_name, tool_input, tool_call_id }: JsonObject): string | undefined {
  const id = asString(tool_call_id) ?? ''
  const signature = signatureOf({ name: asString(tool_name) ?? '', input: asObject(tool_input) })
  return signature ?? (callKey(id, '') === id ? id : undefined)
}

/** Codex gives only the output, the others an object, and Claude Code words a failure as an error. */
function endingIn({ tool_response: response, error }: JsonObject): { output?: string; exitCode?: number } {
  const { stdout, stderr, exitCode } = asObject(response)
  const [, failure, failureOutput] = /^Exit code (\d+)\n?(.*)/s.exec(asString(error) ?? '') ?? []
  const output = failureOutput ?? asString(response) ?? textOf([stdout, stderr])
  const code = failure === undefined ? asNumber(exitCode) : Number(failure)
  return { ...(output && { output }), ...(code !== undefined && { exitCode: code }) }
}

/** Never says "allow", which would skip the program's own permission check. */
export function hookOutput({ name: hookEventName }: HookEvent, { context, stop, hold }: HookAnswer): JsonObject {
  if (hold) return { decision: 'block', reason: hold }
  if (stop) return { hookSpecificOutput: { hookEventName, permissionDecision: 'deny', permissionDecisionReason: stop } }
  return context ? { hookSpecificOutput: { hookEventName, additionalContext: context } } : {}
}

/** For a program that submits the end of a background command as a prompt. */
export function withoutTaskNotice(event: HookEvent | undefined): HookEvent | undefined {
  const isNotice = event?.prompt?.trimStart().startsWith('<task-notification>')
  return event && isNotice ? { ...event, prompt: undefined, takesContext: false } : event
}
