// Marks index recent events by what they touch, so that the gate and the digest need not read a whole window.
import { HOUR_MS } from '@agent-sync/contract/internal'

/** The longest that a command or a claim can matter. Older events get no marks. */
export const MARKED_MS = 48 * HOUR_MS

export const CLAIM_MARK = 'claim'
export const CHANGE_MARK = 'change'
/** A command that stages, commits or switches. */
export const GIT_MARK = 'git'
/** A command that may outlast its call. */
export const LASTING_MARK = 'lasting'
/** A command that leaves a job running. */
export const DETACHED_MARK = 'detached'
export const STAND_IN_MARK = 'stand-in'
export const readMark = (key: string) => `r:${key}`
export const writeMark = (key: string) => `w:${key}`
export const inputMark = (key: string) => `i:${key}`
export const runMark = (signature: string) => `c:${signature}`

/** The path key in the mark of a read or a write. */
export function fileOfMark(mark: string): string | undefined {
  return /^[rw]:(.*)/s.exec(mark)?.[1]
}

/** A path key and those of all folders above it. */
export function withFolders(key: string): string[] {
  const keys = [key]
  for (let end = key.lastIndexOf('/'); end > 0; end = key.lastIndexOf('/', end - 1)) keys.push(key.slice(0, end))
  return keys
}
