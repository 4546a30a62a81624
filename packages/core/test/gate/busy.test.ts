import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { claim, gate } from '@agent-sync/core'
import { expect, it, onTestFinished } from 'vitest'
import { createWorld } from '../world.ts'

it('stops every call under a claim while another process holds the write lock', async () => {
  const world = await createWorld()
  claim(world.sync, world.user, { paths: ['src'] })
  const holder = new DatabaseSync(world.sync.bus.path)
  onTestFinished(() => holder.close())
  holder.exec('BEGIN IMMEDIATE')

  const paths = [join(world.project, 'src/cart.ts')]
  const verdicts = Array.from({ length: 30 }, (_, index) =>
    gate(world.sync, world.dsh(`chat-${index}`), { kind: 'edit', key: 'c', ts: world.now(), status: 'running', paths }),
  )
  expect(verdicts.map(({ action }) => action)).toEqual(Array(30).fill('stop'))
})
