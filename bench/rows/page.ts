// The page in Chromium, on a project whose 200 sessions have a million events in their last hours.
import assert from 'node:assert/strict'
import { appendFileSync, mkdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { catchUp, openSync } from '@agent-sync/core'
import { codex } from '@agent-sync/parser-codex'
import { say } from '@agent-sync/testkit/model'
import { codexSession, type SessionBuilder } from '@agent-sync/testkit/sessions'
import type { openPage, World } from '../../e2e/support/index.ts'
import type { Bench, Group } from '../support/bench.ts'
import { HAS_DSH, NO_DSH } from '../support/dsh.ts'
import { percentile } from '../support/measure.ts'
import type { Figure } from '../support/report.ts'

type Page = Awaited<ReturnType<typeof openPage>>

const SESSIONS = 200
/** Of them, this many are in a command now. */
const LIVE = 20
const TURNS = 250
const EDITS_PER_TURN = 6
const TURN_MS = 30_000
const TITLE = 'Watch the others'

export const page: Group = {
  title: 'The page',
  async *figures(bench) {
    if (!HAS_DSH) return console.log(NO_DSH)
    const world = await (await import('../../e2e/support/index.ts')).openWorld()
    try {
      const { events, append } = await fillProject(world)
      const corpus = `${SESSIONS} sessions, ${events.toLocaleString('en')} events`
      for await (const [work, ms] of timeMounts(bench, world, append)) {
        const quantities = [
          { value: percentile(ms, 0.5), unit: 'ms median' },
          { value: Math.max(...ms), unit: 'ms at most', target: 1000 },
        ]
        yield { work, corpus, quantities } satisfies Figure
      }
    } finally {
      await world.close()
    }
  },
}

async function* timeMounts(
  bench: Bench,
  world: World,
  append: (text: string) => void,
): AsyncGenerator<[string, number[]]> {
  const { addDshPlugin, openPage, startDshWeb } = await import('../../e2e/support/index.ts')
  const { createChat, openChat, syncTab } = await import('../../e2e/dsh/tab-rig.ts')

  /** Until the selector is painted. */
  async function time(
    browser: Page,
    selector: string,
    act: (run: number) => unknown,
    prepare?: () => Promise<unknown>,
  ) {
    const ms: number[] = []
    for (let run = 0; run < bench.runs + 2; run++) {
      await prepare?.()
      const startedAt = performance.now()
      await act(run)
      await browser.evaluate(untilPainted, selector.replace('RUN', String(run)))
      ms.push(performance.now() - startedAt)
    }
    return ms
  }

  const server = world.start(bench.cli, ['ui', '--no-open', '--port', '0'])
  const [link] = await server.waitForOutput(/http\S+(?=\n)/)
  const own = await openPage(world, 'about:blank')
  const click = (selector: string) => () => own.locator(selector).first().dispatchEvent('click')
  const home = click('.as-main .as-segments button')
  yield ['`ui`: from the link to the painted lanes', await time(own, '.as-lane', () => own.goto(link))]
  yield ['From an appended line to its text', await time(own, '[title="News RUN"]', (run) => append(`News ${run}`))]
  yield ["A session's conversation", await time(own, '.as-conversation li', click('.as-heading'), home)]
  yield ["A file's history", await time(own, '.as-changes li', click('[aria-label^="Diff "]'), home)]
  await own.close()
  await server.stop()

  await addDshPlugin(world, 'web', bench.pluginTarball)
  const web = await startDshWeb(world)
  const chat = await createChat(world, web)
  await web.run(chat, TITLE, [say('Watching.')])
  await web.rpc('session.rename', { sessionId: chat, title: TITLE })
  const dsh = await openChat(world, web, TITLE)
  const leave = () => dsh.getByRole('tab', { name: 'Chat' }).click()
  yield [
    'DSH: from the click to the painted lanes',
    await time(dsh, '.as-lane', () => syncTab(dsh).dispatchEvent('click'), leave),
  ]
}

/** Writes the sessions and indexes them. */
export async function fillProject({ home, project: cwd }: Pick<World, 'home' | 'project'>) {
  const startMs = Date.now() - (TURNS + 1) * TURN_MS
  const sessions = Array.from({ length: SESSIONS }, (_, n) => codexSession({ cwd, startMs: startMs + n }))
  function save(session: SessionBuilder): void {
    mkdirSync(dirname(join(home, session.path)), { recursive: true })
    appendFileSync(join(home, session.path), session.take())
  }

  for (const [n, session] of sessions.entries()) save(work(session, n, startMs))
  const sync = await openSync({ adapters: [codex], machine: { home, env: {} } })
  await catchUp(sync)
  for (const session of sessions.slice(0, LIVE)) save(session.at(Date.now()).prompt('Build it').start('npm run build'))
  await catchUp(sync)
  const events = sync.bus.sessions.all().reduce((sum, session) => sum + sync.bus.events.ofSession(session).length, 0)
  sync.close()
  assert(events >= 1_000_000)
  return { events, append: (text: string) => save(sessions[0]!.at(Date.now()).prompt(text)) }
}

/** All work side by side, so each has a full lane, and they share their files. */
function work(session: SessionBuilder, n: number, startMs: number): SessionBuilder {
  for (let turn = 0; turn < TURNS; turn++) {
    session.at(startMs + n * 50 + turn * TURN_MS).prompt(`Task ${turn} of session ${n}`)
    for (let edit = 0; edit < EDITS_PER_TURN; edit++) session.edit(`src/part-${(n + edit) % 40}/file-${turn}.ts`)
    session.read('README.md').run(`npm test -- part-${n}`, { durationMs: 12_000, exitCode: turn % 5 === 0 ? 1 : 0 })
    session.conclude(`Task ${turn} is done.`)
  }
  return session
}

/** Runs in the page. */
async function untilPainted(selector: string): Promise<void> {
  const frame = () => new Promise(requestAnimationFrame)
  while (!document.querySelector(selector)) await frame()
  await frame()
}
