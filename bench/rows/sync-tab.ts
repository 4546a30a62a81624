// The Sync tab in real DSH and Chromium, on a project with 50 sessions and 100,000 events in its last hour.
import assert from 'node:assert/strict'
import { catchUp, openSync } from '@agent-sync/core'
import { codex } from '@agent-sync/parser-codex'
import { say } from '@agent-sync/testkit/model'
import { codexSession, type SessionBuilder } from '@agent-sync/testkit/sessions'
import type { Bench, Group } from '../support/bench.ts'
import { HAS_DSH, NO_DSH } from '../support/dsh.ts'
import { percentile } from '../support/measure.ts'
import type { Figure } from '../support/report.ts'

const SESSIONS = 50
const TURNS = 100
const EDITS_PER_TURN = 6
const TURN_MS = 30_000
const RUNS = 5
const TITLE = 'Watch the others'

export const syncTab: Group = {
  title: 'The Sync tab',
  async *figures(bench) {
    if (HAS_DSH) yield* timeTab(bench)
    else console.log(NO_DSH)
  },
}

async function* timeTab(bench: Bench): AsyncGenerator<Figure> {
  const { createChat, openChat, syncTab, writeSession } = await import('../../e2e/dsh/tab-rig.ts')
  const { addDshPlugin, openWorld, startDshWeb } = await import('../../e2e/support/index.ts')
  const world = await openWorld()
  try {
    const startMs = Date.now() - (TURNS + 1) * TURN_MS
    const sessions = Array.from({ length: SESSIONS }, (_, n) => writeSession(world, codexSession, startMs + n))
    for (const [n, append] of sessions.entries()) append((session) => work(session, n, startMs))
    const corpus = `${SESSIONS} sessions, ${await index(world.home)} events`

    await addDshPlugin(world, 'web', bench.pluginTarball)
    const web = await startDshWeb(world)
    const chat = await createChat(world, web)
    await web.run(chat, TITLE, [say('Watching.')])
    await web.rpc('session.rename', { sessionId: chat, title: TITLE })

    const openMs: number[] = []
    const appearMs: number[] = []
    for (let run = 0; run < RUNS; run++) {
      const page = await openChat(world, web, TITLE)
      openMs.push(await syncTab(page).evaluate(timeOpening, SESSIONS))
      for (let line = 0; line < RUNS; line++) {
        const text = `News ${run} ${line}`
        const appendedAt = performance.now()
        sessions.at(-1)!((session) => session.at(Date.now()).prompt(text))
        await page.waitForFunction((wanted) => document.querySelector('.as-root')?.textContent.includes(wanted), text)
        appearMs.push(performance.now() - appendedAt)
      }
      await page.context().browser()?.close()
    }

    yield { work: 'From the click to the painted lanes', corpus, quantities: quantities(openMs) }
    yield { work: 'From an appended line to its text on the page', corpus, quantities: quantities(appearMs) }
  } finally {
    await world.close()
  }
}

/** Every session works through the last hour, so each has a full lane, and all share some files. */
function work(session: SessionBuilder, n: number, startMs: number): SessionBuilder {
  for (let turn = 0; turn < TURNS; turn++) {
    session.at(startMs + n * 100 + turn * TURN_MS).prompt(`Task ${turn} of session ${n}`)
    for (let edit = 0; edit < EDITS_PER_TURN; edit++) session.edit(`src/part-${(n + edit) % 40}/file-${turn}.ts`)
    session.read('README.md').run(`npm test -- part-${n}`, { durationMs: 12_000, exitCode: turn % 5 === 0 ? 1 : 0 })
    session.conclude(`Task ${turn} is done.`)
  }
  return session
}

async function index(home: string): Promise<number> {
  const sync = await openSync({ adapters: [codex], machine: { home, env: {} } })
  await catchUp(sync)
  const events = sync.bus.events.search({ limit: Infinity }).length
  sync.close()
  assert(events >= 100_000)
  return events
}

/** Runs in the page. */
async function timeOpening(tab: HTMLElement, lanes: number): Promise<number> {
  const frame = () => new Promise(requestAnimationFrame)
  const start = performance.now()
  tab.click()
  while (document.querySelectorAll('.as-lane').length < lanes) await frame()
  await frame()
  return performance.now() - start
}

function quantities(ms: number[]) {
  return [
    { value: percentile(ms, 0.5), unit: 'ms median' },
    { value: Math.max(...ms), unit: 'ms at most', target: 1000 },
  ]
}
