// The conflict rules with no files, no store and no clock: envelopes and a time go in, conflicts come out.
import { type Draft, seal } from '@agent-sync/contract'
import { findConflicts } from '@agent-sync/ledger'

const MINUTE = 60_000
const by = (participant: string, draft: Draft) =>
  seal(draft, { participant, sessionId: 's1', sourceId: 'example', cwd: '/shop' })

const peers = [
  by('codex', { kind: 'edit', key: 'a', ts: 1 * MINUTE, status: 'done', paths: ['/shop/src/cart.js'] }),
  by('codex', { kind: 'command', key: 'b', ts: 2 * MINUTE, status: 'running', command: 'python train.py --epochs 50' }),
]

for (const command of [
  'cd src && sed -i s/10/20/ cart.js',
  'nohup python train.py --epochs 50 > log &',
  'cat src/cart.js',
]) {
  const nowMs = 5 * MINUTE
  const intent = by('workbuddy', { kind: 'command', key: 'next', ts: nowMs, status: 'running', command })
  const [conflict] = findConflicts({
    intent,
    peers,
    own: [],
    nowMs,
    fileWindowMs: 30 * MINUTE,
    commandWindowMs: 30 * MINUTE,
  })
  console.log(
    `${command}\n  ${conflict ? `${conflict.rule} by ${conflict.evidence.participant}: ${conflict.subject}` : 'passes'}`,
  )
}
