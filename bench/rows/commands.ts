import { NEEDLES } from '../corpus/generate.ts'
import { BARE_NODE } from '../support/baselines.ts'
import { type Bench, type Group, indexedHomes, prints } from '../support/bench.ts'
import type { Home } from '../support/home.ts'
import { CHANGED_FILE, createChanger } from '../support/hooks.ts'
import { compare, type Job, warmUp } from '../support/measure.ts'
import { startSession } from '../support/peer.ts'
import { type Figure, ratio } from '../support/report.ts'

const QUESTIONS = {
  generated: 'Why does the type of this property depend on its return value?',
  real: 'Why did the test fail after we changed the commit hook?',
}

export const commands: Group = {
  title: 'Commands',
  async *figures(bench) {
    for await (const home of indexedHomes(bench, 'small', 'usual', 'year')) yield* timeCommands(bench, home)
    for await (const home of indexedHomes(bench, 'real', 'year')) yield* timeSearches(bench, home)
  },
}

export function timeCommands(bench: Bench, home: Home): AsyncGenerator<Figure> {
  const peer = startSession(home)
  const edited = peer.works()
  const cli = (args: string[], expected: string): Job => ({ command: [bench.cli, ...args], check: prints(expected) })
  let started = ''
  return timeJobs(bench, home, 3, {
    '`status`': cli(['status'], 'Round the cart total'),
    '`search`, a rare word': cli(['search', NEEDLES.prompt], NEEDLES.prompt),
    '`check`': { ...cli(['check', edited], edited), exitCode: 1 },
    '`handoff`': cli(['handoff', peer.sessionId], edited),
    '`changes`': cli(['changes'], 'src/news-'),
    '`changes`, of one file': cli(['changes', edited], edited),
    '`show`': cli(['show', peer.sessionId], edited),
    '`wait`, for what is free': cli(['wait', '--claim', 'migrations'], 'migrations'),
    '`note`': cli(['note', 'Leave the lockfile alone'], 'Noted'),
    '`undo`': undoJob(bench, home),
    '`search`, in a session that has just begun': {
      command: [bench.cli, 'search', 'news', '--exact'],
      prepare: () => void (started = startSession(home).works()),
      check: (output) => prints(started)(output),
    },
  })
}

export function timeSearches(bench: Bench, home: Home): AsyncGenerator<Figure> {
  const isReal = home.name === 'real'
  const search = (query: string, expected: string): Job => ({
    command: [bench.cli, 'search', query, ...(isReal ? ['--all'] : [])],
    check: prints(expected),
  })
  return timeJobs(bench, home, isReal ? 2.5 : 4, {
    '`search`, a question': isReal ? search(QUESTIONS.real, 'test') : search(QUESTIONS.generated, 'property'),
    '`search`, keywords': isReal ? search('merge conflict', 'conflict') : search('readonly parameter', 'readonly'),
  })
}

export async function* timeJobs(bench: Bench, home: Home, target: number, jobs: Record<string, Job>) {
  await warmUp(home, Object.values(jobs))
  const [n, ...costs] = await compare(home, 3 * bench.runs, [BARE_NODE, ...Object.values(jobs)])
  for (const [index, work] of Object.keys(jobs).entries())
    yield { work, corpus: home.name, quantities: [ratio(costs[index]!, n, 'N', target)], cost: costs[index] }
}

function undoJob(bench: Bench, home: Home): Job {
  const change = createChanger(bench, home)
  const command = [bench.cli, 'undo', '']
  return { command, prepare: () => void (command[2] = change()), check: prints(CHANGED_FILE) }
}
