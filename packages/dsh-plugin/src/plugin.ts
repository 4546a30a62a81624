// DSH exits on a throw from here, on a missing service and on a row that fails a `Config` schema.
// So each stage is guarded, only `tools` is required, and the settings are checked in the worker.
import { homedir } from 'node:os'
import { followCalls } from './calls.ts'
import { registerCommand } from './command.ts'
import { followConversation } from './conversation.ts'
import { Diagnosis } from './diagnosis.ts'
import { deliverDigests } from './digest.ts'
import type { Context } from './host/dsh.ts'
import { Store } from './store.ts'
import { serveTab } from './tab.ts'
import { registerTools } from './tools.ts'

export const name = 'agent-sync'
export const inject = ['tools']

const STAGES = {
  tools: registerTools,
  command: registerCommand,
  conversation: followConversation,
  calls: followCalls,
  digest: deliverDigests,
  tab: serveTab,
}

export function apply(ctx: Context, config: unknown): void {
  const machine = { home: homedir(), env: { ...process.env } }
  const diagnosis = new Diagnosis(machine, config)
  const store = new Store(machine, config, diagnosis)
  ctx.effect(() => () => store.close())

  for (const [stage, setUp] of Object.entries(STAGES)) {
    diagnosis.guard(stage, () => {
      setUp({ ctx, store, diagnosis })
      diagnosis.reach(stage)
    })()
  }
  store.start()
}
