// What a digest reads is bounded, and must still hold what matters.
import { claim, note, takeDigest } from '@agent-sync/core'
import { openSession } from '@agent-sync/core/session'
import { expect, it, vi } from 'vitest'
import { createWorld, HOUR, MINUTE } from '../world.ts'

const DAY = 24 * HOUR

async function sleeper() {
  const world = await createWorld()
  const me = world.workbuddy().does((s) => s.prompt('Add a discount').read('cart.ts'))
  await world.catchUp()
  takeDigest(world.sync, me.caller)
  return { world, me }
}

it('tells a chat that slept for days of its files, of notes and of claims, under thousands of events', async () => {
  const { world, me } = await sleeper()
  world.advance(DAY)
  world.codex().does((s) => {
    s.prompt('Fix the cart').edit('cart.ts')
    for (const how of [{ fails: true }, { fails: true }, { denied: true }, { denied: true }]) s.edit('cart.ts', how)
  })
  await world.catchUp()
  note(world.sync, world.user, { text: 'Leave the lockfile alone' })
  for (let day = 0; day < 20; day++) {
    world.advance(DAY / 2)
    world.codex().does((s) => {
      s.prompt(`Task ${day}`)
      for (let step = 0; step < 60; step++) s.edit(`src/part${step}.ts`)
    })
  }
  claim(world.sync, world.user, { paths: ['migrations'] })
  await world.catchUp()

  const text = takeDigest(world.sync, me.caller, { atPrompt: true })
  expect(text).toMatch(/cart\.ts.*changed since you last saw it|changed since you last saw it.*cart\.ts/s)
  expect(text).toContain('Leave the lockfile alone')
  expect(text).toContain('migrations')
  expect(text).toContain('There is more than is counted here: agent_chat')
  world.advance(2 * MINUTE)
  expect(takeDigest(world.sync, me.caller, { atPrompt: true })).toBeUndefined()
})

it("tells the person's note, however many notes and edits have come since", async () => {
  const { world, me } = await sleeper()
  note(world.sync, world.user, { text: 'Leave the lockfile alone' })
  for (let count = 0; count < 25; count++) {
    world.advance(MINUTE)
    note(world.sync, world.dsh(), { text: `Step ${count} is done` })
  }
  world.advance(DAY)
  world.codex().does((s) => {
    for (let step = 0; step < 400; step++) s.edit(`src/part${step}.ts`)
  })
  await world.catchUp()
  expect(takeDigest(world.sync, me.caller, { atPrompt: true })).toContain('Leave the lockfile alone')
})

it('reads the news before it takes the lock, and leaves it to a hook that got there first', async () => {
  const { world, me } = await sleeper()
  world.codex().does((s) => s.prompt('Fix the cart').edit('cart.ts'))
  const [session, rival] = [await openSession(world.sync, me.caller), await world.open()]
  const { events } = world.sync.bus
  const changes = events.changes.bind(events)
  let toldByRival: string | undefined
  vi.spyOn(events, 'changes').mockImplementation((...query) => {
    toldByRival = takeDigest(rival, me.caller, { deadline: Date.now() })
    return changes(...query)
  })

  expect(session.news()).toBeUndefined()
  expect(toldByRival).toContain('cart.ts')
})
