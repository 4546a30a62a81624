export { kimiCode } from './adapter.ts'
export { describeCall } from './tools.ts'
