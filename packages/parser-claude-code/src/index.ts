export { claudeCode } from './adapter.ts'
export { describeCall } from './calls.ts'
