// How a program is wired to agent-sync: where its settings are, what its hooks say, and who calls its MCP server.
import type { Machine } from './adapter.ts'
import type { JsonObject } from './json.ts'
import type { CallDraft, ToolCall } from './parser/tools.ts'
import type { WindowsShell } from './wiring/commands.ts'
import type { HookBinding } from './wiring/hook-layouts.ts'
import type { HookApproval } from './wiring/hooks.ts'
import type { Part, Setup } from './wiring/part.ts'

/** A session as a hook or an MCP call names it. The ids are those that the parser gives. */
export interface HostSession {
  sessionId: string
  /** For a sub-agent. */
  parentSessionId?: string
}

/** One firing of a hook. `restart` is a start after which the model has lost its context. */
export interface HookEvent extends HostSession {
  moment: 'start' | 'restart' | 'prompt' | 'before-call' | 'after-call' | 'after-failure' | 'finishing'
  /** At a `start`: this chat takes the place of the last one in its process, as after `/clear`. */
  isReplacement?: true
  /** The program's own name for the event. */
  name: string
  cwd: string
  transcriptPath?: string
  /** What the person typed, at a `prompt`. */
  prompt?: string
  /** The call's key in the transcript. Absent where the program does not say. See also `McpCaller`. */
  callId?: string
  /** What the call touches and, after a command, how that ended. Absent for our own tools and for bookkeeping. */
  call?: CallDraft
  /** Text added now reaches the model. */
  takesContext: boolean
}

/** What a hook tells the program: nothing, text for the model, or why the call must not run. */
export interface HookAnswer {
  context?: string
  stop?: string
  /** At `finishing`: why the model must take one more step. */
  hold?: string
}

/** One copy of the program's user settings. It is installed if its folder exists. */
export interface Place {
  label: string
  folder: string
}

/** What is known of who calls one of our tools. A hook that has seen the call knows better. */
interface McpCaller extends Partial<HostSession> {
  cwd?: string
  callId?: string
  /** Where the server learns no call id: the call's `signatureOf`, which the hook gives as its `callId`. */
  signature?: string
}

/** What people's JSON files hold beyond the standard. */
export type JsonExtra = 'byte order mark' | 'comment' | 'trailing comma'

/** Any program. No method does I/O. */
export interface Host<Where extends Place = Place> {
  /** The environment variables that move the program's files. */
  folderVariables: readonly string[]
  /** With one of these in a JSON file, the program reads none of that file. */
  rejectsInJson?: readonly JsonExtra[]
  installations(machine: Machine): Where[]
  /** What `connect` installs there, `disconnect` removes and `doctor` inspects. */
  parts(installation: Where, setup: Setup): Part[]

  /** Undefined for input that is none of our business. */
  readHook(input: JsonObject, env: Machine['env']): HookEvent | undefined
  answerHook(event: HookEvent, answer: HookAnswer): JsonObject
  /** From a call's `_meta`, the server's environment and the call itself. */
  readMcpCall(meta: JsonObject, env: Machine['env'], call: Omit<ToolCall, 'cwd'>): McpCaller
}

export interface Installation extends Place {
  /** JSON of the form `{ hooks: { EVENT: [{ matcher, hooks: [handler] }] } }`. */
  hooksFile: string
  /** JSON or TOML. The program reads the first that exists; if none does, the last is created. */
  mcpFiles: string[]
  /** What only the person can do before the MCP server runs. */
  mcpApproval?: string
}

/** A shorter way to describe a program that keeps hooks and servers as Claude Code does. Its parts follow from this. */
export interface HostConventions extends Omit<Host<Installation>, 'parts'> {
  hooks: readonly HookBinding[]
  windowsShell: WindowsShell
  /** Approvals are looked for in the MCP file. */
  hookApproval?: HookApproval
  /** The key under which the MCP file lists servers. */
  mcpKey: string
  /** What our entry holds besides `command` and `args`. */
  mcpOptions: JsonObject
}
