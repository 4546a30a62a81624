import type { ModelRequest } from './request.ts'

/** `args` is a string for a free-form tool, such as Codex's `apply_patch` and `exec`. */
export interface ToolCall {
  name: string
  args: object | string
  /** Responses only: the group that the tool is declared in. */
  namespace?: string
  /** Chat only. By default a random one. */
  id?: string
}

/** One answer of the model, whatever the wire protocol. Spread two to combine them. */
export interface Reply {
  text?: string
  /** Not sent over the Responses protocol. */
  reasoning?: string
  calls?: ToolCall[]
  /** Answer with this HTTP error status, and `text` as its message. */
  status?: number
  /** End as if the output limit had been reached. */
  cutOff?: boolean
  /** Awaited after the text is sent and before the rest. */
  pause?: () => Promise<unknown>
  usage?: { inputTokens: number; outputTokens: number }
}

export type Step = Reply | ((request: ModelRequest) => Reply | Promise<Reply>)

export interface HeldReply extends Reply {
  /** Resolves once the text has been sent. */
  reached: Promise<void>
  release: () => void
}

export function say(text: string): Reply {
  return { text }
}

export function call(name: string, args: object | string = {}, namespace?: string): Reply {
  return { calls: [{ name, args, namespace }] }
}

/** The calls of several replies in one message. */
export function together(...replies: Reply[]): Reply {
  return { calls: replies.flatMap((reply) => reply.calls ?? []) }
}

export function fail(status: number, text = 'Scripted failure'): Reply {
  return { status, text }
}

export function cutOff(text: string): Reply {
  return { text, cutOff: true }
}

/** Streams `text`, keeps the response open until `release()`, then makes the calls of `rest`. */
export function hold(text: string, rest: Reply = {}): HeldReply {
  let arrive = () => {}
  let release = () => {}
  const reached = new Promise<void>((resolve) => (arrive = resolve))
  const released = new Promise<void>((resolve) => (release = resolve))
  const pause = () => {
    arrive()
    return released
  }
  return { ...rest, text, pause, reached, release }
}
