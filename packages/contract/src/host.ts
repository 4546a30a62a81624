// How a program is wired to agent-sync: where its settings are, what its hooks say, and who calls its MCP server.
import type { Machine } from './adapter.ts'
import type { JsonObject } from './json.ts'
import type { CallDraft } from './parser/tools.ts'

/** The name of our server in every program's MCP settings. */
export const MCP_SERVER = 'agent-sync'

/** A session as a hook or an MCP call names it. The ids are those that the parser gives. */
export interface HostSession {
  sessionId: string
  /** For a sub-agent. */
  parentSessionId?: string
}

/** One firing of a hook. `restart` is a start after which the model has lost its context. */
export interface HookEvent extends HostSession {
  moment: 'start' | 'restart' | 'prompt' | 'before-call' | 'after-call' | 'after-failure'
  /** The program's own name for the event. */
  name: string
  cwd: string
  transcriptPath?: string
  /** The call's key in the transcript. Absent where the program does not say. */
  callId?: string
  /** What the call touches. Absent for our own tools and for bookkeeping. */
  call?: CallDraft
  /** Text added now reaches the model. */
  takesContext: boolean
}

/** What a hook tells the program: nothing, text for the model, or why the call must not run. */
export interface HookAnswer {
  context?: string
  stop?: string
}

/** An event to install our hook on, with the pattern for the tools that it concerns. */
export interface HookBinding {
  event: string
  matcher?: string
}

/** One copy of the program's user settings. It is installed if its folder exists. */
export interface Installation {
  label: string
  folder: string
  /** JSON of the form `{ hooks: { EVENT: [{ matcher, hooks: [handler] }] } }`. */
  hooksFile: string
  /** JSON or TOML. The program reads the first that exists; if none does, the last is created. */
  mcpFiles: string[]
  /** What only the person can do before the MCP server runs. */
  mcpApproval?: string
}

/** Our hook as it stands in a hooks file. */
export interface InstalledHook extends HookBinding {
  file: string
  groupIndex: number
  handlerIndex: number
  handler: JsonObject
}

/** For a program that runs a hook only after the person has approved it. */
export interface HookApproval {
  /** What the person does. */
  step: string
  /** Whether the settings in the MCP file hold the approval. `sha256` gives hex digits. */
  isGiven(hook: InstalledHook, settings: JsonObject, sha256: (text: string) => string): boolean
}

/** No method does I/O. */
export interface HostConventions {
  /** The environment variables that move the program's files. */
  folderVariables: readonly string[]
  installations(machine: Machine): Installation[]

  hooks: readonly HookBinding[]
  /** The shell that runs a hook's command on Windows. `either` is Git Bash if it is installed, else PowerShell. */
  windowsShell: 'bash' | 'powershell' | 'either'
  hookApproval?: HookApproval
  /** Undefined for input that is none of our business. */
  readHook(input: JsonObject, env: Machine['env']): HookEvent | undefined
  answerHook(event: HookEvent, answer: HookAnswer): JsonObject

  /** The key under which the MCP file lists servers. */
  mcpKey: string
  /** What our entry holds besides `command` and `args`. */
  mcpOptions: JsonObject
  /** Who calls, from a call's `_meta` and the server's environment. A hook that saw `callId` knows better. */
  readMcpCall(meta: JsonObject, env: Machine['env']): Partial<HostSession> & { callId?: string }
}
