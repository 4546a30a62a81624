import { MINUTE_MS } from '@agent-sync/contract/browser'
import type { Involvement, LiveClaim } from '@agent-sync/core/page'
import { useState } from 'react'
import { useUi } from '../context.ts'
import { duration, exactDuration } from '../format.ts'
import { Count, Panel, ShortList } from '../parts/cards.tsx'
import { Button, Choice } from '../parts/controls.tsx'
import { Evidence } from '../parts/events.tsx'
import { Who } from '../parts/who.tsx'
import { useAction } from '../use-action.ts'

const MINUTES = [10, 120, 480]
const USUAL_MINUTES = 30

export function Claims() {
  const { snapshot, words } = useUi()
  const [isAdding, setAdding] = useState(false)
  return (
    <Panel name="claims" title={words.claims} summary={<Count of={snapshot.claims} />}>
      <ShortList first={4}>
        {snapshot.claims.map((claim) => (
          <Claim key={claim.item.id} claim={claim} />
        ))}
      </ShortList>
      {isAdding ? (
        <ClaimForm onClose={() => setAdding(false)} />
      ) : (
        <footer>
          <Button onClick={() => setAdding(true)}>{words.newClaim}</Button>
        </footer>
      )}
    </Panel>
  )
}

function Claim({ claim: { actor, item, reason, request, expiresAt, isPaused } }: { claim: LiveClaim }) {
  const { snapshot, words, notify } = useUi()
  const { act, isBusy } = useAction()
  const leftMs = Math.ceil((expiresAt - snapshot.now) / MINUTE_MS) * MINUTE_MS
  const release = () =>
    act('release', { id: item.id }, () =>
      notify({ text: words.released(item.text), action: <Restore id={item.id} subject={item.text} /> }),
    )

  return (
    <li>
      <div className="as-head">
        <code>{item.text}</code>
        {!isPaused && (
          <Button
            aria-label={`${words.release} ${item.text}`}
            title={words.releaseHint}
            disabled={isBusy}
            onClick={release}
          >
            {words.release}
          </Button>
        )}
      </div>
      <div>
        <Who actor={actor} around={item.id} /> · {isPaused ? words.paused : words.left(exactDuration(leftMs, words))}
        {(reason ?? request) && <q title={reason ?? request}>{reason ?? request}</q>}
      </div>
    </li>
  )
}

function Restore({ id, subject }: { id: number; subject: string }) {
  const { words, notify } = useUi()
  const { act, isBusy } = useAction()
  return (
    <Button disabled={isBusy} onClick={() => act('restore', { id }, () => notify({ text: words.restored(subject) }))}>
      {words.restore}
    </Button>
  )
}

function ClaimForm({ onClose }: { onClose: () => void }) {
  const { words, notify } = useUi()
  const { act, isBusy } = useAction()
  const [{ target, text, isCommand, minutes }, setForm] = useState({
    target: '',
    text: '',
    isCommand: false,
    minutes: USUAL_MINUTES,
  })
  const [inTheWay, setInTheWay] = useState<Involvement[]>([])
  const set = (change: object) => (setInTheWay([]), setForm((form) => ({ ...form, ...change })))
  const lasting = (length: number) => duration(length * MINUTE_MS, words)
  const what = isCommand ? words.claimCommand : words.claimPath

  function claim(force: boolean): void {
    const targets = isCommand ? { command: target } : { paths: [target] }
    act('claim', { ...targets, text: text.trim() || undefined, minutes, force }, (result) => {
      if (!result.isClaimed) return setInTheWay(result.inTheWay)
      notify({ text: words.claimed(target.trim()) })
      onClose()
    })
  }

  return (
    <form className="as-form as-stack" onSubmit={(event) => (event.preventDefault(), claim(false))}>
      <input
        autoFocus
        aria-label={what}
        placeholder={what}
        value={target}
        onChange={(event) => set({ target: event.target.value })}
      />
      <input
        aria-label={words.why}
        placeholder={words.why}
        value={text}
        onChange={(event) => set({ text: event.target.value })}
      />
      <div className="as-row">
        <Choice
          label={words.claimKind}
          none={words.claimPath}
          value={isCommand ? 'command' : undefined}
          options={[['command', words.claimCommand]]}
          onChange={(kind) => set({ isCommand: kind !== undefined })}
        />
        <Choice
          label={words.claimLength}
          none={lasting(USUAL_MINUTES)}
          value={minutes === USUAL_MINUTES ? undefined : minutes}
          options={MINUTES.map((length) => [length, lasting(length)])}
          onChange={(length = USUAL_MINUTES) => set({ minutes: length })}
        />
      </div>
      {inTheWay.length > 0 && (
        <div className="as-confirm as-stack" role="alert">
          {inTheWay.map((other) => (
            <Evidence
              key={other.item.id}
              of={other}
              did={(when) => `${words.rules.claimed(when)} (${other.item.text})`}
            />
          ))}
          <div className="as-row">
            <Button disabled={isBusy} onClick={() => claim(true)}>
              {words.forceClaim(inTheWay.length)}
            </Button>
          </div>
        </div>
      )}
      <div className="as-row">
        <span className="as-end" />
        <Button onClick={onClose}>{words.cancel}</Button>
        <Button type="submit" tone="primary" disabled={isBusy || !target.trim()}>
          {words.claim}
        </Button>
      </div>
    </form>
  )
}
