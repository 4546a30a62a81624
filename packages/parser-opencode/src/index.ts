export { opencode } from './adapter.ts'
export { describeCall } from './tools.ts'
