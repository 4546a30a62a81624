import type { Lane } from '@agent-sync/core/page'
import { useRef } from 'react'

/** New sessions come in at the place that core gave them. The others keep their order, so none moves under the pointer. */
export function useSteadyOrder<Session extends Pick<Lane, 'sessionId'>>(sessions: Session[]): Session[] {
  const places = useRef(new Map<string, number>())
  const placeOf = ({ sessionId }: Session) => places.current.get(sessionId)
  const known = sessions.filter((one) => placeOf(one) !== undefined).sort((a, b) => placeOf(a)! - placeOf(b)!)
  const ordered = sessions.map((one) => (placeOf(one) === undefined ? one : known.shift()!))
  places.current = new Map(ordered.map(({ sessionId }, place) => [sessionId, place]))
  return ordered
}
