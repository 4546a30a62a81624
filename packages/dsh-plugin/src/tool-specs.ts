// The build replaces this module by its value.
import { inputSchemaOf, OPERATIONS } from '@agent-sync/core/tools'

export const TOOL_SPECS = OPERATIONS.map((operation) => ({
  name: operation.name,
  description: operation.description,
  parameters: inputSchemaOf(operation),
}))
