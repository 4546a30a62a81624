export type { Detail, ParserState, Sink } from '../adapter.ts'
export type { CallStatus, FilePatch } from '../envelope.ts'
export { asExitCode, isObject, textOf } from '../json.ts'
export { noteTask, readTaskNotifications, readTaskReport } from '../parser/background.ts'
export { type CallOutcome, endCall, showDetail, showOutput, startCall } from '../parser/calls.ts'
export {
  type CallState,
  closeCall,
  type Entry,
  findByHandle,
  findCall,
  type OpenCall,
  openCall,
} from '../parser/open-calls.ts'
export { tagContents, withoutReminders, withoutTag } from '../parser/tags.ts'
export { type CallDraft, describeToolCall, inputText, planItems, type ToolCall } from '../parser/tools.ts'
export { asCount, countTokens, emitAnswer, emitPrompt, emitTitle, endTurn } from '../parser/turns.ts'
export { MAX_TEXT_CHARS } from '../seal.ts'
export { hashText } from '../text.ts'
