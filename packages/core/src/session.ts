// For a host that reports its agent's steps.
export { type LiveDetail, recordDetails } from './ingest/details.ts'
export { listenForNotes } from './session/listener.ts'
export { type AgentSession, openSession, type SessionOptions } from './session/session.ts'
