// Offers the models that have a key, when the coder's has none.
import { useEffect, useState } from 'react'
import type { Choices } from '../card-api.ts'
import type { Page } from './host.ts'
import { useAction } from './use-action.ts'
import type { Words } from './words.ts'

export function Picker({ page, sessionId, words }: { page: Page; sessionId: string; words: Words }) {
  const [choices, setChoices] = useState<Choices>()
  const [selected, select] = useState('')
  const [saved, setSaved] = useState<string>()
  const { act, busy, problem } = useAction(words)
  const load = () => page.ask('choices', {}).then(setChoices)
  useEffect(() => act(load), [page])

  const route = selected || (choices?.chosen ?? '')
  const choose = () => page.ask('choose', { sessionId, route }).then(() => setSaved(route))
  const isEmpty = !choices?.providers.length
  return (
    <div className="dc-picker">
      {choices && <p>{isEmpty ? words.noKeys : words.pickHint}</p>}
      <div className="dc-actions">
        {!isEmpty && (
          <select aria-label={words.pick} value={route} onChange={(event) => select(event.target.value)}>
            <option value="" disabled>
              {words.pick}
            </option>
            {choices.providers.map(({ id, models }) => (
              <optgroup key={id} label={id}>
                {models.map((model) => (
                  <option key={model}>{`${id}/${model}`}</option>
                ))}
              </optgroup>
            ))}
          </select>
        )}
        <button
          type="button"
          className="dc-button"
          disabled={busy || (!isEmpty && (!route || route === saved))}
          onClick={() => act(isEmpty ? load : choose)}
        >
          {isEmpty ? words.lookAgain : words.use}
        </button>
      </div>
      {(problem ?? saved) && (
        <p aria-live="polite" data-tone={problem ? 'warn' : 'good'}>
          {problem ?? words.picked(saved ?? '')}
        </p>
      )}
    </div>
  )
}
