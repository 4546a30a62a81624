import type { EditOptions, Outcome, PlanStatus, SessionBuilder, SessionOptions } from './builder.ts'
import { uuidAt } from './common.ts'
import { type Call, type Fields, nextHex, TranscriptSession } from './transcript.ts'

export interface WorkbuddySessionOptions extends SessionOptions {
  /** `cli` (the default) is CodeBuddy Code 2.192, `desktop` wraps its prompts as the app does, and `legacy` is 2.56. */
  dialect?: 'cli' | 'desktop' | 'legacy'
}

const USER_CONTEXT = `<system-reminder data-role="user-context">${'The context would be here. '.repeat(150)}</system-reminder>`
const MODEL = { model: 'example-model', requestModelId: 'example-model', requestModelName: 'example-model' }
const MESSAGE = { usage: { input_tokens: 1200, output_tokens: 40, total_tokens: 1240 } }
const USAGE = {
  rawUsage: { prompt_tokens: 1200, completion_tokens: 40, total_tokens: 1240 },
  usage: { requests: 1, inputTokens: 1200, outputTokens: 40, totalTokens: 1240 },
}

export function workbuddySession(options: WorkbuddySessionOptions): SessionBuilder {
  return new WorkbuddySession(options)
}

class WorkbuddySession extends TranscriptSession {
  readonly sessionId: string
  readonly path: string
  #dialect: WorkbuddySessionOptions['dialect']
  #agent: string
  /** A sub-agent's records carry an id of their own, which is not its file's. */
  #recordedId: string
  #trace: Fields | undefined
  #lastId: string | undefined

  constructor(options: WorkbuddySessionOptions) {
    super(options)
    const { cwd, startMs, parent, forkOf, dialect = 'cli' } = options
    const isLegacy = dialect === 'legacy'
    this.#dialect = dialect
    this.#agent = parent ? 'general-purpose' : 'cli'
    this.sessionId =
      options.sessionId ?? (parent ? `agent-${isLegacy ? nextHex(8) : uuidAt(startMs)}` : uuidAt(startMs))
    this.#recordedId = parent ? uuidAt(startMs) : this.sessionId
    const baggage = `codebuddy.session_id=${(parent ?? this).sessionId},workbuddy.client_platform=pc`
    this.#trace = isLegacy ? undefined : { traceparent: `00-${nextHex(32)}-${nextHex(16)}-01`, baggage }

    const slug = cwd
      .replace(/^[A-Z]:/, (drive) => drive.toLowerCase())
      .split(/[\\/:?]/)
      .filter(Boolean)
      .join('-')
    const project = `${isLegacy ? '.codebuddy' : '.workbuddy'}/projects/${slug}`
    const folder = parent && !isLegacy ? `${parent.path.slice(0, -'.jsonl'.length)}/subagents` : project
    this.path = `${folder}/${this.sessionId}.jsonl`

    if (forkOf instanceof WorkbuddySession) this.#copy(forkOf)
    if (isLegacy && parent instanceof WorkbuddySession) parent.#nameSubagent(this.sessionId)
  }

  plan(items: readonly (readonly [string, PlanStatus])[]): this {
    const todos = items.map(([content, status]) => ({ content, activeForm: content, status }))
    const call = this.call('TaskUpdate', { taskId: '1', status: items[0]?.[1] })
    this.#result(call, 'Updated task #1 status', { rawResponse: { todos }, renderer: { type: 'todo' } })
    return this
  }

  protected writePrompt(typed: string): void {
    const text = this.#dialect === 'desktop' ? `${USER_CONTEXT}\n<user_query>${typed}</user_query>` : typed
    this.#userMessage(text, {})
    this.#snapshot({})
  }

