export type { Detail, MovedOutputs, ParserState, SessionDatabase, SessionQueries, Sidecar, Sink } from '../adapter.ts'
export type { CallStatus, FilePatch } from '../envelope.ts'
export { asInput, asInteger, isObject, isUuid, textOf, uuidTime } from '../json.ts'
export { isOwnCommand } from '../own-text.ts'
export { withoutMiddle } from '../parser/abridge.ts'
export { noteTask, readTaskNotifications, readTaskReport } from '../parser/background.ts'
export { callKey } from '../parser/call-ids.ts'
export { type CallOutcome, endCall, PERSISTED_OUTPUTS, showDetail, showOutput, startCall } from '../parser/calls.ts'
export { withSubagentFolders } from '../parser/live-folders.ts'
export { type CallState, closeCall, type Entry, findByHandle, findCall, type OpenCall } from '../parser/open-calls.ts'
export {
  emitInterjection,
  emitPrompt,
  emitReplies,
  emitSummary,
  readPrompt,
  readSlashCommand,
  type Said,
  typedCommand,
} from '../parser/prompts.ts'
export { diffHunks, filePatch, formatHunks, hunksIn } from '../parser/hunks.ts'
export { describePatch } from '../patch.ts'
export { asBranch, maySwitch, notePlace, readSwitch } from '../parser/places.ts'
export { tagContents, withoutReminders, withoutTag } from '../parser/tags.ts'
export {
  type CallDraft,
  describeAs,
  describeToolCall,
  inputText,
  linesRead,
  planItems,
  type ToolCall,
} from '../parser/tools.ts'
export {
  asCount,
  countTokens,
  emitAnswer,
  emitTitle,
  emitUsage,
  endTurn,
  startTurn,
  undoTurns,
} from '../parser/turns.ts'
export { expandHome, fromFileUrl, isWindowsPath, usualHome } from '../paths.ts'
export { MAX_TEXT_CHARS } from '../seal.ts'
export { hashText } from '../text.ts'
