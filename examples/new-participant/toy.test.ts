import { cpSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { catchUp, handoff, openSync, USER } from '@agent-sync/core'
import { describeParser } from '@agent-sync/testkit'
import { expect, it, onTestFinished } from 'vitest'
import { toy } from './toy.ts'

const SAMPLE = join(import.meta.dirname, 'sample.jsonl')

describeParser(toy, { files: [SAMPLE] })

it('is all that the core needs to hand its work over', async () => {
  const home = mkdtempSync(join(tmpdir(), 'toy-'))
  cpSync(SAMPLE, join(home, '.toy', 's1.jsonl'))
  const sync = await openSync({ adapters: [toy], machine: { home, env: {} }, host: { participants: ['toy'] } })
  onTestFinished(() => {
    sync.close()
    rmSync(home, { recursive: true })
  })

  await catchUp(sync)

  expect(handoff(sync, { participant: USER, cwd: home }, { session: 's1' })).toMatchObject({
    userMessages: ['把折扣改成九折，然后跑测试。'],
    filesChanged: ['/home/dev/shop/src/cart.js'],
    unfinished: [{ kind: 'failed-command', command: 'node test.js' }],
  })
})
