import { chmodSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { repairStore } from '@agent-sync/bus'
import { codeOf } from '@agent-sync/contract'
import { catchUp, note, search, type Sync } from '@agent-sync/core'
import { describe, expect, it, onTestFinished } from 'vitest'
import { EVERY_PROGRAM, PROGRAMS, prompts, startSession, stored, task } from '../field-reports/programs.ts'
import { cleanRun, worldOfEveryProgram } from '../field-reports/world.ts'
import type { World } from '../world.ts'
import { startActor } from './actor.ts'
import { createRandom } from './random.ts'
import { report, scaled } from './scale.ts'
import { CAN_MOUNT, KB, withSmallDisk } from './small-disk.ts'

/** It has no `ulimit`, and a folder's mode does not bind there. */
const IS_WINDOWS = process.platform === 'win32'
const FULL = { code: 'store-full', message: expect.stringMatching(/bus\.sqlite.*Free some disk space/) as string }

function addWork(world: World, turns: number): void {
  for (const program of PROGRAMS) {
    const { does } = startSession(world, program)
    for (let n = 0; n < turns; n++) does(task(`t${n}`))
  }
}

async function notesIn(sync: Sync, world: World): Promise<string[]> {
  const { hits } = await search(sync, world.user, { kinds: ['note'], all: true, limit: 10_000 })
  return hits.map(({ text }) => text)
}

describe('a full disk', () => {
  it.runIf(CAN_MOUNT).each(scaled([0, 300], [0, 4, 16, 32, 64, 100, 150, 300, 600, 900]))(
    'with %i KB left is named, and the same process recovers with nothing lost',
    async (freeKb) => {
      const world = await worldOfEveryProgram()
      addWork(world, 100)
      const actor = startActor(world.home, withSmallDisk(world.folder))
      await actor.leaveSpace(world.folder, freeKb * KB)
      const noted = await actor.note('early').then(
        () => ['early'],
        (error: unknown) => (expect(codeOf(error)).toBe('store-full'), []),
      )
      await expect(actor.catchUp()).rejects.toMatchObject({ code: 'store-full' })

      await actor.freeSpace(world.folder)
      expect(await actor.catchUp()).toEqual({ complete: true, problems: [] })
      expect(await actor.stored()).toEqual(await cleanRun(world))
      expect(await actor.search('early')).toEqual(noted)
      expect(await actor.checkIntegrity()).toEqual([])
    },
  )

  it.skipIf(IS_WINDOWS)('that a limit on file size stands in for refuses notes that it cannot keep', async () => {
    const world = await worldOfEveryProgram()
    world.close(world.sync)
    addWork(world, 100)
    const actor = startActor(world.home, ['sh', '-c', 'ulimit -f 600 && exec "$@"', 'sh'])
    const noted: string[] = []
    const fill = async () => {
      for (let n = 0; ; n++) await actor.note(`note ${n}`).then(() => noted.unshift(`note ${n}`))
    }
    await expect(fill()).rejects.toMatchObject(FULL)
    await expect(actor.catchUp()).rejects.toMatchObject(FULL)
    expect(noted).not.toEqual([])
    expect((await actor.search('note')).toSorted()).toEqual(noted.toSorted())

    const sync = await world.restart(EVERY_PROGRAM)
    await catchUp(sync)
    expect(stored(sync)).toEqual(await cleanRun(world))
    expect((await notesIn(sync, world)).toSorted()).toEqual(noted.toSorted())
    expect(sync.bus.checkIntegrity()).toEqual([])
  })
})

it('answers from a locked store, says that it is behind, and catches up afterwards', async () => {
  const world = await worldOfEveryProgram()
  const { does } = startSession(world, PROGRAMS[0]!)
  does(task('one'))
  await world.catchUp()
  does(task('two'))
  const holder = new (process.getBuiltinModule('node:sqlite').DatabaseSync)(world.sync.bus.path)
  holder.exec('BEGIN IMMEDIATE')

  const sync = await world.restart({ ...EVERY_PROGRAM, waitMs: 20 })
  expect(await catchUp(sync)).toMatchObject({ complete: false, behind: expect.stringContaining('locked') })
  expect(prompts(sync)).toEqual(['请修复 one'])
  expect(() => note(sync, world.user, { text: 'refused' })).toThrow(/is locked by another process. Try again/)

  holder.close()
  expect(await catchUp(sync)).toEqual({ complete: true, problems: [] })
  expect(stored(sync)).toEqual(await cleanRun(world))
})

it.skipIf(IS_WINDOWS).each([true, false])(
  'answers from a read-only store and says that it is behind, with a writer connected: %s',
  async (hasWriter) => {
    const world = await worldOfEveryProgram()
    const { does } = startSession(world, PROGRAMS[0]!)
    does(task('one'))
    await world.catchUp()
    does(task('two'))
    const { path } = world.sync.bus
    if (!hasWriter) world.close(world.sync)
    const files = hasWriter ? [path, `${path}-wal`, `${path}-shm`] : [path]
    chmodSync(join(world.folder, 'host.json'), 0o444)
    const setModes = (file: number, folder: number) => {
      for (const each of files) chmodSync(each, file)
      for (const each of [world.folder, dirname(world.folder), world.home]) chmodSync(each, folder)
    }
    setModes(0o444, 0o555)
    onTestFinished(() => chmodSync(world.folder, 0o700))

    const actor = startActor(world.home)
    await actor.giveUpRoot()
    expect(await actor.catchUp()).toMatchObject({ behind: expect.stringContaining('cannot be written') })
    expect(await actor.search('请修复')).toEqual(['请修复 one'])
    await expect(actor.note('refused')).rejects.toThrow(/Cannot write .* Make it writable/)

    setModes(0o600, 0o700)
    await catchUp(await world.restart(EVERY_PROGRAM))
    expect(stored(world.sync)).toEqual(await cleanRun(world))
  },
)

it('keeps a store with garbage at random places, and after a repair lacks only the notes that were hit', async () => {
  const random = createRandom(1)
  const world = await worldOfEveryProgram()
  addWork(world, 5)
  await world.catchUp()
  for (let n = 0; n < 100; n++) note(world.sync, world.user, { text: `note ${n}` })
  const clean = await cleanRun(world)
  const { path } = world.sync.bus
  world.close(world.sync)
  const sound = readFileSync(path)
  const rounds = scaled(8, 300)
  let whole = 0

  for (let round = 0; round < rounds; round++) {
    const damaged = Buffer.from(sound)
    // A disk goes bad by the sector.
    for (let sectors = 1 + random(3); sectors > 0; sectors--) {
      const start = random(sound.length / 512) * 512
      for (let at = start; at < start + 512; at++) damaged[at] = random(256)
    }
    writeFileSync(path, damaged)
    const { keptAs, damagedTables, lostPrivacy } = repairStore(world.folder)
    expect(readFileSync(keptAs).equals(damaged), `round ${round}`).toBe(true)

    const sync = await world.restart(EVERY_PROGRAM)
    expect(await catchUp(sync), `round ${round}`).toEqual({ complete: true, problems: [] })
    expect(sync.bus.checkIntegrity(), `round ${round}`).toEqual([])
    const ids = new Set(stored(sync).map(({ id }) => id))
    const [missing, notes] = [clean.filter(({ id }) => !ids.has(id)), await notesIn(sync, world)]
    expect(missing, `round ${round}`).toEqual([])
    if (!damagedTables.includes('events') && !lostPrivacy) expect(notes, `round ${round}`).toHaveLength(100)
    if (notes.length === 100) whole++
    world.close(sync)
  }
  report(`${whole} of ${rounds} damaged stores kept every note`)
})
