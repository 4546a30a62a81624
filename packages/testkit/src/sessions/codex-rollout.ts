import type { SessionOptions } from './builder.ts'
import { MAX_COPIED_RECORDS, SYSTEM_PROMPT, uuidAt } from './common.ts'

type RecordType = 'session_meta' | 'response_item' | 'event_msg' | 'turn_context' | 'token_usage_record'
type Payload = { type?: string; [key: string]: unknown }

/** The lines of one Codex thread, with its clock and its bookkeeping. */
export class Rollout {
  readonly id: string
  readonly path: string
  readonly paginated: boolean
  nowMs: number
  turnId: string | undefined
  #lines: string[] = []
  #history: { ms: number; type: RecordType; payload: Payload }[] = []
  #ordinal = 0
  #bytes = 0
  #requests = 0

  constructor(options: SessionOptions, paginated: boolean, origin: Rollout | undefined) {
    const { startMs, parent, forkOf } = options
    const local = new Date(startMs - new Date(startMs).getTimezoneOffset() * 60_000).toISOString().slice(0, 19)
    this.id = options.sessionId ?? uuidAt(startMs)
    this.path = `.codex/sessions/${local.slice(0, 10).replaceAll('-', '/')}/rollout-${local.replaceAll(':', '-')}-${this.id}.jsonl`
    this.paginated = paginated
    this.nowMs = startMs

    const base = paginated && forkOf ? origin : undefined
    if (base) this.#ordinal = base.#ordinal
    this.write('session_meta', {
      session_id: parent?.sessionId ?? this.id,
      id: this.id,
      forked_from_id: (parent ?? forkOf)?.sessionId,
      timestamp: new Date(startMs).toISOString(),
      cwd: options.cwd,
      originator: 'codex_cli_rs',
      cli_version: paginated ? '0.177.4' : '0.130.0',
      source: parent ? { subagent: { thread_spawn: { parent_thread_id: parent.sessionId, depth: 1 } } } : 'cli',
      base_instructions: { text: SYSTEM_PROMPT },
      history_mode: paginated ? 'paginated' : undefined,
      history_base: base && { thread_id: base.id, end_ordinal_exclusive: base.#ordinal, end_byte_offset: base.#bytes },
      git: { commit_hash: '07f0eee4b6190a3e486deeb0a99cc95d8b380a95', branch: 'main' },
    })
    if (origin && !base) this.#copy(origin)
  }

  write(type: RecordType, payload: Payload, metadata?: object): void {
    const ordinal = this.paginated ? this.#ordinal++ : undefined
    const line = `${JSON.stringify({ timestamp: new Date(this.nowMs).toISOString(), ordinal, type, payload, metadata })}\n`
    this.#lines.push(line)
    this.#bytes += Buffer.byteLength(line)
    if (this.#history.length < MAX_COPIED_RECORDS) this.#history.push({ ms: this.nowMs, type, payload })
  }

  /** What the model sees. */
  response(payload: Payload): void {
    if (!this.paginated) return this.write('response_item', payload)
    const passthrough = { internal_chat_message_metadata_passthrough: { turn_id: this.turnId } }
    this.write(
      'response_item',
      { type: payload.type, id: `item_${uuidAt(this.nowMs)}`, ...payload, ...passthrough },
      { history_sequence: this.#ordinal, client_authored: false },
    )
  }

  /** What the interface sees. */
  event(type: string, fields: object): void {
    this.write('event_msg', { type, ...fields })
  }

  item(type: string, fields: object, startMs = this.nowMs): void {
    this.event('item_completed', {
      thread_id: this.id,
      turn_id: this.turnId,
      item: { type, id: uuidAt(startMs), ...fields },
      started_at_ms: startMs,
      completed_at_ms: this.nowMs,
    })
  }

  /** The records that follow each request to the model. */
  countTokens(): void {
    const [last, total] = [tokens(1), tokens(++this.#requests)]
    const ids = { thread_id: this.id, turn_id: this.turnId, session_id: this.id, root_turn_id: this.turnId }
    if (this.paginated)
      this.write('token_usage_record', { ...ids, usage: last, turn_token_usage: total, thread_token_usage: total })
    this.event('token_count', {
      info: { total_token_usage: total, last_token_usage: last, model_context_window: 258_400 },
      rate_limits: { limit_id: 'codex', limit_name: null, primary: null, secondary: null, credits: null },
    })
  }

  take(): string {
    return this.#lines.splice(0).join('')
  }

  #copy(origin: Rollout): void {
    for (const { ms, type, payload } of origin.#history) {
      if (ms < this.nowMs && payload.type !== 'item_completed') this.write(type, payload)
    }
  }
}

function tokens(requests: number): object {
  return {
    input_tokens: 1000 * requests,
    cached_input_tokens: 0,
    output_tokens: 50 * requests,
    reasoning_output_tokens: 0,
    total_tokens: 1050 * requests,
  }
}
