export type { Message, ModelRequest, Protocol } from './request.ts'
export { type Script, type ScriptedModel, type ScriptOptions, startModel } from './server.ts'
export {
  call,
  cutOff,
  fail,
  type HeldReply,
  hold,
  type Reply,
  say,
  type Step,
  together,
  type ToolCall,
} from './steps.ts'
