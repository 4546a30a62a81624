/** A program may add a count of its own, as in `bash_0__2`, which starts again after a compaction. */
const NUMBERED = /^\D*\d{1,4}(?:(?:\W|__[a-z_]*)\d{1,4})*$/

/**
 * Some models number their calls, as in `bash:0` or `call_1`, and use a number again in the same session. The key of
 * such a call names its message too, and how many of the `earlier` calls in that message have its id.
 */
export function callKey(callId: string, messageId: string, earlier: readonly unknown[] = []): string {
  return NUMBERED.test(callId) ? `${callId} ${messageId} ${earlier.filter((id) => id === callId).length}` : callId
}
