export {
  type CommandQuery,
  type CommandState,
  type Liveness,
  openProcessTable,
  type ProcessId,
  type ProcessTable,
} from './table.ts'
