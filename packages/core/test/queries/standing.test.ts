import { status, takeDigest } from '@agent-sync/core'
import { describe, expect, it } from 'vitest'
import { createWorld, MINUTE, type World } from '../world.ts'

/** A session with a long past, a server that runs, and a sub-agent that spoke last. */
async function busyPeer(world: World) {
  const peer = world.codex().does((session) => {
    for (let n = 0; n < 9; n++) session.prompt(`Rule ${n}`).conclude('Understood.')
    session.prompt('Add paging to the orders').run('npm run dev', { background: true })
    for (let n = 0; n < 30; n++) session.run(`ls dir${n}`)
    session.conclude('Paging works; the filter is still open.')
  })
  world.codex({ parent: peer }).does((session) => session.prompt('Review it').conclude('No findings.'))
  await world.catchUp()
}

describe('where a peer stands', () => {
  it('is in status: its request, what runs, and its own last word', async () => {
    const world = await createWorld()
    await busyPeer(world)
    const text = 'Paging works; the filter is still open.'
    expect(status(world.sync, world.user, { limit: 9 }).sessions).toMatchObject([
      {
        request: 'Add paging to the orders',
        running: [{ command: 'npm run dev' }],
        lastWord: { text },
        latest: { text },
      },
    ])
    expect((await world.call(world.dsh(), 'agent_watch')).text).toMatch(
      /was asked "Add paging.*\n {2}runs `npm run dev`/,
    )
  })

  it('is in a first digest, in place of each conclusion on the way', async () => {
    const world = await createWorld()
    await busyPeer(world)
    world.workbuddy().does((session) => session.prompt('Fix the cart').read('cart.ts'))
    await world.catchUp()
    const digest = takeDigest(world.sync, world.dsh())!
    expect(digest).toMatch(/workbuddy \S+ \(working\):\n- was asked "Fix the cart"/)
    expect(digest).toMatch(/\(idle\):\n- was asked "Add paging.*\n- runs `npm run dev`.*\n- concluded: "Paging works/)
    expect(digest).not.toMatch(/Understood|No findings|ran `npm/)
  })
})

describe('a takeover that names none of four sessions', () => {
  async function takeOver(interrupted: number[], minutesLater = 1) {
    const world = await createWorld()
    const agents = [0, 1, 2, 3].map((n) =>
      world.codex().does((session) => {
        session.prompt(`Task ${n}`).edit(`part${n}.ts`)
        return interrupted.includes(n) ? session.abort() : session.conclude('Done')
      }),
    )
    world.advance(minutesLater * MINUTE)
    return { agents, ...(await world.call(world.dsh(), 'agent_handoff', { takeOver: true })) }
  }

  it('takes the one that was just interrupted, and says so', async () => {
    const { agents, data, text } = await takeOver([1])
    expect(data).toMatchObject({ sessionId: agents[1]!.sessionId })
    expect(text).toContain('because it was just interrupted')
  })

  it('does not guess between two, or at one that was interrupted long ago', async () => {
    expect((await takeOver([1, 2])).isError).toBe(true)
    expect((await takeOver([1], 20)).isError).toBe(true)
  })
})
