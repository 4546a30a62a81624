export { readChunks } from './chunks.ts'
export { detectAdapter } from './detect.ts'
export type { Problem } from './files.ts'
export {
  type CatchUp,
  catchUpAll,
  catchUpLive,
  type CatchUpOptions,
  type Following,
  LIVE_MS,
  skim,
} from './follower.ts'
export { type CursorStore, memoryStore } from './store.ts'
export { createWatcher, type Watcher } from './watch.ts'
