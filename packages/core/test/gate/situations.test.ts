import { describe, expect, it } from 'vitest'
import { createWorld, SECOND, type World } from '../world.ts'
import { ask } from './calls.ts'
import { CHANGES } from './situations/changes.ts'
import { CHECKOUT } from './situations/checkout.ts'
import { CLAIMS } from './situations/claims.ts'
import { INPUTS, REPEATS, RUNNING } from './situations/commands.ts'
import { DISCARDS } from './situations/discards.ts'
import { SESSIONS } from './situations/sessions.ts'
import { type NewAgent, REASONS, type Situation, type Stage } from './situations/situation.ts'
import { WRITES } from './situations/writes.ts'

const SITUATIONS = [
  ...WRITES,
  ...CHANGES,
  ...RUNNING,
  ...INPUTS,
  ...REPEATS,
  ...DISCARDS,
  ...CHECKOUT,
  ...CLAIMS,
  ...SESSIONS,
]

type Program = (world: World) => NewAgent

const codeMode: Program = (world) => world.codex
const direct: Program = (world) => (options) => world.codex({ ...options, dialect: 'direct' })
const workbuddy: Program = (world) => world.workbuddy

async function play(story: Situation, peerProgram: Program, myProgram: Program) {
  const world = await createWorld({ git: story.git })
  const [likePeer, likeMe] = [peerProgram(world), myProgram(world)]
  const folders = story.folders?.(world)
  const peer = likePeer({ cwd: folders?.peer }).does((s) => s.prompt('Fix the cart total'))
  const me = likeMe({ cwd: folders?.me }).does((s) => s.prompt('Add a discount'))
  const stage: Stage = { world, peer, me, likePeer, likeMe }
  await world.catchUp()

  await story.before?.(stage)
  if (story.peer) peer.does(story.peer)
  world.advance(story.laterMs ?? SECOND)
  if (story.me) me.does(story.me)
  await story.after?.(stage)
  const caller = story.caller?.(stage) ?? me.caller
  world.advance(SECOND)
  return { world, caller }
}

describe.each([
  ['Codex in code mode', codeMode, workbuddy],
  ['Codex with direct calls', direct, workbuddy],
  ['WorkBuddy', workbuddy, codeMode],
])('beside %s, the gate', (_, peerProgram, myProgram) => {
  for (const situation of SITUATIONS) {
    it(situation.title, async () => {
      const { world, caller } = await play(situation, peerProgram, myProgram)
      const { reason, call } = situation
      const first = await ask(world, caller, call)
      if (!reason) return expect(first).toEqual({ action: 'pass' })
      expect(first).toEqual({ action: 'stop', message: expect.stringMatching(REASONS[reason]) })

      await world.restart()
      expect((await ask(world, caller, call)).action).toBe(reason === 'claimed' ? 'stop' : 'pass')
    })
  }
})
