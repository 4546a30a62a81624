import type { Args, EndpointName, Result } from '@agent-sync/core/page'
import { useRef, useState } from 'react'
import { useUi } from './context.ts'

export type Act = <Name extends EndpointName>(
  endpoint: Name,
  args: Args<Name>,
  onDone?: (result: Result<Name>) => void,
) => void

/** One action at a time: another is dropped while it is under way. A failure becomes the page's notice. */
export function useAction(): { act: Act; isBusy: boolean } {
  const { ask, notify } = useUi()
  const [isBusy, setBusy] = useState(false)
  const isUnderWay = useRef(false)

  const act: Act = (endpoint, args, onDone) => {
    if (isUnderWay.current) return
    setBusy((isUnderWay.current = true))
    void ask(endpoint, args).then((reply) => {
      setBusy((isUnderWay.current = false))
      notify('fault' in reply ? reply : undefined)
      if ('value' in reply) onDone?.(reply.value)
    })
  }
  return { act, isBusy }
}
