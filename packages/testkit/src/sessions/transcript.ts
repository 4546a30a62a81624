import { posix, win32 } from 'node:path'
import type { EditOptions, Outcome, PlanStatus, RunOptions, SessionBuilder, SessionOptions } from './builder.ts'
import { callIdAt, MAX_COPIED_RECORDS, STEP_MS } from './common.ts'

export type Fields = Record<string, unknown>

export interface Call {
  id: string
  name: string
  input: Fields
  /** Set for a command that runs in the background. */
  taskId?: string
}

let serial = 0

/** Unique in this process. */
export function nextHex(digits: number): string {
  return (++serial).toString(16).padStart(digits, '0')
}

/** The steps of WorkBuddy and Claude Code, which have the same tools. A subclass writes its program's records. */
export abstract class TranscriptSession implements SessionBuilder {
  abstract readonly sessionId: string
  abstract readonly path: string
  protected readonly cwd: string
  protected nowMs: number
  /** What a fork would copy. */
  protected readonly history: Fields[] = []
  #lines: string[] = []
  #running: Call[] = []

  constructor({ cwd, startMs }: SessionOptions) {
    this.cwd = cwd
    this.nowMs = startMs
  }

  protected abstract writePrompt(text: string): void
  protected abstract writeAnswer(text: string, final: boolean): void
  protected abstract writeThought(text: string): void
  protected abstract writeCall(call: Call): void
  protected abstract writeRead(call: Call, content: string): void
  protected abstract writeEdit(call: Call, options: EditOptions): void
  protected abstract writeExit(call: Call, outcome: Required<Outcome>): void
  protected abstract writeDetach(call: Call): void
  protected abstract writeNotification(text: string): void
  protected abstract writeInterrupt(killed: Call[]): void
  abstract plan(items: readonly (readonly [string, PlanStatus])[]): this

  at(ms: number): this {
    this.nowMs = ms
    return this
  }

  prompt(text: string): this {
    this.step().writePrompt(text)
    return this
  }

  say(text: string): this {
    this.step().writeAnswer(text, false)
    return this
  }

  think(text: string): this {
    this.step().writeThought(text)
    return this
  }

  read(path: string, content = 'old\n'): this {
    this.writeRead(this.call('Read', { file_path: this.#resolve(path) }), content)
    return this
  }

  edit(path: string, options: EditOptions = {}): this {
    const { before: old_string = 'old', after: new_string = 'new' } = options
    this.writeEdit(this.call('Edit', { file_path: this.#resolve(path), old_string, new_string }), options)
    return this
  }

  /** The shell tool takes no folder, so `cwd` becomes a `cd` before the command. */
  run(text: string, { cwd, background, durationMs = STEP_MS, ...outcome }: RunOptions = {}): this {
    const command = cwd === undefined ? text : `cd '${this.#resolve(cwd)}' && ${text}`
    if (!background)
      return this.start(command)
        .at(this.nowMs + durationMs - STEP_MS)
        .finish(outcome)

    const call = this.call('Bash', { command, description: 'Run a command', run_in_background: true })
    call.taskId = nextHex(6)
    this.#running.push(call)
    this.writeDetach(call)
    return this
  }

  start(command: string): this {
    this.#running.push(this.call('Bash', { command, description: 'Run a command' }))
    return this
  }

  finish({ exitCode = 0, output = '' }: Outcome = {}): this {
    const call = this.#running.pop()
    if (!call) throw new Error('No command is running: call start() before finish()')
    if (call.taskId) this.step().writeNotification(notification(call, exitCode))
    else this.step().writeExit(call, { exitCode, output })
    return this
  }

  conclude(text: string): this {
    this.step().writeAnswer(text, true)
    return this
  }

  abort(): this {
    this.step().writeInterrupt(this.#running.filter(({ taskId }) => !taskId))
    this.#running = this.#running.filter(({ taskId }) => taskId)
    return this
  }

  take(): string {
    return this.#lines.splice(0).join('')
  }

  protected step(): this {
    return this.at(this.nowMs + STEP_MS)
  }

  protected call(name: string, input: Fields): Call {
    const call = { id: callIdAt(this.nowMs), name, input }
    this.step().writeCall(call)
    return call
  }

  protected write(record: Fields): void {
    this.#lines.push(`${JSON.stringify(record)}\n`)
    if (this.history.length < MAX_COPIED_RECORDS) this.history.push(record)
  }

  #resolve(path: string): string {
    return (this.cwd.startsWith('/') ? posix : win32).resolve(this.cwd, path)
  }
}

function notification({ id, taskId }: Call, exitCode: number): string {
  const ending = exitCode === 0 ? 'completed (exit code 0)' : `failed with exit code ${exitCode}`
  return [
    '<task-notification>',
    `<task-id>${taskId}</task-id>`,
    `<tool-use-id>${id}</tool-use-id>`,
    `<status>${exitCode === 0 ? 'completed' : 'failed'}</status>`,
    `<summary>Background command ${ending}</summary>`,
    '</task-notification>',
  ].join('\n')
}
