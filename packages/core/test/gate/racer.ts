// One agent's hook, in a process of its own. For each time that it is sent, it asks the gate and sends the verdict.
import { catchUpQuickly, gate, openSync } from '@agent-sync/core'
import { codex } from '@agent-sync/parser-codex'

const [home = '', cwd = '', participant = '', sessionId = ''] = process.argv.slice(2)
let nowMs = Date.now()
const sync = await openSync({ adapters: [codex], machine: { home, env: {} }, now: () => nowMs })

async function reach(ts: number): Promise<void> {
  nowMs = ts
  await catchUpQuickly(sync)
  const paths = [`${cwd}/cart.ts`]
  const verdict = gate(
    sync,
    { participant, sessionId, cwd },
    { kind: 'edit', key: `${ts}`, ts, status: 'running', paths },
  )
  process.send!(verdict.action)
}

process.on('message', (ts: number) => void reach(ts))
process.on('disconnect', () => sync.close())
process.send!('ready')
