import { vi } from 'vitest'

/** `pnpm stress` runs these tests in this mode. */
const IS_FULL = process.env.MODE === 'stress'

if (IS_FULL) vi.setConfig({ testTimeout: 1_800_000 })

export function scaled<Value>(quick: Value, full: Value): Value {
  return IS_FULL ? full : quick
}

/** Prints a full run's figures. */
export function report(figures: string): void {
  if (IS_FULL) console.info(figures)
}
