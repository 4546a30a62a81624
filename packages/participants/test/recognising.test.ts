import { readFileSync } from 'node:fs'
import type { JsonObject } from '@agent-sync/contract'
import { listRecordings } from '@agent-sync/testkit'
import { expect, it } from 'vitest'
import { ADAPTERS } from '../src/index.ts'

it.for(ADAPTERS.filter(({ database }) => !database))("takes no record of $label for another program's", (adapter) => {
  const records = listRecordings(adapter.participant).flatMap(({ path }) =>
    readFileSync(path, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line) as JsonObject),
  )
  const claimants = ADAPTERS.filter((each) => records.some((record) => each.recognises(record)))
  expect(claimants.map(({ participant }) => participant)).toEqual([adapter.participant])
})
