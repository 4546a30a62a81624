import type { SourceAdapter } from '@agent-sync/contract'
import { describeParser, listRecordings } from '@agent-sync/testkit'
import { expect, it } from 'vitest'

it('refuses to pass a parser on no files', () => {
  expect(() => describeParser({ label: 'Toy' } as SourceAdapter, { files: [] })).toThrow(
    'at least one Toy session file',
  )
})

it('lists recordings at any depth, with their truth where there is one', () => {
  const recordings = listRecordings('workbuddy')
  expect(recordings.find(({ name }) => name === 'workbuddy/2.192.0-tools')?.truth?.cwd).toBe('/home/dev/blog')
  expect(recordings.some(({ name }) => name.includes('/subagents/'))).toBe(true)
  expect(listRecordings().length).toBeGreaterThan(recordings.length)
})
