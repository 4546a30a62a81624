// A long-lived user of the library. Each message names a function, and is answered with its result and its time.
import {
  acknowledgeDigest,
  type Caller,
  catchUpQuickly,
  gate,
  openSync,
  peekDigest,
  search,
  USER,
} from '@agent-sync/core'
import { undo } from '@agent-sync/core/changes'
import { conversation } from '@agent-sync/core/peers'
import { OPERATIONS, runOperation } from '@agent-sync/core/tools'
import { ADAPTERS } from './adapters.ts'

const sync = await openSync({ adapters: ADAPTERS })
const caller: Caller = { participant: 'dsh', sessionId: `bench-${Date.now()}`, cwd: process.cwd() }
let calls = 0

async function run(name: string, args: Record<string, string>): Promise<unknown> {
  const operation = OPERATIONS.find((known) => known.name === name)
  if (operation) return (await runOperation(operation, { sync, caller }, args)).text
  if (name === 'search') return (await search(sync, caller, args)).hits
  if (name === 'show') return conversation(sync, caller, args).events
  if (name === 'undo') return undo(sync, { participant: USER, cwd: caller.cwd }, { ids: [args.id!] }).undone

  // As DSH's plugin does, beside a background follower.
  await catchUpQuickly(sync, { others: 10 })
  if (name === 'digest') return digest()
  const call = { key: `call-${calls++}`, ts: Date.now(), status: 'running' } as const
  const { path, command } = args
  return gate(sync, caller, path ? { ...call, kind: 'edit', paths: [path] } : { ...call, kind: 'command', command })
}

/** So many digests would soon use up the session's budget, and then cost nothing. */
function digest(): string | undefined {
  const { text, cursor } = peekDigest(sync, caller, { atPrompt: true })
  if (cursor) acknowledgeDigest(sync, caller, { ...cursor, paidAt: 0 })
  return text
}

process.on('message', async ({ name, args }: { name: string; args: Record<string, string> }) => {
  const start = performance.now()
  const result = await run(name, args)
  process.send!({ ms: performance.now() - start, text: JSON.stringify(result ?? null) })
})
