// All that needs zod, which takes longer to load than most commands take to run.
export {
  inputSchemaOf,
  MAX_RESULT_CHARS,
  type Operation,
  type OperationResult,
  runOperation,
} from './api/tools/operation.ts'
export { OPERATIONS } from './api/tools/operations.ts'
export { parseHostSettings } from './model/settings-rules.ts'
