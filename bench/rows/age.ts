// What could grow with a store's age.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { execaSync } from 'execa'
import { sleeper, SLEEPERS, SLEEPERS_FILE } from '../corpus/age.ts'
import { type Bench, type Group, indexedHomes, prints } from '../support/bench.ts'
import { configure, type Home } from '../support/home.ts'
import { promptEvent } from '../support/hooks.ts'
import { inside, type Job, measure } from '../support/measure.ts'
import { startSession } from '../support/peer.ts'
import type { Figure } from '../support/report.ts'
import { timeJobs } from './commands.ts'

export const age: Group = {
  title: 'After a year of use',
  async *figures(bench) {
    for await (const home of indexedHomes(bench, 'year')) {
      yield* timeDigests(bench, home)
      yield* timeExcluding(bench, home)
      const cost = await measure(home, { command: [bench.cli, 'index'] })
      yield { work: '`index`, which erases what is excluded', corpus: home.name, quantities: [], cost }
    }
  },
}

export function timeDigests(bench: Bench, home: Home): AsyncGenerator<Figure> {
  const command = [bench.cli, 'hook', 'codex']
  const peer = startSession(home)
  const jobs: Record<string, Job> = {}
  for (const { days, sessionId, path } of home.files) {
    if (!days) continue
    const cwd = home.project
    let woken = 0
    jobs[`A digest for a chat that comes back after ${days} days`] = {
      command,
      prepare() {
        assert.ok(woken < SLEEPERS, 'No sleeping chat is left. Give fewer --runs.')
        peer.does((steps) => steps.edit(SLEEPERS_FILE))
        return promptEvent({ sessionId: sleeper(home, days, woken++).sessionId!, cwd })
      },
      check: prints('Leave migration'),
    }
    const run = (args: string[], input?: string) => execaSync(bench.cli, args, { ...inside(home), input }).stdout
    const used = JSON.parse(run(['changes', '--session', sessionId, '--json', '--limit', '1'])) as { path: string }
    run(['hook', 'codex'], promptEvent({ sessionId, cwd, path }))
    jobs[`A digest for a chat that has run for ${days} days`] = {
      command,
      prepare() {
        refillBudgets(home)
        peer.does((steps) => steps.run('npm test').edit(used.path))
        return promptEvent({ sessionId, cwd, path })
      },
      check: prints('changed since you last saw it'),
    }
  }
  return timeJobs(bench, home, 3, jobs)
}

/** So many digests in a minute would soon use up a chat's budget, and then cost nothing. */
function refillBudgets({ dataFolder }: Home): void {
  const db = new DatabaseSync(join(dataFolder, 'bus.sqlite'))
  db.exec("UPDATE states SET value = json_set(value, '$.paidAt', 0, '$.told', json('{}')) WHERE name = 'digest'")
  db.close()
}

/** Each is the first command after the change, so each runs once. */
export async function* timeExcluding(bench: Bench, home: Home): AsyncGenerator<Figure> {
  const projects = (...numbers: number[]) => numbers.map((number) => join(home.folder, 'work', `project-${number}`))
  startSession(home).does((steps) => steps.run(`cp ${join(projects(1)[0]!, 'payroll.csv')} .`).run('make payroll'))
  const search = [bench.cli, 'search', 'payroll']
  await measure(home, { command: search, check: prints('payroll.csv') })

  for (const [change, exclude] of Object.entries({ gains: projects(1, 2), loses: projects(1) })) {
    const cost = await measure(home, {
      command: search,
      prepare: () => configure(home, { exclude }),
      check: (output) => assert.ok(output.includes('make payroll') && !output.includes('payroll.csv'), output),
    })
    const quantities = [{ value: cost.wallMs, unit: 'ms', target: 1000 }]
    yield { work: `The command after \`exclude\` ${change} a project`, corpus: home.name, quantities, cost }
  }
}
