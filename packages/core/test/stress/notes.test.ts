// Addressed notes under kills: each is stored once and arrives, and none comes again after it was read.
import { exportEnvelopes, record } from '@agent-sync/core'
import { expect, it } from 'vitest'
import { createWorld, type World } from '../world.ts'
import type { Actions } from './actor-process.ts'
import { startActor } from './actor.ts'
import { atEachWrite, createMortal, randomDeath } from './mortal.ts'
import { createRandom } from './random.ts'
import { report, scaled } from './scale.ts'
import { CAN_MOUNT, KB, withSmallDisk } from './small-disk.ts'

const AGENTS = scaled(3, 5)
const TURNS = scaled(4, 100)

const notesIn = (text: string): string[] => text.match(/for-\w+-\d+-\w+/g) ?? []

/** A session that remembers what it was told. */
function addAgent(world: World, name: string) {
  const caller = { participant: name, sessionId: `${name}-1`, cwd: world.project }
  record(world.sync, caller, [{ kind: 'prompt', key: 'first', ts: Date.now(), text: 'Work' }])
  const [told, read, repeated] = [new Set<string>(), new Set<string>(), new Array<string>()]

  /** The hooks of one turn, in a program that has just started. */
  async function takeTurn(actor: Actions): Promise<string[]> {
    await actor.start(caller)
    const notes = notesIn(await actor.news(caller))
    repeated.push(...notes.filter((note, index) => read.has(note) || notes.indexOf(note) < index))
    for (const note of notes) told.add(note)
    await actor.confirmNews()
    await actor.finishing(caller)
    for (const note of notes) read.add(note)
    return notes
  }
  return { name, caller, told, repeated, takeTurn }
}

it('delivers a note whose sender or recipient is killed at each write', () =>
  atEachWrite(async (death) => {
    const world = await createWorld()
    const [sender, recipient] = [addAgent(world, 'alpha'), addAgent(world, 'beta')]
    const text = 'for-beta-1-alpha'
    const mortal = createMortal(world.home)
    await mortal.survives((actor) => actor.open())
    const survived = await mortal.survives(async (actor) => {
      await actor.send(sender.caller, text, 'beta')
      await recipient.takeTurn(actor)
    }, death)
    for (let turn = 0; turn < 2; turn++) await mortal.survives(recipient.takeTurn)
    await mortal.stop()

    expect([...recipient.told], JSON.stringify(death)).toEqual(storedNotes(world))
    expect(recipient.repeated, JSON.stringify(death)).toEqual([])
    if (survived) expect(storedNotes(world)).toEqual([text])
    return survived
  }))

it.runIf(CAN_MOUNT).each(scaled([8], [0, 4, 8, 16, 24, 32, 48, 64]))(
  'delivers a note whose recipient has a turn with %i KB left',
  async (freeKb) => {
    const world = await createWorld()
    const [sender, recipient] = [addAgent(world, 'alpha'), addAgent(world, 'beta')]
    const actor = startActor(world.home, withSmallDisk(world.folder))
    await recipient.takeTurn(actor)
    await actor.send(sender.caller, 'for-beta-1-alpha', recipient.caller.sessionId)
    await actor.leaveSpace(world.folder, freeKb * KB)
    await recipient.takeTurn(actor).catch((error: unknown) => expect(error).toMatchObject({ code: 'store-full' }))
    await actor.freeSpace(world.folder)
    await recipient.takeTurn(actor)

    expect([...recipient.told]).toEqual(['for-beta-1-alpha'])
    expect(await recipient.takeTurn(actor)).toEqual([])
  },
)

it(`loses and repeats no note when ${AGENTS} agents write to each other at once, and are killed`, async () => {
  const world = await createWorld()
  const agents = Array.from({ length: AGENTS }, (_, index) => addAgent(world, `agent${index}`))
  const mortals = agents.map(() => createMortal(world.home))
  const acknowledged: string[] = []

  await Promise.all(
    agents.map(async ({ name, caller, takeTurn }, index) => {
      const [random, mortal] = [createRandom(index + 1), mortals[index]!]
      for (let turn = 0; turn < TURNS; turn++) {
        const to = agents[(index + 1 + random(AGENTS - 1)) % AGENTS]!.name
        const text = `for-${to}-${turn}-${name}`
        if (await mortal.survives((actor) => actor.send(caller, text, to), randomDeath(random))) acknowledged.push(text)
        await mortal.survives(takeTurn, randomDeath(random))
      }
    }),
  )
  for (const [index, { takeTurn }] of agents.entries())
    await mortals[index]!.survives(async (actor) => {
      while ((await takeTurn(actor)).length > 0);
    })

  const stored = storedNotes(world)
  expect(acknowledged).not.toEqual([])
  expect(stored).toEqual(expect.arrayContaining(acknowledged))
  for (const { name, told, repeated } of agents) {
    expect([...told].sort()).toEqual(stored.filter((text) => text.startsWith(`for-${name}-`)).sort())
    expect(repeated).toEqual([])
  }
  report(`${stored.length} notes and ${mortals.reduce((sum, { kills }) => sum + kills(), 0)} kills`)
})

function storedNotes({ sync, user }: World): string[] {
  return [...exportEnvelopes(sync, user, {})].flatMap((each) => (each.kind === 'note' ? each.text : []))
}
