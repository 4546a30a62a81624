export { isCredential, namesCredential } from '../credential-files.ts'
export type { Cursor, CursorHead, CursorKey, FileStamp, Position } from '../cursor.ts'
export type { Kind } from '../envelope.ts'
export { attempt, isGone } from '../errors.ts'
export { toEscapedJson } from '../json.ts'
export { lazily } from '../lazily.ts'
export { MAX_LINE_BYTES, trimLine, withLineFeeds } from '../lines.ts'
export type { Merger } from '../merge.ts'
export { HOOK_SOURCE, LIVE_SOURCE, type SessionRef } from '../names.ts'
export { HOLD_SENTENCE, isOwnCommand } from '../own-text.ts'
export { isWindowsPath } from '../paths.ts'
export { pause } from '../pause.ts'
export {
  blockQuote,
  code,
  codeBlock,
  countWithin,
  inline,
  listWithin,
  outputTail,
  quoted,
  shortPath,
} from '../quote.ts'
export type { Checkpoint, LineCounts, Reader, ReaderOptions } from '../reader.ts'
export { matchAt, REDACTED } from '../redact/spans.ts'
export type { Stamp } from '../seal.ts'
export { isBusy, loadSqlite, resultCodeOf, SQLITE_BUSY } from '../sqlite.ts'
export { clipMiddle, plural } from '../text.ts'
export { ago, DAY_MS, formatDuration, formatTime, HOUR_MS, MINUTE_MS, shortTime } from '../time.ts'
