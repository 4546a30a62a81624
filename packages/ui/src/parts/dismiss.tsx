import { useUi } from '../context.ts'
import { useAction } from '../use-action.ts'
import { Confirm } from './controls.tsx'

/** The person says that a silent session is over. */
export function Dismiss({ session }: { session: string }) {
  const { words, notify } = useUi()
  const { act, isBusy } = useAction()
  return (
    <Confirm
      label={words.dismiss}
      warning={words.dismissWarning}
      isBusy={isBusy}
      onConfirm={() => act('dismiss', { session }, () => notify({ text: words.dismissed }))}
    />
  )
}
