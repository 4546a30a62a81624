import type { Involvement } from '@agent-sync/core/internal'
import type { ReactNode } from 'react'
import { ago, duration } from './format.ts'
import { useTab } from './hooks.ts'
import { Card, Who } from './parts.tsx'

/** Stopped calls, contested files and claims, each with its evidence. */
export function Disputes() {
  const { snapshot, words, ask, act } = useTab()
  const { stops, contested, claims, now } = snapshot

  return (
    <>
      <List title={words.stops}>
        {stops.map(({ actor, ts, ran, subject, rule, evidence }) => (
          <li key={`${actor.sessionId} ${ts} ${subject}`}>
            <p className="as-subject">
              <code>{subject}</code>
              <time>{ago(ts, now, words)}</time>
            </p>
            <p>
              <Who actor={actor} /> {ran ? words.warned : words.stopped}
            </p>
            <Evidence involvement={evidence} did={words.rules[rule]} />
          </li>
        ))}
      </List>
      <List title={words.contested}>
        {contested.map(({ path, changes }) => (
          <li key={path}>
            <p className="as-subject">
              <code>{path}</code>
            </p>
            {changes.map((change) => (
              <Evidence key={change.item.id} involvement={change} did={words.rules.edited} />
            ))}
          </li>
        ))}
      </List>
      <List title={words.claims}>
        {claims.map(({ actor, item, reason, request, expiresAt }) => (
          <li key={item.id}>
            <p className="as-subject as-actions">
              <code>{item.text}</code>
              <button aria-label={`${words.release} ${item.text}`} onClick={() => act(ask('release', { id: item.id }))}>
                {words.release}
              </button>
            </p>
            <p>
              <Who actor={actor} /> {words.holdsFor(duration(expiresAt - now, words))}
            </p>
            {(reason ?? request) && <q>{reason ?? request}</q>}
          </li>
        ))}
      </List>
    </>
  )
}

function List({ title, children }: { title: string; children: ReactNode[] }) {
  const { words } = useTab()
  const none = children.length === 0 && <span className="as-muted as-end">{words.none}</span>
  return (
    <Card title={title} count={children.length} tools={none}>
      {!none && <ul className="as-disputes as-scroll">{children}</ul>}
    </Card>
  )
}

function Evidence({
  involvement: { actor, item, request },
  did,
}: {
  involvement: Involvement
  did: (when: string) => string
}) {
  const { snapshot, words } = useTab()
  return (
    <>
      <p title={item.text}>
        <Who actor={actor} /> {did(ago(item.ts, snapshot.now, words))}
      </p>
      {request && <q title={request}>{request}</q>}
    </>
  )
}
