/** Shared by two threads: the one that waits for an answer and the one that gives it. */
type Ticket = Int32Array

/** How long the main thread waits for an answer. */
export interface Wait {
  /** Unix milliseconds. */
  deadline: number
  ticket: Ticket
}

export function createTicket(): Ticket {
  return new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT))
}

/** True for the first taker only. So either the answer is waited for, or the answerer knows that it is not. */
export function takeTicket(ticket: Ticket): boolean {
  return Atomics.exchange(ticket, 0, 1) === 0
}