  protected writeAnswer(text: string, final: boolean): void {
    const content = [{ providerData: { annotations: [] }, type: 'output_text', text }]
    const providerData = this.#providerData(final ? USAGE : {})
    this.#record({
      type: 'message',
      role: 'assistant',
      providerData,
      status: 'completed',
      content,
      message: final ? MESSAGE : undefined,
    })
  }

  protected writeThought(text: string): void {
    const rawContent = [{ type: 'reasoning_text', text }]
    this.#record({ type: 'reasoning', providerData: this.#providerData({}), content: [], rawContent })
  }

  protected writeCall({ id: callId, name, input }: Call): void {
    const providerData = this.#providerData(USAGE)
    this.#record({
      type: 'function_call',
      providerData,
      callId,
      name,
      arguments: JSON.stringify(input),
      message: MESSAGE,
    })
  }

  protected writeRead(call: Call, content: string): void {
    this.#result(call, `   1→${content}`, { title: 'Read 1 line', renderer: { type: 'code' } })
  }

  protected writeEdit(call: Call, { fails, denied }: EditOptions): void {
    if (denied) return this.#error(call, 'PreToolUse:Edit hook blocked this tool call: another agent changed this file')
    const path = String(call.input.file_path)
    this.#snapshot({ [path]: { version: 1, backupTime: this.nowMs } })
    if (fails) return this.#error(call, 'String to replace not found in file.')
    this.#result(call, `Successfully edited file: ${path}`, { title: 'Made 1 replacement', renderer: { type: 'diff' } })
  }

  protected writeExit(call: Call, { exitCode, output }: Required<Outcome>): void {
    const text = `Stdout: ${output || '(empty)'}\nStderr: (empty)\nExit Code: ${exitCode}\nSignal: (none)`
    const renderer = { type: 'text', value: output }
    if (!this.#trace) return this.#result(call, `Command: ${String(call.input.command)}\n${text}`, { renderer })
    const rawResponse = { exitCode, signal: null, interrupted: false, sandboxDenied: false }
    this.#result(call, `${text}\nWall Time: 0.1s`, { renderer, rawResponse })
  }

  protected writeDetach(call: Call): void {
    const { taskId } = call
    if (!this.#trace) return this.#result(call, `Moved to background with ID: ${taskId}`, {})
    const backgroundTask = { status: 'running', taskId, backgroundReason: 'explicit' }
    this.#result(call, `Status: Running in background with task_id: ${taskId}`, { backgroundTask })
  }

  protected writeNotification(text: string): void {
    this.#userMessage(text, { isMeta: true })
  }

  /** A command that the interrupt kills gets no result. */
  protected writeInterrupt(): void {
    const text = 'Interrupted by user'
    const providerData = { skipRun: true, error: { message: text }, agent: this.#agent }
    const content = [{ type: 'output_text', text }]
    this.#record({ type: 'message', role: 'assistant', content, status: 'incomplete', providerData })
  }

  #copy(origin: WorkbuddySession): void {
    const copies = origin.history.filter(({ type }) => type !== 'session-meta')
    for (const record of copies) this.write(this.#trace ? { ...record, sessionId: undefined } : record)
    if (!this.#trace) return
    const { sessionId, nowMs: timestamp } = this
    const meta = { forkedFrom: origin.sessionId }
    this.write({ type: 'session-meta', id: uuidAt(timestamp), sessionId, timestamp, meta })
  }

  /** In the old layout, only the parent's result links the two. */
  #nameSubagent(agentId: string): void {
    this.#result(this.call('Task', { description: 'Delegate a task' }), `Done.\n\n[Agent ID: ${agentId}]`, {})
  }

  #userMessage(text: string, flags: Fields): void {
    const providerData = { ...flags, agent: this.#agent }
    this.#record({ type: 'message', role: 'user', content: [{ type: 'input_text', text }], providerData })
  }

  #result({ id: callId, name }: Call, text: string, toolResult: Fields, status = 'completed'): void {
    const providerData = this.#providerData({ toolResult: { ...toolResult, content: text } })
    this.#record({ type: 'function_call_result', name, callId, status, output: { type: 'text', text }, providerData })
  }

  #error(call: Call, error: string): void {
    if (this.#trace) this.#result(call, `Error: ${error}`, { error }, 'incomplete')
    else this.#result(call, `An error occurred while running the tool. Please try again. Error: ${error}`, {})
  }

  #snapshot(trackedFileBackups: Fields): void {
    const snapshot = { messageId: this.#lastId, trackedFileBackups }
    this.write({ timestamp: this.nowMs, type: 'file-history-snapshot', snapshot, cwd: this.cwd, _meta: this.#trace })
  }

  #providerData(fields: Fields): Fields {
    return { messageId: nextHex(32), ...MODEL, traceId: nextHex(32), agent: this.#agent, ...fields }
  }

  #record(fields: Fields): void {
    const [id, parentId] = [uuidAt(this.nowMs), this.#lastId]
    this.#lastId = id
    const stamp = { sessionId: this.#recordedId, cwd: this.cwd, _meta: this.#trace }
    this.write({ id, parentId, timestamp: this.nowMs, ...fields, ...stamp })
  }
}
