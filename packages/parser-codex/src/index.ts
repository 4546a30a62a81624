export { codex } from './adapter.ts'
export { describeCall, type ToolUse } from './tool-use.ts'
