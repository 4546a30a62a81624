import type { ChildProcess } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { catchUp, exportEnvelopes } from '@agent-sync/core'
import { expect, it, onTestFinished, vi } from 'vitest'
import { append, EVERY_PROGRAM, PROGRAMS, startSession, stored, task } from '../field-reports/programs.ts'
import { cleanRun } from '../field-reports/world.ts'
import { createWorld, type World } from '../world.ts'
import { kill, nextMessage, startProcess } from './actor.ts'
import { createRandom } from './random.ts'
import { report, scaled } from './scale.ts'

const PROCESSES = scaled(4, 8)
const KILLS = scaled(8, 200)
const WORKER = new URL('./worker-process.ts', import.meta.url)
const random = createRandom(1)

/** Appends to a session of each program, in pieces that end anywhere. The result stops that and ends the lines. */
function growFiles(world: World): () => void {
  const files = PROGRAMS.map((program) => ({ ...startSession(world, program), pending: Buffer.alloc(0) }))
  let turn = 0
  const timer = setInterval(() => {
    const file = files[random(files.length)]!
    if (file.pending.length === 0) file.pending = Buffer.from(file.linesOf(task(`t${turn++}`)))
    const piece = file.pending.subarray(0, random(8000))
    file.pending = file.pending.subarray(piece.length)
    append(file.path, piece)
  }, 10)
  onTestFinished(() => clearInterval(timer))
  return () => {
    clearInterval(timer)
    for (const { path, pending } of files) append(path, pending)
  }
}

/** Large enough to be read under the backfill lease, and in several commits. */
function addHistory(world: World, round: number): void {
  const { does } = startSession(world, PROGRAMS[round % PROGRAMS.length]!, { startMs: Date.now() - 1e9 * (round + 1) })
  does((session) => {
    for (let n = 0; n < 150; n++) task(`h${n}`)(session.run(`cat ${n}.log`, { output: 'log line\n'.repeat(6000) }))
  })
}

it(`loses and repeats nothing when ${PROCESSES} processes are killed ${KILLS} times while files grow`, async () => {
  const world = await createWorld()
  const log = world.writeFile(join(world.home, 'acknowledged.log'), '')
  const acknowledged = (kind: string) =>
    readFileSync(log, 'utf8')
      .split('\n')
      .slice(0, -1)
      .filter((line) => line.startsWith(kind))
  // With no connection of the test's own, the log is also recovered by whoever opens the store next.
  world.close(world.sync)
  const stopGrowing = growFiles(world)
  const crashes: (number | null)[] = []
  let started = 0

  async function startWorker(slot: number): Promise<ChildProcess> {
    const seed = String(Math.imul(++started, 0x9e3779b1) >>> 0)
    const child = startProcess(WORKER, [world.home, world.project, log, `agent-${slot}`, seed])
    child.on('exit', (code) => child.killed || crashes.push(code))
    await nextMessage(child)
    return child
  }

  const workers = Array.from({ length: PROCESSES }, (_, slot) => startWorker(slot))
  for (let kills = 0; kills < KILLS; kills++) {
    const slot = random(PROCESSES)
    const victim = await workers[slot]!
    if (kills % 20 === 0) addHistory(world, kills / 20)
    await setTimeout(random(200))
    await kill(victim)
    workers[slot] = startWorker(slot)
  }
  await vi.waitUntil(() => acknowledged('note').length > 0 && acknowledged('claim').length > 0, 30_000)
  await Promise.all((await Promise.all(workers)).map(kill))
  stopGrowing()

  const sync = await world.restart(EVERY_PROGRAM)
  expect(crashes).toEqual([])
  expect(sync.bus.checkIntegrity()).toEqual([])
  expect(await catchUp(sync)).toEqual({ complete: true, problems: [] })
  const events = stored(sync)
  expect(events).toEqual(await cleanRun(world))

  const all = [...exportEnvelopes(sync, world.user, { all: true })]
  const notes = all.flatMap((each) => (each.kind === 'note' ? each.text : []))
  const claims = all.filter((each) => each.kind === 'claim')
  const holdings = new Set(claims.map(({ participant, paths }) => `claim ${participant} ${paths[0]}`))
  expect(acknowledged('note').filter((text) => !notes.includes(text))).toEqual([])
  expect(new Set(notes).size).toBe(notes.length)
  expect(acknowledged('claim').filter((line) => !holdings.has(line))).toEqual([])
  expect(holdings.size, 'one holder for each file').toBe(new Set(claims.map(({ paths }) => paths[0])).size)
  report(`${events.length} events, ${acknowledged('note').length} notes and ${acknowledged('claim').length} claims`)
})
