// A DSH plugin that loads ours, times what the host waits for, and appends each timing to a file.
import { appendFileSync } from 'node:fs'

type Listener = (subject: { name?: string }, next: () => Promise<unknown>) => Promise<unknown>

interface Context {
  on(event: string, listener: Listener): unknown
}

const PLUGIN = '@agent-sync/dsh-plugin'
const STEP_EVENTS = ['agent/pre-step', 'tools/pre-execute']
const TICK_MS = 5

export const name = 'probe'
export const inject = ['tools']

export async function apply(ctx: Context, { file, withPlugin }: { file: string; withPlugin: boolean }): Promise<void> {
  const report = (what: string, ms: number) => appendFileSync(file, `${JSON.stringify({ what, ms, at: Date.now() })}\n`)

  /** The plugin's listeners let DSH's own go first, so the clock starts when those have finished. */
  function timed(event: string, listener: Listener): Listener {
    return async (subject, next) => {
      let start = performance.now()
      const result = await listener(subject, () => next().finally(() => (start = performance.now())))
      report(event, performance.now() - start)
      return result
    }
  }

  if (withPlugin) {
    const plugin = (await import(PLUGIN)) as { apply(ctx: Context): void }
    const on: Context['on'] = (event, listener) =>
      ctx.on(event, STEP_EVENTS.includes(event) ? timed(event, listener) : listener)
    plugin.apply(new Proxy(ctx, { get: (_, key) => (key === 'on' ? on : Reflect.get(ctx, key)) }))
  }

  ctx.on('tools/execute', async (execution, next) => {
    const start = performance.now()
    const result = await next()
    report(execution.name ?? '', performance.now() - start)
    return result
  })

  let lastTick = performance.now()
  setInterval(() => {
    const lateMs = performance.now() - lastTick - TICK_MS
    if (lateMs > 1) report('blocked', lateMs)
    lastTick = performance.now()
  }, TICK_MS).unref()
}
