// A store of the first release must come out of any interrupted or contested migration as it does out of a calm one.
import { mkdtempSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { dataFolder, exportEnvelopes, openSync, search } from '@agent-sync/core'
import { expect, it } from 'vitest'
import { EVERY_PROGRAM } from '../field-reports/programs.ts'
import { createWorld, type World } from '../world.ts'
import { startActor } from './actor.ts'
import { atEachWrite, createMortal } from './mortal.ts'
import { createRandom } from './random.ts'
import { scaled } from './scale.ts'
import { CAN_MOUNT, KB, withSmallDisk } from './small-disk.ts'

const STORE = gunzipSync(readFileSync(join(import.meta.dirname, '../fixtures/format-1.sqlite.gz')))
const PROCESSES = scaled(3, 6)
const ROUNDS = scaled(1, 20)

const folderIn = (home: string) => dataFolder({ home, env: {} })

function addReleasedHome(world: World): string {
  const home = mkdtempSync(join(world.home, 'released-'))
  world.writeFile(join(folderIn(home), 'bus.sqlite'), STORE)
  return home
}

/** What the next command finds there. */
async function contentsOf(home: string) {
  const sync = await openSync({ adapters: EVERY_PROGRAM.adapters, machine: { home, env: {} } })
  const user = { participant: 'user', cwd: '/srv/shop' }
  try {
    return {
      envelopes: [...exportEnvelopes(sync, user, { all: true })],
      hits: (await search(sync, user, { query: '购物车' })).hits.map(({ id }) => id),
      settings: sync.settings,
      damage: sync.bus.checkIntegrity(),
    }
  } finally {
    sync.close()
  }
}

async function setUp() {
  const world = await createWorld()
  const expected = await contentsOf(addReleasedHome(world))
  expect(expected).toMatchObject({ hits: [expect.any(String)], settings: { exclude: ['/srv/vault'] }, damage: [] })
  return { world, expected }
}

it('is whole after a kill at each write', async () => {
  const { world, expected } = await setUp()
  await atEachWrite(async (death) => {
    const home = addReleasedHome(world)
    const mortal = createMortal(home)
    const survived = await mortal.survives((actor) => actor.openAsCommand(), death)
    await mortal.stop()
    expect(await contentsOf(home), JSON.stringify(death)).toEqual(expected)
    return survived
  })
})

it.runIf(CAN_MOUNT).each(scaled([48], [0, 16, 32, 48, 64, 96, 128, 192, 256]))(
  'is whole after an attempt with %i KB left',
  async (freeKb) => {
    const { world, expected } = await setUp()
    const [released, afterwards] = [addReleasedHome(world), addReleasedHome(world)]
    const actor = startActor(world.home, withSmallDisk(world.folder))
    await actor.copy(folderIn(released), world.folder)
    await actor.leaveSpace(world.folder, freeKb * KB)
    await actor.openAsCommand().catch((error: unknown) => expect(error).toMatchObject({ code: 'store-full' }))
    await actor.freeSpace(world.folder)
    await actor.copy(world.folder, folderIn(afterwards))
    expect(await contentsOf(afterwards)).toEqual(expected)
  },
)

it(`is whole when ${PROCESSES} processes begin it at once, and some are killed`, async () => {
  const { world, expected } = await setUp()
  const random = createRandom(1)
  for (let round = 0; round < ROUNDS; round++) {
    const home = addReleasedHome(world)
    const mortals = Array.from({ length: PROCESSES }, () => createMortal(home))
    // A start takes far longer than the migration.
    await Promise.all(mortals.map((mortal) => mortal.survives(async () => {})))
    const deaths = () => [undefined, { atWrite: 1 + random(10) }, { afterMs: random(40) }]
    await Promise.all(
      mortals.map((each, index) => each.survives((actor) => actor.openAsCommand(), deaths()[index % 3])),
    )
    await Promise.all(mortals.map((mortal) => mortal.stop()))
    expect(await contentsOf(home), `round ${round}`).toEqual(expected)
  }
})
