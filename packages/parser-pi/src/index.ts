export { pi } from './adapter.ts'
export { describeCall } from './tools.ts'
