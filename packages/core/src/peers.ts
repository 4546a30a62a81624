// Reading a peer's conversation, waiting for it, and closing what it has left open.
export { dismiss } from './api/dismiss.ts'
export { resolveNote } from './api/notes.ts'
export { wait } from './api/wait/wait.ts'
export { conversation } from './query/conversation.ts'
