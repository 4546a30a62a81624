// Reading sessions makes much garbage and keeps little, and spends its time in V8's own JSON and regular expression
// code. So a growing young generation only costs memory, and the top compiler takes more time than it saves.

const FRUGAL = '--semi-space-growth-factor=1 --no-turbofan'
const DEFAULTS = '--semi-space-growth-factor=2 --turbofan'

export const LONG_READ_BYTES = 20_000_000

let isSet = false

/**
 * Tunes V8 for a long read or a long life. Not for a quick command: afterwards Node's own modules load without
 * their cached code. Flags change between releases, so only the release that was measured gets them.
 */
export function expectLongWork(): void {
  if (isSet || !process.versions.node.startsWith('24.')) return
  isSet = true
  const { setFlagsFromString } = process.getBuiltinModule('node:v8')
  setFlagsFromString(FRUGAL)
  // V8 accepts cached code only under the flags that it was saved with.
  process.prependListener('exit', () => setFlagsFromString(DEFAULTS))
}
