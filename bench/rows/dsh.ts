import assert from 'node:assert/strict'
import { setTimeout as delay } from 'node:timers/promises'
import { openSync, sourceHealth } from '@agent-sync/core'
import { codex } from '@agent-sync/parser-codex'
import { call, type ModelRequest, say, type Step } from '@agent-sync/testkit/model'
import { total } from '../corpus/generate.ts'
import { type Bench, type Group, indexedHomes, prints } from '../support/bench.ts'
import { latency, toolCalls } from '../support/calls.ts'
import { type Dsh, HAS_DSH, NO_DSH, startDsh } from '../support/dsh.ts'
import { emptyStore, type Home, unindexed } from '../support/home.ts'
import { percentile } from '../support/measure.ts'
import { startSession } from '../support/peer.ts'
import type { Figure } from '../support/report.ts'

const STOPPED = 'This call was stopped'

export const dsh: Group = {
  title: 'Inside DSH',
  async *figures(bench) {
    if (!HAS_DSH) return console.log(NO_DSH)
    for await (const home of indexedHomes(bench, 'small', 'year')) yield* timeTurns(bench, home)
    for (const home of bench.homes('large')) yield* timeFirstIndex(bench, unindexed(home))
  },
}

async function* timeTurns(bench: Bench, home: Home): AsyncGenerator<Figure> {
  const corpus = home.name
  const peer = startSession(home)
  const { web, world, timings } = await startDsh(bench, home)

  async function turn(times: number, step: Step) {
    const startMs = Date.now()
    const sessionId = await web.createSession({ cwd: home.project })
    // Polling DSH for the turn's end would keep its main thread busy, and be timed too.
    const end = Promise.withResolvers<ModelRequest>()
    const last: Step = (request) => {
      end.resolve(request)
      return say('Done.')
    }
    world.model.script([...Array<Step>(times).fill(step), last], { route: 'main' })
    await web.rpc('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text: 'Go on' }] })
    const { toolResults } = await end.promise
    assert.equal(toolResults.length, times)
    const endMs = Date.now()
    return { toolResults, timingsOf: (name: string) => timings(name, startMs, endMs) }
  }

  try {
    for (const { work, name, args, expected } of toolCalls(peer)) {
      const { toolResults, timingsOf } = await turn(7 * bench.runs, () => call(name, args()))
      toolResults.forEach(prints(expected))
      yield { work, corpus, quantities: latency(timingsOf(name)) }
    }
    const quiet = await turn(50 * bench.runs, () => web.write(`own/${Date.now()}.md`, 'text'))
    assert.ok(!quiet.toolResults.some((result) => result.includes(STOPPED)))
    const busy = await turn(20 * bench.runs, () => web.write(peer.works(), 'text'))
    busy.toolResults.forEach(prints(STOPPED))
    const steps = {
      'Gate, an edit that passes': quiet.timingsOf('tools/pre-execute'),
      'Gate, with news that stops an edit': busy.timingsOf('tools/pre-execute'),
      Digest: quiet.timingsOf('agent/pre-step'),
    }
    for (const [work, ms] of Object.entries(steps)) yield { work, corpus, quantities: latency(ms, 2) }
  } finally {
    await world.close()
  }
}

async function* timeFirstIndex(bench: Bench, home: Home): AsyncGenerator<Figure> {
  const corpus = `${home.name}, not indexed`
  const [bare, synced] = [await startDsh(bench, home, { withPlugin: false }), await startDsh(bench, home)]
  try {
    await Promise.all([bare.web.stop(), synced.web.stop()])
    const slowerMs: number[] = []
    while (slowerMs.length < 3 * bench.runs)
      slowerMs.push((await timeBoot(synced, home)) - (await timeBoot(bare, home)))
    yield { work: 'Boot', corpus, quantities: [{ value: percentile(slowerMs, 0.5), unit: 'ms slower', target: 100 }] }

    emptyStore(home)
    await synced.web.restart()
    const codexFiles = home.files.filter(({ participant }) => participant === 'codex')
    const bootedAt = Date.now()
    while ((await linesRead(home)) < total(codexFiles, 'records')) await delay(2000)
    const quantities = [
      { value: Math.max(0, ...synced.timings('blocked', bootedAt)), unit: 'ms at most', target: 50 },
      { value: (Date.now() - bootedAt) / 1000, unit: 's to index' },
    ]
    yield { work: 'The main thread is blocked', corpus, quantities }
  } finally {
    await Promise.all([bare.world.close(), synced.world.close()])
  }
}

async function timeBoot({ web }: Dsh, home: Home): Promise<number> {
  emptyStore(home)
  const start = performance.now()
  await web.restart()
  const bootMs = performance.now() - start
  await web.stop()
  return bootMs
}

async function linesRead({ folder, env }: Home): Promise<number> {
  const sync = await openSync({ adapters: [codex], machine: { home: folder, env }, readOnly: true })
  const { lines } = sourceHealth(sync).codex!
  sync.close()
  return lines
}
