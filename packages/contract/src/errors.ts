export type ErrorCode =
  | 'bad-argument'
  | 'bad-setting'
  | 'unknown-session'
  | 'unreadable-file'
  | 'not-shared'
  | 'store-busy'
  | 'store-damaged'
  | 'store-full'
  | 'store-read-only'
  | 'store-too-new'
  | 'store-too-old'

/** A fault whose message names its cause and the next step. Branch on `code`: bundles break `instanceof`. */
export class SyncError extends Error {
  override readonly name = 'SyncError'
  readonly code: ErrorCode

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options)
    this.code = code
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

/** The `code` of one of our errors, or of one of Node's. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined
}

/** Whether the file system has said that nothing is at a path. */
export function isGone(error: unknown): boolean {
  return codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR'
}

/** For a call whose failure means only that there is no answer. */
export function attempt<Value>(call: () => Value): Value | undefined {
  try {
    return call()
  } catch {
    return undefined
  }
}
