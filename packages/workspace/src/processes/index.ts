export {
  type CommandQuery,
  type CommandState,
  hasPid,
  type Liveness,
  openProcessTable,
  type ProcessId,
  type ProcessTable,
} from './table.ts'
