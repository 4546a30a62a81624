import type { EditOptions, Outcome, PlanStatus, SessionBuilder, SessionOptions } from './builder.ts'
import { SYSTEM_PROMPT, uuidAt } from './common.ts'
import { type Call, type Fields, nextHex, TranscriptSession } from './transcript.ts'

const USAGE = { input_tokens: 1200, cache_creation_input_tokens: 0, cache_read_input_tokens: 0, output_tokens: 40 }
const REJECTED = "The user doesn't want to proceed with this tool use."

/** A session as Claude Code 2.1 writes it. */
export function claudeCodeSession(options: SessionOptions): SessionBuilder {
  return new ClaudeCodeSession(options)
}

class ClaudeCodeSession extends TranscriptSession {
  readonly sessionId: string
  readonly path: string
  /** A sub-agent's records carry its parent's id. */
  #recordedId: string
  #agentId: string | undefined
  #promptId: string | undefined
  #lastUuid: string | null = null
  #taskIds = new Map<string, string>()
  #lastTaskId = 0

  constructor(options: SessionOptions) {
    super(options)
    const { cwd, startMs, parent, forkOf } = options
    const ownId = options.sessionId ?? (parent ? `a${nextHex(16)}` : uuidAt(startMs))
    this.#agentId = parent && ownId.replace(/^agent-/, '')
    this.sessionId = parent ? `agent-${this.#agentId}` : ownId
    this.#recordedId = (parent ?? this).sessionId
    const project = `.claude/projects/${cwd.replace(/[^A-Za-z\d]/g, '-')}`
    this.path = `${parent ? `${parent.path.slice(0, -'.jsonl'.length)}/subagents` : project}/${this.sessionId}.jsonl`
    if (forkOf instanceof ClaudeCodeSession) this.#copy(forkOf)
  }

  /** The program changes one task at a time. */
  plan(items: readonly (readonly [string, PlanStatus])[]): this {
    for (const [subject, taskId] of this.#taskIds) {
      if (items.some(([text]) => text === subject)) continue
      this.#updateTask(taskId, 'deleted')
      this.#taskIds.delete(subject)
    }
    for (const [subject, status] of items)
      this.#updateTask(this.#taskIds.get(subject) ?? this.#addTask(subject), status)
    return this
  }

