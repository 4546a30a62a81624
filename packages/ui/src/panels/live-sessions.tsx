import { useUi } from '../context.ts'
import { Toolbar } from '../parts/controls.tsx'
import { toneOf, usePrograms } from '../parts/who.tsx'
import { useSteadyOrder } from '../use-steady-order.ts'

/** The strip that stays in view, whatever the screen and the filter. */
export function LiveSessions() {
  const { snapshot, words, go } = useUi()
  const { label, colour } = usePrograms()
  const live = useSteadyOrder(snapshot.live)
  const counts = (['working', 'failed', 'denied'] as const)
    .map((tone) => ({ tone, count: live.filter((session) => toneOf(session) === tone).length }))
    .filter(({ count }) => count > 0)

  return (
    <section className="as-live" aria-label={words.live}>
      {live.length === 0 && <span className="as-muted">{words.nobodyWorks}</span>}
      {counts.map(({ tone, count }) => (
        <span key={tone} className="as-status" data-tone={tone}>
          {words.counted[tone](count)}
        </span>
      ))}
      <Toolbar label={words.live}>
        {live.map((session, index) => (
          <button
            key={session.sessionId}
            className="as-status"
            data-tone={toneOf(session)}
            style={colour(session.participant)}
            title={session.title}
            tabIndex={index === 0 ? 0 : -1}
            onClick={() => go({ name: 'session', session: session.sessionId })}
          >
            <strong className="as-who">{label(session.participant)}</strong>{' '}
            <span>{session.title || session.shortId}</span>
          </button>
        ))}
      </Toolbar>
    </section>
  )
}
