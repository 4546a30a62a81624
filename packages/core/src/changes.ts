// Who changed what, and taking it back.
export { changes } from './api/changes.ts'
export { undo, writeEarlierVersion } from './api/undo.ts'
