export { workbuddy } from './adapter.ts'
export { describeCall } from './calls.ts'
