import { readdirSync, readFileSync } from 'node:fs'
import { createInterface } from 'node:readline'
import { setTimeout as delay } from 'node:timers/promises'
import { execa } from 'execa'
import { type Bench, type Group, indexedHomes } from '../support/bench.ts'
import { latency } from '../support/calls.ts'
import type { Home } from '../support/home.ts'
import { startMcp } from '../support/mcp-client.ts'
import { inside } from '../support/measure.ts'
import { startSession } from '../support/peer.ts'
import type { Figure } from '../support/report.ts'

const SETTLING_MS = 20_000
/** With 20,000 files, the time from one check of them all to the next. */
const IDLE_MS = 240_000

export const tail: Group = {
  title: 'From an appended line to `tail`',
  async *figures(bench) {
    for await (const home of indexedHomes(bench, 'small', 'year'))
      yield { work: '`tail`', corpus: home.name, quantities: latency(await timeTail(bench, home), 50) }
  },
}

export const idle: Group = {
  title: 'Idle',
  async *figures(bench) {
    for await (const home of indexedHomes(bench, 'year')) yield await timeIdle(bench, home)
  },
}

async function timeTail(bench: Bench, home: Home): Promise<number[]> {
  const peer = startSession(home)
  const follower = execa(bench.cli, ['tail'], { ...inside(home), buffer: false, reject: false, timeout: 300_000 })
  const lines = createInterface({ input: follower.stdout })[Symbol.asyncIterator]()

  async function timeLine(text: string): Promise<number> {
    peer.does((steps) => steps.say(text))
    const start = performance.now()
    for (let line = await lines.next(); !line.done; line = await lines.next())
      if (line.value.includes(text)) return performance.now() - start
    throw new Error(`tail never showed "${text}"`)
  }

  await timeLine('Started')
  const timings: number[] = []
  while (timings.length < 30 * bench.runs) {
    await delay(100)
    timings.push(await timeLine(`Remark ${timings.length}.`))
  }
  follower.kill()
  await follower
  return timings
}

/** Reads Linux's /proc. */
async function timeIdle(bench: Bench, home: Home): Promise<Figure> {
  const bare = execa('node', ['-e', 'process.stdin.resume()'], inside(home))
  const server = await startMcp(bench.cli, home, startSession(home).sessionId)
  await delay(SETTLING_MS)
  const before = cpuMs(server.pid)
  await delay(IDLE_MS)
  const quantities = [
    { value: (100 * (cpuMs(server.pid) - before)) / IDLE_MS, unit: '% of a core', target: 0.3 },
    { value: residentMiB(server.pid) - residentMiB(bare.pid!), unit: 'MiB over bare Node', target: 30 },
  ]
  bare.stdin.end()
  await server.close()
  return { work: 'The MCP server', corpus: home.name, quantities }
}

function cpuMs(pid: number): number {
  const nanoseconds = (thread: string) => Number.parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, 'utf8'))
  return readdirSync(`/proc/${pid}/task`).reduce((sum, thread) => sum + nanoseconds(thread) / 1e6, 0)
}

function residentMiB(pid: number): number {
  return Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))![1]) / 1024
}
