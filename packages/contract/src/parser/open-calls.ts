// The calls that still wait for their results. They are saved with the parser's state, so they hold no text.
import type { ParserState, Sink } from '../adapter.ts'

export interface OpenCall {
  id: string
  /** `unlisted` for a call that has no envelope, but whose result matters. */
  kind: 'command' | 'edit' | 'read' | 'tool' | 'plan' | 'unlisted'
  ts: number
  /** Its output is left out: it is agent-sync's own, or another record holds it. */
  quiet?: true
  /** The program's name for it, once it runs on in the background. */
  handle?: string
  /** The handle of the background call that this one looks at, or stops. */
  about?: string
  stops?: true
  /** Its output may tell of the session's new branch. */
  switches?: true
  /** It asks the person, so its result is what they said. */
  asks?: true
}

export interface CallState<Call extends OpenCall = OpenCall> extends ParserState {
  /** The last record time seen. */
  ts: number
  /** Oldest first. */
  calls: Call[]
  /** Makes the file a sub-agent's. */
  delegated?: true
  /** A hash of the folder and the branch that the session works in. */
  place?: string
  /** The totals, and the time of the last response in them. */
  tokens?: { input: number; output: number; ts: number }
}

/** The record being read. */
export interface Entry<State extends CallState = CallState> {
  /** The same whenever the record is written again. */
  id: string
  ts: number
  state: State
  sink: Sink
}

const MAX_OPEN_CALLS = 100

export function openCall<Call extends OpenCall>(state: CallState<Call>, call: Call): void {
  closeCall(state, call.id)
  if (state.calls.push(call) > MAX_OPEN_CALLS) state.calls.shift()
}

/** By its key, or by the id from which `callKey` made that. */
export function findCall<Call extends OpenCall>(state: CallState<Call>, id: unknown): Call | undefined {
  if (typeof id !== 'string') return undefined
  return state.calls.findLast((call) => call.id.startsWith(id) && (call.id[id.length] ?? ' ') === ' ')
}

export function findByHandle<Call extends OpenCall>(state: CallState<Call>, handle?: string): Call | undefined {
  return handle === undefined ? undefined : state.calls.findLast((call) => call.handle === handle)
}

export function closeCall<Call extends OpenCall>(state: CallState<Call>, id: string): Call | undefined {
  const index = state.calls.findIndex((call) => call.id === id)
  return index === -1 ? undefined : state.calls.splice(index, 1)[0]
}
