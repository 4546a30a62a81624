export { qwenCode } from './adapter.ts'
export { describeCall } from './tools.ts'
