import { posix, win32 } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { EditOptions, Outcome, PlanStatus, RunOptions, SessionBuilder, SessionOptions } from './builder.ts'
import { Rollout } from './codex-rollout.ts'
import { callIdAt, STEP_MS, uuidAt } from './common.ts'

export interface CodexSessionOptions extends SessionOptions {
  /** `code-mode` (the default) and `direct` are Codex 0.177, `legacy` is 0.130. */
  dialect?: 'code-mode' | 'direct' | 'legacy'
}

interface Call {
  id: string
  /** The id of the item that logs what the call did. */
  itemId: string
  outputType: string
}

interface Command {
  call: Call
  text: string
  cwd: string
  startMs: number
  process: number
  background: boolean
}

export function codexSession(options: CodexSessionOptions): SessionBuilder {
  return new CodexSession(options)
}

class CodexSession implements SessionBuilder {
  readonly sessionId: string
  readonly path: string
  #file: Rollout
  #cwd: string
  #windows: boolean
  #codeMode: boolean
  #running: Command[] = []
  #processes = 1000

  constructor({ dialect = 'code-mode', ...options }: CodexSessionOptions) {
    const origin = options.parent ?? options.forkOf
    this.#file = new Rollout(options, dialect !== 'legacy', origin instanceof CodexSession ? origin.#file : undefined)
    this.#cwd = options.cwd
    this.#windows = !options.cwd.startsWith('/')
    this.#codeMode = dialect === 'code-mode'
    this.sessionId = this.#file.id
    this.path = this.#file.path
  }

  at(ms: number): this {
    this.#file.nowMs = ms
    return this
  }

  prompt(text: string): this {
    this.#file.turnId = undefined
    const file = this.#step()
    file.response({ type: 'message', role: 'user', content: [{ type: 'input_text', text }] })
    if (file.paginated) file.item('UserMessage', { content: [{ type: 'text', text, text_elements: [] }] })
    else file.event('user_message', { message: text, images: [] })
    return this
  }

  say(text: string): this {
    return this.#answer(text, 'commentary')
  }

  think(text: string): this {
    const file = this.#step()
    if (file.paginated) file.item('Reasoning', { summary_text: [text], raw_content: [] })
    else file.event('agent_reasoning', { text })
    const encrypted_content = `gAAAAAB${Buffer.from(text.repeat(4)).reverse().toString('base64url')}`
    file.response({ type: 'reasoning', summary: [{ type: 'summary_text', text }], content: null, encrypted_content })
    return this
  }

  /** Codex has no tool for reading. */
  read(path: string, content = 'old\n'): this {
    const word = /^[\w./-]+$/.test(path) ? path : `'${path}'`
    return this.run(`${this.#windows ? 'Get-Content' : 'cat'} ${word}`, { output: content })
  }

