// Some programs have no command hooks, and load a plugin into their own process instead. Ours passes each event to
// `agent-sync hook` and each of the six tools to `agent-sync mcp`, so the store never runs on the program's event loop.
import type { HookAnswer, HookEvent, Host, HostSession } from './host.ts'
import { asNumber, asObject, asString, type JsonObject } from './json.ts'
import { callKey } from './parser/call-ids.ts'
import type { CallDraft, ToolCall } from './parser/tools.ts'

export interface PluginSession extends HostSession {
  cwd: string
}

/** What a plugin sends to the hook. A plugin stays as it was written while the package is upgraded, so only add to it. */
export interface PluginEvent extends Omit<HookEvent, 'name' | 'call' | 'takesContext'> {
  takesContext?: boolean
  /** The tool's name and input, as the program has them. */
  tool?: string
  input?: unknown
  /** The message that holds the call, as the parser gives it to `callKey`. */
  messageId?: string | undefined
  /** After a command. */
  output?: string | undefined
  exitCode?: number | undefined
}

export interface ToolSpec {
  name: string
  description: string
  /** JSON Schema. */
  parameters: JsonObject
}

/** A plugin's way to agent-sync. It holds no timer or process between calls. */
export interface PluginLink {
  tools: readonly ToolSpec[]
  /** Never rejects. After a fault or the deadline, the answer is empty. */
  tell(event: PluginEvent): Promise<HookAnswer>
  /** Rejects with the text for the model if the call fails. */
  callTool(name: string, args: unknown, caller: PluginSession, signal?: AbortSignal): Promise<string>
  /** The handler, giving nothing where it would throw or hang: a program takes an exception for a refusal of the call. */
  guard<Args extends unknown[], Result>(
    handler: (...args: Args) => Promise<Result>,
  ): (...args: Args) => Promise<Result | undefined>
  /** Cancels the tools' calls, and resolves once no process is left. */
  close(): Promise<void>
}

const MOMENTS: HookEvent['moment'][] = [
  'start',
  'restart',
  'prompt',
  'before-call',
  'after-call',
  'after-failure',
  'finishing',
]

/** The part of a `Host` that listens to a plugin. */
export function pluginProtocol(
  describeCall: (call: ToolCall) => CallDraft | undefined,
): Pick<Host, 'readHook' | 'answerHook' | 'readMcpCall'> {
  return {
    readHook(event) {
      const moment = MOMENTS.find((known) => known === event.moment)
      const session = sessionIn(event)
      if (!moment || !session) return undefined
      const name = asString(event.tool)
      const call = name ? describeCall({ name, input: asObject(event.input), cwd: session.cwd }) : undefined
      const callId = asString(event.callId)
      const ending = { output: asString(event.output) || undefined, exitCode: asNumber(event.exitCode) }
      return {
        ...session,
        moment,
        name: moment,
        ...(event.isReplacement === true && { isReplacement: true }),
        transcriptPath: asString(event.transcriptPath),
        prompt: asString(event.prompt),
        callId: callId ? callKey(callId, asString(event.messageId) ?? '') : undefined,
        call: call?.kind === 'command' ? { ...call, ...ending } : call,
        takesContext: event.takesContext === true,
      }
    },
    answerHook: (_event, answer) => ({ ...answer }),
    readMcpCall: (meta) => sessionIn(asObject(meta['agent-sync/caller'])) ?? {},
  }
}

function sessionIn(fields: JsonObject): PluginSession | undefined {
  const [sessionId, parentSessionId, cwd] = [fields.sessionId, fields.parentSessionId, fields.cwd].map(asString)
  return sessionId && cwd ? { sessionId, cwd, ...(parentSessionId && { parentSessionId }) } : undefined
}
