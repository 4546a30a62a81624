// All that needs zod, which takes longer to load than most commands take to run.
export {
  inputSchemaOf,
  MAX_RESULT_CHARS,
  type Operation,
  type OperationResult,
  runOperation,
} from './operations/operation.ts'
export { OPERATIONS } from './operations/operations.ts'
export { parseHostSettings } from './settings/schema.ts'
