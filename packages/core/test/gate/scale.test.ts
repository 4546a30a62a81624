import { appendFileSync } from 'node:fs'
import { record } from '@agent-sync/core'
import { openSession } from '@agent-sync/core/session'
import { expect, it } from 'vitest'
import { createWorld, HOUR, MINUTE, type World } from '../world.ts'
import { bash, type Call, write } from './calls.ts'
import { CART, commitAll } from './situations/situation.ts'

/** As a hook asks, with hardly any files checked in rotation. */
async function verdictOn(world: World, call: Call) {
  const session = await openSession(world.sync, world.dsh(), { otherFiles: 1, moment: 'before-call' })
  const timed = { ...call(world.project), ts: world.now() }
  return session.beforeCall({ call: timed })
}

it.each([true, false])(
  'stops at an edit that 10 MB of images have followed (file known before: %s)',
  async (isKnown) => {
    const world = await createWorld()
    const peer = world.codex().does((s) => s.prompt('Fix the cart').read('a.png'))
    if (isKnown) await verdictOn(world, write('other.ts'))
    peer.does((s) => s.edit(CART))
    const image = { type: 'input_image', image_url: `data:image/png;base64,${'A'.repeat(1_000_000)}` }
    const payload = { type: 'function_call_output', call_id: 'view', output: [image] }
    const line = JSON.stringify({ timestamp: new Date(world.now()), type: 'response_item', payload })
    appendFileSync(peer.path, `${line}\n`.repeat(10))
    peer.does((s) => s.say('I see.'))
    expect((await verdictOn(world, write(CART))).action).toBe('stop')
  },
)

it('stops at the edit of an old session that has resumed without hooks', async () => {
  const world = await createWorld()
  world.advance(-72 * HOUR)
  const sessions = Array.from({ length: 60 }, () => world.codex().does((s) => s.prompt('Look').conclude('Done.')))
  world.advance(72 * HOUR)
  await world.catchUp()
  for (const [index, session] of sessions.slice(20, 23).entries()) {
    session.does((s) => s.prompt('Go on').edit(`${index}.ts`))
    expect((await verdictOn(world, write(`${index}.ts`))).action).toBe('stop')
  }
})

it('stops a reset over 3,000 changed files, once', { timeout: 120_000 }, async () => {
  const world = await createWorld()
  const files = Array.from({ length: 3000 }, (_, n) => `src/${n % 30}/${n}.ts`)
  for (const file of files) world.writeFile(file, 'old')
  commitAll(world)
  world.advance(MINUTE)
  const edit = { kind: 'edit', ts: world.now(), status: 'done' } as const
  record(
    world.sync,
    world.dsh('other'),
    files.map((key) => ({ ...edit, key, paths: [world.writeFile(key, 'new')] })),
  )
  expect(await verdictOn(world, bash('git reset --hard'))).toMatchObject({
    action: 'stop',
    message: expect.stringMatching(/ \+29\d\d more/),
  })
  expect((await verdictOn(world, bash('git reset --hard'))).action).toBe('pass')
})
