import { seal } from '@agent-sync/contract'
import { createChangeReader } from '@agent-sync/ledger'
import { expect, it } from 'vitest'

it.each([
  ['was killed after two minutes', 120_000, ['/p/a.ts']],
  ['could not start', 20, []],
])('knows what a command changed that %s', (_, endedAt, paths) => {
  const command = seal(
    { kind: 'command', key: '1', ts: 0, endedAt, status: 'failed', command: 'sed -i s/a/b/ a.ts && npm test' },
    { participant: 'codex', sessionId: 's', sourceId: 'file', cwd: '/p' },
  )
  expect(createChangeReader([])(command).map(({ path }) => path)).toEqual(paths)
})
