// All that a hook or a plugin calls as its agent works.
import { HOOK_SOURCE, LIVE_SOURCE } from '@agent-sync/contract/internal'
import { readPrompt } from '@agent-sync/contract/parser'
import { noteHost, replaceLastChat } from '../coordinate/hosts.ts'
import { catchUpQuickly } from '../ingest/catch-up.ts'
import { workNear } from '../ingest/nearby.ts'
import { modeAskedFor } from '../ingest/phrases.ts'
import { newKey, record } from '../ingest/record.ts'
import { sessionOf } from '../ingest/register.ts'
import { applySettings } from '../ingest/settings.ts'
import { type Caller, identify, recentCalls } from '../model/caller.ts'
import { assertWritable, type Sync } from '../model/sync.ts'
import { resetDigest } from '../news/cursor.ts'
import { queuedWarnings, queueWarning, takeWarnings } from '../news/warnings.ts'
import type { Digest, DigestOptions } from '../text/digest.ts'
import type { Verdict } from '../text/verdict.ts'
import { draftDigest, peekNews, withNotes } from './digest.ts'
import { gate } from './gate.ts'
import { keepLateDigest, takeLateDigest } from './late-digests.ts'
import { type HostCall, type Looks, looksOf } from './looks.ts'
import { notesOf } from './notes.ts'
import { untoldFault } from './notices.ts'

const MAX_RECENT_CALLS = 32
/** Reading may take this share of the time that is left. The rest is for the answer. */
const READING_SHARE = 0.6
/** Beside this much, warnings wait a step, so that the host cuts no note. */
const LONG_NOTES_BYTES = 5000

export interface SessionOptions {
  /** When the host stops waiting, in Unix milliseconds. */
  deadline?: number
  /** The session's own file, which is read even if it has not been in use lately. */
  transcriptPath?: string | undefined
  /** The host reports its work itself, so no transcript will tell of these calls again. */
  isLive?: boolean
  /** Before a call, the reading is more thorough. At a turn's start, no call waits for the answer. */
  moment?: 'before-call' | 'turn-start' | undefined
  /** How many files that are not in use to check. */
  otherFiles?: number
  /** Asked once before an answer is settled on. When the host no longer waits, the answer is not used up. */
  isAwaited?: () => boolean
  /** The host calls `looks` itself, so that no verdict waits for one. */
  looksApart?: boolean
}

export interface AgentSession {
  /**
   * With `isRestart`, the model has lost its context, and its digests start afresh. With `isReplacement`, this chat
   * takes the place of the last one in its process.
   */
  start(options?: { isRestart?: boolean; isReplacement?: boolean | undefined }): void
  /** The person has written. A request for privacy takes effect before any transcript has it. */
  prompt(text?: string): void
  /** Without `takesContext`, a warning waits for the next `news`. If this throws, let the call pass. */
  beforeCall(call: HostCall, options?: { takesContext?: boolean }): Verdict
  afterCall(call: HostCall, options?: { hasFailed?: boolean }): void
  /** A turn is over. The windows that its calls left open close. */
  endTurn(): void
  /** `beforeCall` and `afterCall` take these, unless `looksApart` is set. */
  readonly looks: Looks
  /** The warnings that wait for the session's next news. They count as told. */
  warnings(): string | undefined
  /** What to tell the model now. It counts as told, but its notes come again unless `confirmNews` follows. */
  news(options?: DigestOptions): string | undefined
  /** The host has taken the text of `news`. */
  confirmNews(): void
  /** News for a host that confirms its arrival later, with `acknowledgeDigest`. */
  offerNews(options?: DigestOptions): Digest
  /** The model has given its last answer. Gives the sentence that holds it for one more step, if a note is unread. */
  finishing(): string | undefined
}

