// A DSH plugin that times what the host waits for, and appends each timing to the file that PROBE_FILE names.
import { appendFileSync } from 'node:fs'

type Listener = (subject: { name?: string }, next: () => Promise<unknown>) => Promise<unknown>

interface Context {
  on(event: string, listener: Listener, options: { prepend: true }): void
}

const TICK_MS = 5

export const name = 'probe'

export function apply(ctx: Context): void {
  const report = (what: string, ms: number) =>
    appendFileSync(process.env.PROBE_FILE!, `${JSON.stringify({ what, ms, at: Date.now() })}\n`)

  for (const event of ['agent/pre-step', 'tools/pre-execute', 'tools/execute']) {
    const timed: Listener = async (subject, next) => {
      const start = performance.now()
      const result = await next()
      report([event, subject.name].join(' ').trim(), performance.now() - start)
      return result
    }
    ctx.on(event, timed, { prepend: true })
  }

  let lastTick = performance.now()
  setInterval(() => {
    const lateMs = performance.now() - lastTick - TICK_MS
    if (lateMs > 1) report('blocked', lateMs)
    lastTick = performance.now()
  }, TICK_MS).unref()
}
