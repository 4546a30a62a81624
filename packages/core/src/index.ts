export { DATABASE_FILE, type Mode, MODES } from '@agent-sync/bus'
export { type Background, type BackgroundOptions, startBackground } from './background.ts'
export { type Caller, USER } from './caller.ts'
export {
  acknowledgeDigest,
  type Digest,
  type DigestCursor,
  type DigestOptions,
  peekDigest,
  resetDigest,
  takeDigest,
} from './digest/digest.ts'
export { MAX_DIGEST_CHARS } from './digest/render.ts'
export { writePrivateFile } from './files.ts'
export { check, type CheckResult, renderCheck, type Targets } from './gate/check.ts'
export { claim, type ClaimResult, note, release, renderClaim, renderRelease } from './gate/claims.ts'
export type { Evidence } from './gate/evidence.ts'
export { gate, type GateOptions, type Verdict } from './gate/gate.ts'
export { refreshInbox } from './inbox/inbox.ts'
export { MAX_INBOX_CHARS } from './inbox/page.ts'
export { shortId } from './naming.ts'
export { assertParticipants, forget, type ModeRequest, type ModeResult, renderMode, syncMode } from './privacy.ts'
export { describe as describeEnvelope } from './queries/describe.ts'
export { createFeed, exportEnvelopes, type FeedRequest } from './queries/feed.ts'
export { type Handoff, handoff, handoffFile, type HandoffRequest } from './queries/handoff.ts'
export { sourceHealth, type SourceHealth } from './queries/health.ts'
export type { Hit } from './queries/hits.ts'
export { DEFAULT_HITS, search, type SearchRequest, type SearchResult } from './queries/search.ts'
export { bind, listSessions, type SessionList, type SessionSummary } from './queries/sessions.ts'
export { listProjects, status, type Status } from './queries/status.ts'
export { refreshSettings } from './settings/refresh.ts'
export {
  CONFIG_FILE,
  dataFolder,
  DEFAULT_SETTINGS,
  dshHome,
  type HostSettings,
  type Settings,
} from './settings/settings.ts'
export { catchUp, catchUpOnSession, catchUpQuickly, catchUpSoon, type Freshness } from './store/catch-up.ts'
export { heartbeat, lastHeartbeat, record, type RecordOptions } from './store/record.ts'
export { openSync, setConnected, type Sync, type SyncOptions } from './sync.ts'
export type { Check } from './doctor/check.ts'
export { diagnose, diagnoseFailure, type DiagnoseOptions } from './doctor/diagnose.ts'
export { recordFault, recordFiring } from './doctor/traces.ts'
export { removePath, repairStore } from '@agent-sync/bus'
export { type Actor, type Deed, releaseClaim } from './overview/disputes.ts'
export { type Item, type ItemDetail, itemDetail } from './overview/items.ts'
export { type Overview, overview, type OverviewRequest } from './overview/overview.ts'
export type { Lane } from './overview/timeline.ts'
