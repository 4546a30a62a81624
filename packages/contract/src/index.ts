export type { Detail, Draft, Machine, ParserState, Sink, SourceAdapter } from './adapter.ts'
export type { Cursor, CursorHead, CursorKey, Position } from './cursor.ts'
export type { CallStatus, Envelope, EnvelopeOf, Kind } from './envelope.ts'
export { codeOf, type ErrorCode, messageOf, SyncError } from './errors.ts'
export { type HookDialect, hookOutput, readHookInput } from './hook-protocol.ts'
export {
  type HookAnswer,
  type HookApproval,
  type HookBinding,
  type HookEvent,
  type HostConventions,
  type HostSession,
  type Installation,
  type InstalledHook,
  MCP_SERVER,
} from './host.ts'
export {
  asArray,
  asNumber,
  asObject,
  asString,
  asTime,
  isObject,
  type JsonObject,
  parseObject,
  textOf,
  toEscapedJson,
} from './json.ts'
export { MAX_LINE_BYTES, splitLines, trimLine } from './lines.ts'
export { createMerger, mergeAll, mergeEnvelopes, type Merger } from './merge.ts'
export { envelopeId, HOOK_SOURCE, isSameSession, KINDS, LIVE_SOURCE, type SessionRef } from './names.ts'
export { frame, isOwnTool, withoutOwnText } from './own-text.ts'
export { patchPaths } from './patch.ts'
export { displayPath, fileName, isWindowsPath, isWithin, loosePathKey, pathKey, resolvePath } from './paths.ts'
export {
  type Checkpoint,
  createReader,
  type LineCounts,
  type Reader,
  type ReaderOptions,
  readSession,
} from './reader.ts'
export { redact } from './redact.ts'
export { MAX_TEXT_CHARS, seal, type Stamp } from './seal.ts'
export { clip, formatDuration, formatTime, hashText, inert, oneLine, plural, printable } from './text.ts'
export { inSessionOrder, lastTime } from './timeline.ts'
export { readTaskNotifications, readTaskReport } from './transcript/background.ts'
export { type CallOutcome, endCall, findCall, showDetail, startCall } from './transcript/calls.ts'
export type { Entry, OpenCall, TranscriptState } from './transcript/entry.ts'
export { tagContents, withoutReminders, withoutTag } from './transcript/tags.ts'
export { type CallDraft, describeToolCall, planItems, type ToolCall } from './transcript/tools.ts'
export { asCount, countTokens, emitAnswer, emitPrompt, emitTitle, endTurn } from './transcript/turns.ts'