  edit(path: string, { before = 'old', after = 'new', fails, denied }: EditOptions = {}): this {
    const file = this.#file
    const hunk = `${before.replace(/^/gm, '-')}\n${after.replace(/^/gm, '+')}\n`
    const call = this.#call('apply_patch', `*** Begin Patch\n*** Update File: ${path}\n@@\n${hunk}*** End Patch`)
    if (denied) return this.#refuse(call, 'Command blocked by PreToolUse hook: another agent changed this file')
    if (fails) return this.#refuse(call, `apply_patch verification failed: Failed to find expected lines in ${path}`)

    const changes = {
      [this.#resolve(path)]: { type: 'update', unified_diff: `@@ -1 +1 @@\n${hunk}`, move_path: null },
    }
    const stdout = `Success. Updated the following files:\nM ${path}\n`
    if (file.paginated) file.item('FileChange', { id: call.itemId, changes, status: 'completed', stdout })
    else file.event('patch_apply_end', { call_id: call.id, stdout, success: true, changes, status: 'completed' })
    return this.#reply(call, `Exit code: 0\nWall time: 0 seconds\nOutput:\n${stdout}`, {})
  }

  run(text: string, { cwd, background = false, durationMs = STEP_MS, ...outcome }: RunOptions = {}): this {
    const command = this.#launch(text, cwd, background)
    if (background) return this.#report(command.call, { session_id: command.process, output: '' })
    this.#file.nowMs += durationMs - STEP_MS
    return this.finish(outcome)
  }

  start(text: string): this {
    this.#launch(text, undefined, false)
    return this
  }

  finish({ exitCode = 0, output = '' }: Outcome = {}): this {
    const command = this.#running.pop()
    if (!command) throw new Error('No command is running: call start() before finish()')
    this.#file.nowMs += STEP_MS
    this.#logEnd(command, exitCode, output)
    if (command.background && this.#file.paginated) return this
    const call = command.background
      ? this.#call('write_stdin', { session_id: command.process, chars: '' })
      : command.call
    return this.#report(call, { exit_code: exitCode, output })
  }

  plan(items: readonly (readonly [string, PlanStatus])[]): this {
    const call = this.#call('update_plan', { plan: items.map(([step, status]) => ({ step, status })) })
    return this.#reply(call, 'Plan updated', {})
  }

  conclude(text: string): this {
    this.#answer(text, 'final_answer')
    this.#file.countTokens()
    return this.#endTurn('task_complete', { last_agent_message: text })
  }

  abort(): this {
    this.#step()
    const killed = this.#running.filter(({ background }) => !background)
    this.#running = this.#running.filter(({ background }) => background)
    for (const { call } of killed) this.#output(call, 'aborted by user after 1.0s')
    this.#endTurn('turn_aborted', { reason: 'interrupted' })
    for (const command of killed) this.#logEnd(command, -1, '')
    return this
  }

  take(): string {
    return this.#file.take()
  }

  /** Advances the clock, inside a turn. */
  #step(): Rollout {
    const file = this.#file
    file.nowMs += STEP_MS
    if (file.turnId === undefined) {
      file.turnId = uuidAt(file.nowMs)
      file.event('task_started', { turn_id: file.turnId, model_context_window: 258_400 })
      file.write('turn_context', { turn_id: file.turnId, cwd: this.#cwd, approval_policy: 'never', summary: 'none' })
    }
    return file
  }

  #endTurn(type: string, fields: object): this {
    this.#file.event(type, { turn_id: this.#file.turnId, ...fields })
    this.#file.turnId = undefined
    return this
  }

  #answer(text: string, phase: string): this {
    const file = this.#step()
    if (file.paginated) file.item('AgentMessage', { content: [{ type: 'Text', text }], phase })
    else file.event('agent_message', { message: text, phase })
    file.response({ type: 'message', role: 'assistant', content: [{ type: 'output_text', text }], phase })
    return this
  }

  #call(name: string, input: string | object): Call {
    const file = this.#step()
    const id = callIdAt(file.nowMs)
    const script = `text(await tools.${name}(${JSON.stringify(input)}));`
    const custom = { type: 'custom_tool_call', status: 'completed', call_id: id }
    const payload = this.#codeMode
      ? { ...custom, name: 'exec', input: script }
      : typeof input === 'string'
        ? { ...custom, name, input }
        : { type: 'function_call', name, arguments: JSON.stringify(input), call_id: id }
    file.response(payload)
    return { id, itemId: this.#codeMode ? `exec-${uuidAt(file.nowMs)}` : id, outputType: `${payload.type}_output` }
  }

  #launch(text: string, workdir: string | undefined, background: boolean): Command {
    const call = this.#call('exec_command', { cmd: text, workdir })
    const cwd = this.#resolve(workdir ?? '.')
    const command = { call, text, cwd, background, startMs: this.#file.nowMs, process: ++this.#processes }
    this.#running.push(command)
    return command
  }

  #logEnd({ call, text, cwd, startMs, process }: Command, exitCode: number, output: string): void {
    if (!this.#file.paginated) return
    const item = {
      id: call.itemId,
      process_id: String(process),
      command: this.#windows ? ['powershell.exe', '-Command', text] : ['/bin/bash', '-lc', text],
      cwd: pathToFileURL(cwd, { windows: this.#windows }).href,
      parsed_cmd: [{ type: 'unknown', cmd: text }],
      source: 'unified_exec_startup',
      status: exitCode === 0 ? 'completed' : 'failed',
      aggregated_output: output,
      exit_code: exitCode,
      duration: { secs: Math.floor((this.#file.nowMs - startMs) / 1000), nanos: 0 },
    }
    this.#file.item('CommandExecution', item, startMs)
  }

  #report(call: Call, result: { session_id?: number; exit_code?: number; output: string }): this {
    const state = result.session_id
      ? `running with session ID ${result.session_id}`
      : `exited with code ${result.exit_code}`
    const direct = `Chunk ID: 459fd7\nWall time: 0.1000 seconds\nProcess ${state}\nOutput:\n${result.output}`
    return this.#reply(call, direct, { chunk_id: '459fd7', wall_time_seconds: 0.1, ...result })
  }

  /** A direct call gets `direct`; a script gets `value`, and prints it. */
  #reply(call: Call, direct: string, value: object): this {
    return this.#output(call, this.#codeMode ? scriptOutput('completed', JSON.stringify(value)) : direct)
  }

  #refuse(call: Call, reason: string): this {
    return this.#output(call, this.#codeMode ? scriptOutput('failed', `Script error:\n${reason}`) : reason)
  }

  #output(call: Call, output: unknown): this {
    this.#file.response({ type: call.outputType, call_id: call.id, output })
    this.#file.countTokens()
    return this
  }

  #resolve(path: string): string {
    return (this.#windows ? win32 : posix).resolve(this.#cwd, path)
  }
}

function scriptOutput(end: 'completed' | 'failed', printed: string): object[] {
  return [`Script ${end}\nWall time 0.1 seconds\nOutput:\n`, printed].map((text) => ({ type: 'input_text', text }))
}