/** Catches up on the files that are in use, for one step of a session. */
export async function openSession(sync: Sync, caller: Caller, options: SessionOptions = {}): Promise<AgentSession> {
  const { deadline = Infinity, transcriptPath, isLive, otherFiles: others, looksApart } = options
  const { bus } = sync
  const sourceId = isLive ? LIVE_SOURCE : HOOK_SOURCE
  assertWritable(sync)
  applySettings(sync)
  if (sync.settings.watch && !sync.settingsFault) {
    const readUntil = Date.now() + (deadline - Date.now()) * READING_SHARE
    const near = options.moment === 'before-call' && workNear(sync, caller.cwd)
    await catchUpQuickly(sync, { ...near, deadline: readUntil, others, paths: transcriptPath ? [transcriptPath] : [] })
  }
  const isRecorded = isLive || sync.settings.watch
  if (isRecorded) noteHost(sync, caller, { isOwnProcess: isLive ?? false, mayWait: options.moment === 'turn-start' })
  const notes = notesOf(sync, caller)
  const looks = looksOf(sync, caller, deadline)
  let awaited: boolean | undefined
  const isAwaited = () => (awaited ??= options.isAwaited?.() ?? true)

  function warnings(): string | undefined {
    const session = bus.sessions.find(identify(sync, caller))
    if (queuedWarnings(sync, session).length === 0 || !isAwaited()) return undefined
    return bus.write(() => takeWarnings(sync, session), deadline).join('\n') || undefined
  }

  return {
    looks,
    warnings,
    endTurn: () => looks.afterTurn(),

    start({ isRestart, isReplacement } = {}) {
      if (isReplacement && isRecorded) replaceLastChat(sync, caller)
      if (isRestart && isRecorded) resetDigest(sync, caller)
      if (isRecorded) notes.start({ isRestart })
    },

    prompt(text = '') {
      if (isRecorded && !readPrompt(text).automatic) notes.prompt()
      if (modeAskedFor(text))
        record(sync, caller, [{ kind: 'prompt', key: newKey(sync, 'prompt'), ts: sync.now(), text }], {
          sourceId,
          deadline,
        })
    },

    beforeCall({ call, callId }, { takesContext = true } = {}) {
      if (!call && callId) rememberCall(sync, caller, callId)
      if (!isRecorded || (call?.kind !== 'edit' && call?.kind !== 'command')) return { action: 'pass' }
      const intent = { ts: sync.now(), ...call, key: callId ?? 'unnamed' }
      const verdict = gate(sync, caller, intent, { deadline, sourceId, isAwaited, record: callId !== undefined })
      if (verdict.action !== 'stop' && !looksApart) looks.before({ call, callId })
      if (verdict.action !== 'warn' || takesContext) return verdict
      queueWarning(sync, sessionOf(sync, caller), verdict.message, deadline)
      return { action: 'pass' }
    },

    afterCall({ call, callId: key }, { hasFailed } = {}) {
      if (!isRecorded || !call || call.kind === 'tool' || call.kind === 'plan') return
      const ts = sync.now()
      const status = hasFailed && call.kind !== 'command' ? 'failed' : 'done'
      // A transcript is written a moment later, and for some sessions never.
      if (key && !(call.kind === 'command' && call.background))
        record(sync, caller, [{ ...call, key, ts, endedAt: ts, status }], { sourceId, deadline })
      if (!looksApart) looks.after({ call, callId: key })
    },

    news(request) {
      if (!isRecorded) return undefined
      const finish = draftDigest(sync, caller, request)
      return bus.write(() => {
        const digest = notes.takeDigest(finish())
        const hasRoom = Buffer.byteLength(digest ?? '') < LONG_NOTES_BYTES
        return [untoldFault(sync, caller), hasRoom && warnings(), digest].filter(Boolean).join('\n') || undefined
      }, deadline)
    },

    confirmNews: () => notes.confirm(),
    finishing: () => notes.finishing(isAwaited),

    offerNews(request) {
      if (sync.settingsFault) return { text: untoldFault(sync, caller) }
      const news = takeLateDigest(sync, caller) ?? peekNews(sync, caller, request)
      const digest = withNotes(sync, caller, news, request)
      if (digest.text && !isAwaited() && news.text) keepLateDigest(sync, caller, news)
      const queued = warnings()
      return queued ? { ...digest, text: [queued, digest.text].filter(Boolean).join('\n') } : digest
    },
  }
}

function rememberCall({ bus }: Sync, { participant, sessionId, parentSessionId }: Caller, callId: string): void {
  const key = recentCalls(participant)
  bus.write(() => {
    const earlier = (bus.meta.get(key) ?? []).slice(1 - MAX_RECENT_CALLS)
    bus.meta.set(key, [...earlier, [callId, { sessionId, parentSessionId }]])
  })
}
