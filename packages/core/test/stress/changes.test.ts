// Looks and undo under kills. A file's recorded changes must lead from its first text to the one on the disk.
import { readdirSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import type { Caller } from '@agent-sync/core'
import { undo } from '@agent-sync/core/changes'
import { applyPatch } from 'diff'
import { describe, expect, it } from 'vitest'
import { CART, createRig } from '../changes/rig.ts'
import { startActor } from './actor.ts'
import { atEachWrite, createMortal, randomDeath } from './mortal.ts'
import { createRandom } from './random.ts'
import { report, scaled } from './scale.ts'
import { CAN_MOUNT, KB, withSmallDisk } from './small-disk.ts'

type Rig = Awaited<ReturnType<typeof createRig>>

const AGENTS = scaled(2, 4)
const CALLS = scaled(6, 100)
const CHANGED = CART.replace('rate = 1', 'rate = 2')
/** Files are dated by a coarse clock, and a model takes longer than this between two calls. */
const pause = () => setTimeout(30)

const script = (callId: string) => ({
  callId,
  call: { kind: 'command', status: 'running', command: `python3 ${callId}.py` } as const,
})

/** Leaves out the edits that only a record of the call tells of. */
const seen = (rig: Rig, path: string) => rig.rows(path).filter(({ undoable }) => undoable)

/** The texts that a file has had, by its recorded changes. A lost or doubled change does not apply. */
function replay(rig: Rig, path: string, first = ''): string[] {
  const texts = [first]
  for (const { patch = '' } of seen(rig, path).toReversed()) {
    const text = applyPatch(texts.at(-1)!, patch)
    expect(text, `${path}: ${patch} after ${JSON.stringify(texts)}`).toBeTypeOf('string')
    texts.push(text as string)
  }
  return texts
}

describe('killed at each write', () => {
  it('the look after a call leaves its change to be found once', () =>
    atEachWrite(async (death) => {
      const rig = await createRig()
      const mortal = createMortal(rig.world.home)
      const { caller } = rig.agent('codex')
      await mortal.survives((actor) => actor.beforeCall(caller, script('step')))
      rig.write('cart.js', CHANGED)
      const survived = await mortal.survives((actor) => actor.afterCall(caller, script('step')), death)
      await mortal.stop()

      expect(replay(rig, 'cart.js', CART), JSON.stringify(death)).toEqual([CART, CHANGED])
      const rows = rig.rows()
      expect(rows).toMatchObject([{ participant: 'codex', undoable: true }])
      undo(rig.sync, rig.user, { ids: [rows[0]!.id] })
      expect(rig.read('cart.js')).toBe(CART)
      return survived
    }))

  it('an undo leaves each file whole and recorded as it is, and can be run again', () =>
    atEachWrite(async (death) => {
      const rig = await createRig()
      rig.write('old.js', 'old\n')
      await rig.agent('codex').script(() => {
        rig.write('cart.js', CHANGED)
        rig.write('new.js', 'new\n')
        rmSync(rig.file('old.js'))
      })
      const ids = rig.rows().map(({ id }) => id)
      const versions = { 'cart.js': [CART, CHANGED], 'new.js': ['', 'new\n'], 'old.js': ['old\n', ''] }
      const mortal = createMortal(rig.world.home)
      const survived = await mortal.survives((actor) => actor.undo(rig.user, ids), death)
      await mortal.stop()

      for (const [path, [first, second]] of Object.entries(versions)) {
        const expected = (rig.read(path) ?? '') === second ? [first, second] : [first, second, first]
        expect(replay(rig, path, first), JSON.stringify(death)).toEqual(expected)
      }
      expect(undo(rig.sync, rig.user, { ids }).leftAlone).toEqual([])
      for (const [path, [first, second]] of Object.entries(versions)) {
        expect(rig.read(path) ?? '').toBe(first)
        expect(replay(rig, path, first), JSON.stringify(death)).toEqual([first, second, first])
      }
      expect(readdirSync(rig.world.project).sort()).toEqual(['.git', 'cart.js', 'old.js'])
      return survived
    }))
})

describe.runIf(CAN_MOUNT).each(scaled([0, 24, 64], [0, 4, 8, 12, 16, 24, 32, 48, 64, 96, 128]))(
  'with %i KB left',
  (freeKb) => {
    async function beginCall() {
      const rig = await createRig()
      const { folder, home } = rig.world
      const actor = startActor(home, withSmallDisk(folder))
      const { caller } = rig.agent('codex')
      await actor.beforeCall(caller, script('step'))
      rig.write('cart.js', CHANGED)

      async function whileFull(work: () => Promise<unknown>): Promise<void> {
        await actor.leaveSpace(folder, freeKb * KB)
        await work().catch((error: unknown) => expect(error).toMatchObject({ code: 'store-full' }))
        await actor.freeSpace(folder)
      }
      return { rig, actor, whileFull, endCall: () => actor.afterCall(caller, script('step')) }
    }

    it('the change of a call is found once, and can be undone when there is room again', async () => {
      const { rig, actor, whileFull, endCall } = await beginCall()
      await whileFull(endCall)
      const rows = await actor.changes(rig.user)
      expect(rows).toMatchObject([{ participant: 'codex', undoable: true }])
      await actor.undo(rig.user, [rows[0]!.id])
      expect(rig.read('cart.js')).toBe(CART)
    })

    it('an undo writes a file only if it is recorded', async () => {
      const { rig, actor, whileFull, endCall } = await beginCall()
      await endCall()
      const ids = (await actor.changes(rig.user)).map(({ id }) => id)
      await whileFull(() => actor.undo(rig.user, ids))
      expect(await actor.changes(rig.user)).toHaveLength(1 + [CHANGED, CART].indexOf(rig.read('cart.js')!))

      await actor.undo(rig.user, ids)
      expect(rig.read('cart.js')).toBe(CART)
      expect(await actor.changes(rig.user)).toMatchObject([{ participant: 'user' }, { participant: 'codex' }])
    })
  },
)

it(`records each change once when ${AGENTS} agents write and undo at once, and are killed`, async () => {
  const rig = await createRig()
  const names = Array.from({ length: AGENTS }, (_, index) => `agent${index}`)
  for (const name of names) rig.write(name, 'start\n')
  await rig.agent('setup').script(() => rig.shell('git add -A && git commit -qm Files'))
  /** A write whose call nobody told of looks like the work of whichever command runs. */
  const announced = new Set<string>()

  /** Each agent has one file, named after it. Gives the texts that the file has had. */
  async function work(name: string, index: number): Promise<string[]> {
    const random = createRandom(index + 1)
    const mortal = createMortal(rig.world.home)
    const caller: Caller = rig.agent(name).caller
    const texts = ['start\n']
    for (let round = 0; round < CALLS; round++) {
      const callId = `${name}-${round}`
      const edit = { kind: 'edit' as const, status: 'running' as const, paths: [rig.file(name)] }
      const call = random(2) ? script(callId) : { callId, call: edit }
      await mortal.survives(async (actor) => {
        if ((await actor.beforeCall(caller, call)).action === 'pass') announced.add(`${callId}\n`)
      }, randomDeath(random))
      texts.push(`${callId}\n`)
      renameSync(rig.world.writeFile(join(rig.world.home, name), texts.at(-1)!), rig.file(name))
      await mortal.survives((actor) => actor.afterCall(caller, call), randomDeath(random))
      await pause()
      if (random(3) > 0) continue
      const ids = seen(rig, name).map(({ id }) => id)
      if (ids[0]) await mortal.survives((actor) => actor.undo(rig.user, [ids[0]!]), randomDeath(random))
      if (rig.read(name) !== texts.at(-1)) texts.push(rig.read(name)!)
      await pause()
    }
    await mortal.stop()
    report(`${name}: ${texts.length - 1} writes and ${mortal.kills()} kills`)
    return texts
  }

  const histories = await Promise.all(names.map(work))
  for (const [index, name] of names.entries()) {
    const recorded = replay(rig, name, 'start\n')
    expect(recorded.at(-1)).toBe(rig.read(name))
    // Two writes with no look between them are one change, but no text is recorded that the file never had.
    let at = -1
    for (const text of recorded) expect((at = histories[index]!.indexOf(text, at + 1)), text).toBeGreaterThanOrEqual(0)
    for (const [step, { certain, participant }] of seen(rig, name).toReversed().entries())
      if (certain && announced.has(recorded[step + 1]!)) expect([name, 'user']).toContain(participant)
  }
  expect(rig.sync.bus.checkIntegrity()).toEqual([])
})