  protected writePrompt(content: string): void {
    const isFirst = this.#promptId === undefined
    const turnPromptId = (this.#promptId = uuidAt(this.nowMs))
    if (!this.#agentId) this.#note('queue-operation', { operation: 'enqueue', timestamp: this.#now(), content })
    this.#user(content, { turnPromptId })
    if (isFirst) this.#attach({ type: 'prompt_snapshot', systemPrompt: [SYSTEM_PROMPT] })
  }

  protected writeAnswer(text: string, final: boolean): void {
    this.#assistant({ type: 'text', text }, final ? 'end_turn' : 'tool_use')
  }

  protected writeThought(thinking: string): void {
    this.#assistant({ type: 'thinking', thinking, signature: nextHex(200) }, 'tool_use')
  }

  protected writeCall({ id, name, input }: Call): void {
    this.#note('call-started', { timestamp: this.#now(), toolUseId: id, name, input })
    this.#assistant({ type: 'tool_use', id, name, input }, 'tool_use')
  }

  protected writeRead(call: Call, content: string): void {
    this.#result(call, `1\t${content}`, { type: 'text', file: { filePath: call.input.file_path, content } })
  }

  protected writeEdit(call: Call, { fails, denied }: EditOptions): void {
    const filePath = String(call.input.file_path)
    const refusal = 'PreToolUse:Edit hook error: another agent changed this file'
    if (denied) this.#error(call, refusal, { toolDenialKind: 'permission-rule' })
    else if (fails) this.#error(call, '<tool_use_error>String to replace not found in file.</tool_use_error>')
    else this.#result(call, `The file ${filePath} has been updated successfully.`, { filePath, originalFile: 'old\n' })
  }

  protected writeExit(call: Call, { exitCode, output }: Required<Outcome>): void {
    if (exitCode !== 0) return this.#error(call, `Exit code ${exitCode}\n${output}`)
    const details = { stdout: output, stderr: '', interrupted: false, isImage: false }
    this.#result(call, output || '(Bash completed with no output)', details, { is_error: false })
  }

  protected writeDetach(call: Call): void {
    const details = { stdout: '', stderr: '', interrupted: false, backgroundTaskId: call.taskId }
    this.#result(call, `Command running in background with ID: ${call.taskId}.`, details, { is_error: false })
  }

  protected writeNotification(prompt: string): void {
    this.#attach({ type: 'queued_command', prompt, commandMode: 'task-notification' })
  }

  protected writeInterrupt(killed: Call[]): void {
    for (const call of killed)
      this.#error(call, REJECTED, { toolDenialKind: 'user-rejected', toolCallEnded: 'stopped_during_run' })
    this.#user([{ type: 'text', text: '[Request interrupted by user]' }], { interruptedByCancel: true })
  }

  #copy(origin: ClaudeCodeSession): void {
    const promptId = uuidAt(this.nowMs)
    this.#note('mode', { mode: 'normal' })
    for (const record of origin.history.filter(({ uuid }) => uuid)) {
      const marks = record.type === 'assistant' ? { requestSessionId: record.requestSessionId ?? origin.sessionId } : {}
      this.write({ ...record, sessionId: this.sessionId, ...(record.type === 'user' ? { promptId } : marks) })
    }
  }

  #addTask(subject: string): string {
    const id = String(++this.#lastTaskId)
    this.#taskIds.set(subject, id)
    const call = this.call('TaskCreate', { subject, description: subject })
    this.#result(call, `Task #${id} created successfully: ${subject}`, { task: { id, subject } })
    return id
  }

  #updateTask(taskId: string, status: string): void {
    this.#result(this.call('TaskUpdate', { taskId, status }), `Updated task #${taskId} status`, {
      success: true,
      taskId,
    })
  }

  #result({ id }: Call, content: string, toolUseResult: Fields, flags: Fields = {}): void {
    this.#reply({ tool_use_id: id, type: 'tool_result', content, ...flags }, { toolUseResult })
  }

  #error({ id }: Call, content: string, fields: Fields = {}): void {
    const block = { type: 'tool_result', content, is_error: true, tool_use_id: id }
    this.#reply(block, { toolUseResult: `Error: ${content}`, ...fields })
  }

  /** A result, and its twin in the log of what was sent to the model. */
  #reply(block: Fields, fields: Fields): void {
    this.#user([block], fields)
    this.#attach({ type: 'total_tokens_reminder', text: '<total_tokens>200000 tokens left</total_tokens>' })
    this.#note('api-request-blob', { hash: nextHex(64), message: { role: 'user', content: [block] } })
  }

  #user(content: unknown, fields: Fields): void {
    this.#record({ promptId: this.#promptId, type: 'user', message: { role: 'user', content } }, fields)
  }

  #assistant(block: Fields, stop_reason: string): void {
    const response = { id: `msg_${nextHex(24)}`, type: 'message', role: 'assistant', model: 'example-model' }
    const message = { ...response, content: [block], usage: USAGE, stop_reason }
    this.#record({ message, requestRef: uuidAt(this.nowMs), type: 'assistant' })
  }

  #attach(attachment: Fields): void {
    this.#record({ attachment, type: 'attachment' })
  }

  #record(body: Fields, fields: Fields = {}): void {
    const thread = { parentUuid: this.#lastUuid, isSidechain: this.#agentId !== undefined, agentId: this.#agentId }
    const uuid = (this.#lastUuid = uuidAt(this.nowMs))
    const stamp = { cwd: this.cwd, sessionId: this.#recordedId, version: '2.1.358', gitBranch: 'main' }
    this.write({ ...thread, ...body, uuid, timestamp: this.#now(), ...fields, ...stamp })
  }

  /** Bookkeeping, outside the conversation. */
  #note(type: string, fields: Fields): void {
    this.write({ type, sessionId: this.#recordedId, ...fields })
  }

  #now(): string {
    return new Date(this.nowMs).toISOString()
  }
}
