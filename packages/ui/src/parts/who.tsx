// How a program and a session are named, and how a session stands.
import type { Actor, Lane } from '@agent-sync/core/page'
import type { CSSProperties } from 'react'
import { useUi } from '../context.ts'
import { clock } from '../format.ts'

const PERSON = 'user'
const HUES = [262, 185, 305, 45, 145, 350, 95, 225]

export function usePrograms() {
  const { snapshot, words } = useUi()
  const indexOf = (name: string) => snapshot.programs.findIndex(({ participant }) => participant === name)
  const label = (name: string) => (name === PERSON ? words.you : (snapshot.programs[indexOf(name)]?.label ?? name))
  return {
    label,
    /** For a list of sessions to choose from. */
    option: (actor: Actor) =>
      [actor.sessionId, `${label(actor.participant)} · ${actor.title || actor.shortId}`] as const,
    /** Sets `--as-own`. */
    colour: (name: string): CSSProperties => {
      const hue = HUES[indexOf(name) % HUES.length]
      return { '--as-own': hue === undefined ? 'var(--as-faint)' : `oklch(0.62 0.15 ${hue})` } as CSSProperties
    },
  }
}

export function Badge({ participant }: { participant: string }) {
  const { label, colour } = usePrograms()
  return (
    <span className="as-badge" style={colour(participant)}>
      {label(participant)}
    </span>
  )
}

/** Leads to the session's conversation, at the event `around`. Unless it `isBare`, a title tells it from its like. */
export function Who({ actor, around, isBare }: { actor: Actor; around?: number | undefined; isBare?: boolean }) {
  const { snapshot, words, go } = useUi()
  const { label, colour } = usePrograms()
  const { participant, sessionId: session, title, shortId } = actor
  const isChat = session === snapshot.chat?.sessionId
  const name = isChat ? words.thisChat : label(participant)
  const hasLike = snapshot.lanes.some((lane) => lane.participant === participant && lane.sessionId !== session)
  const looks = { className: 'as-who', style: colour(participant) }
  if (participant === PERSON || actor.isPrivate) return <strong {...looks}>{name}</strong>
  return (
    <button
      {...looks}
      data-title={hasLike && !isChat && !isBare ? title || shortId : undefined}
      title={`${title} (${shortId})`}
      onClick={() => go({ name: 'session', session, around })}
    >
      {name}
    </button>
  )
}

type Standing = Pick<Lane, 'activity' | 'idleReason' | 'lastSignAt' | 'isPrivate'>

export function toneOf({ activity, idleReason }: Standing): string {
  return idleReason ? 'denied' : activity
}

export function Activity({ session }: { session: Standing }) {
  const { snapshot, words } = useUi()
  const { activity, idleReason, lastSignAt, isPrivate } = session
  const state = isPrivate ? 'private' : idleReason === 'interrupted' ? idleReason : activity
  return (
    <span className="as-status" data-tone={toneOf(session)}>
      {lastSignAt === undefined ? words.activities[state] : words.silentSince(clock(lastSignAt, snapshot.now, words))}
    </span>
  )
}
