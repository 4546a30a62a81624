import { catchUpQuickly, claim, note, takeDigest } from '@agent-sync/core'
import { MAX_DIGEST_CHARS } from '@agent-sync/core/internal'
import { describe, expect, it } from 'vitest'
import { type Agent, createWorld, MINUTE, SECOND, type World } from '../world.ts'

const STEPS = 720
const STEP_MS = 5 * SECOND
const MAX_HOUR_CHARS = 24_000
const TIMEOUT = { timeout: 60_000 }

/** What the peer does in one step. An urgent action returns the mark by which a digest shows it. */
type Action = (world: World, peer: Agent, mark: string) => string | void

const looks: Action = (_, peer, mark) => void peer.does((s) => s.run(`rg -n ${mark} src`))
const edits: Action = (_, peer, mark) => void peer.does((s) => s.edit(`src/feature/${mark}.ts`))
const lints: Action = (_, peer, mark) => void peer.does((s) => s.run(`npx eslint src/feature/${mark}.ts`))
const editsHotFile: Action = (_, peer) => void peer.does((s) => s.edit('hot.ts'))
const editsUsedFile: Action = (_, peer, mark) => peer.does((s) => s.edit(`${mark}.ts`)) && mark
const concludes: Action = (_, peer, mark) => peer.does((s) => s.conclude(`Fixed ${mark}.`).prompt('Go on')) && mark
const notes: Action = (world, peer, mark) => note(world.sync, peer.caller, { text: `Mind ${mark}` }) && mark
const claims: Action = (world, peer, mark) => claim(world.sync, peer.caller, { paths: [`lib/${mark}`] }) && mark
const lectures: Action = (world, peer, mark) => note(world.sync, peer.caller, { text: `${mark} `.repeat(80) }) && mark
const endsLongRun: Action = (world, peer, mark) =>
  peer.does((s) => s.at(world.now() - 15 * SECOND).run(`make ${mark}`, { durationMs: 15 * SECOND })) && mark

const markOf = (step: number) => `item${String(step).padStart(3, '0')}`
const times = (count: number, ...actions: Action[]) => Array.from({ length: count }, () => actions).flat()

/** The reader takes a step after each of the peer's actions, which repeat. Then the peer rests. */
async function simulate(actions: readonly Action[], { promptEvery = 120 } = {}) {
  const world = await createWorld()
  const peer = world.codex().does((s) => s.prompt('Rework the checkout so that totals are rounded once'))
  const me = world.workbuddy().does((s) => s.prompt('Add a discount').read('hot.ts'))
  for (let step = 0; step < STEPS; step++)
    if (actions[step % actions.length] === editsUsedFile) me.does((s) => s.read(`${markOf(step)}.ts`))

  const startMs = world.now()
  const urgent = new Map<string, number>()
  const digests: string[] = []
  for (let step = 0; step < STEPS + (5 * MINUTE) / STEP_MS; step++) {
    world.advance(startMs + (step + 1) * STEP_MS - world.now())
    const mark = step < STEPS && actions[step % actions.length]?.(world, peer, markOf(step))
    if (mark) urgent.set(mark, step)
    await catchUpQuickly(world.sync)
    digests.push(takeDigest(world.sync, me.caller, { atPrompt: step % promptEvery === 0 }) ?? '')
  }

  expect(digests.slice(0, STEPS).join('').length).toBeLessThanOrEqual(MAX_HOUR_CHARS)
  expect(Math.max(...digests.map((digest) => digest.length))).toBeLessThanOrEqual(MAX_DIGEST_CHARS)
  /** For each urgent item, how many steps after it each digest that shows it came. */
  const delays = [...urgent].map(([mark, step]) =>
    digests.flatMap((text, at) => (text.includes(mark) ? at - step : [])),
  )
  return { digests, delays }
}

describe('an hour beside a peer that acts every five seconds', TIMEOUT, () => {
  const working = times(6, looks, edits, looks, lints)
  const ordinary = [editsUsedFile, endsLongRun, notes, claims, concludes].flatMap((action) => [...working, action])

  it.each([
    ['every ten minutes', 120],
    ['every two minutes', 24],
  ])('tells each urgent item once, at the next step, when the person writes %s', async (_, promptEvery) => {
    const { delays } = await simulate(ordinary, { promptEvery })
    expect(delays).toEqual(Array.from({ length: 28 }, () => [0]))
  })

  it('tells each urgent item once when most actions are urgent, gathering some', async () => {
    const { delays } = await simulate([
      editsUsedFile,
      looks,
      editsUsedFile,
      endsLongRun,
      edits,
      editsUsedFile,
      notes,
      editsHotFile,
      editsUsedFile,
      concludes,
    ])
    expect(delays.length).toBeGreaterThan(STEPS / 2)
    expect(delays.filter((shown) => shown.length !== 1)).toEqual([])
    expect(Math.max(...delays.flat()) * STEP_MS).toBeLessThanOrEqual(4 * MINUTE)
  })

  it('tells of one file that is saved all the time once a minute', async () => {
    const { digests } = await simulate([editsHotFile])
    expect(digests.filter((text) => text.includes('hot.ts'))).toHaveLength(61)
  })

  it('counts what cannot fit when every action is a long note, and names the call for it', async () => {
    const { digests, delays } = await simulate([lectures])
    const counted = digests.reduce((sum, text) => sum + Number(/^(\d+) more: agent_chat/m.exec(text)?.[1] ?? 0), 0)
    expect(delays.filter((shown) => shown.length > 1)).toEqual([])
    expect(delays.flat().length + counted).toBeGreaterThanOrEqual(STEPS)
  })

  it.each([
    ['only looks', [looks]],
    ['is idle', []],
  ])('adds nothing after the first digest when the peer %s', async (_, actions) => {
    const { digests } = await simulate(actions)
    expect(digests.slice(1).join('')).toBe('')
  })
})

it("holds back a flood of news, but not the person's note", async () => {
  const world = await createWorld()
  const [peer, me] = [world.codex().does((s) => s.prompt('Go')), world.dsh()]
  const isTold = Array.from({ length: 20 }, (_, step) => {
    lectures(world, peer, markOf(step))
    return takeDigest(world.sync, me) !== undefined
  })
  expect([isTold[0], isTold.at(-1)]).toEqual([true, false])
  note(world.sync, world.user, { text: 'Stop, the database is being restored' })
  expect(takeDigest(world.sync, me)).toContain('the database is being restored')
})
