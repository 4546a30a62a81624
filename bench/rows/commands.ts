import { NEEDLES } from '../corpus/generate.ts'
import { BARE_NODE, HAS_RIPGREP, ripgrep } from '../support/baselines.ts'
import { type Bench, type Group, indexedHomes, prints } from '../support/bench.ts'
import type { Home } from '../support/home.ts'
import { compare, type Job, warmUp } from '../support/measure.ts'
import { startSession } from '../support/peer.ts'
import { ratio } from '../support/report.ts'

const HAS_TARGET = /^`(?:search|status|check|handoff)`/

export const commands: Group = {
  title: 'Commands, when indexed',
  async *figures(bench) {
    for await (const home of indexedHomes(bench, 'small', 'code-mode', 'crowded')) {
      const corpus = home.name
      const jobs = jobsIn(bench, home)
      await warmUp(home, [...jobs.values()])
      const [n, ...costs] = await compare(home, 3 * bench.runs, [BARE_NODE, ...jobs.values()])
      yield { work: 'N', corpus, quantities: [{ value: n.cpuMs, unit: 'ms CPU' }], cost: n }
      for (const [index, work] of [...jobs.keys()].entries()) {
        const cost = costs[index]!
        yield { work, corpus, quantities: [ratio(cost, n, 'N', HAS_TARGET.test(work) ? 2.5 : undefined)], cost }
      }
    }
  },
}

function jobsIn(bench: Bench, home: Home): Map<string, Job> {
  const peer = startSession(home)
  const edited = peer.works()
  const cli = (args: string[], expected: string): Job => ({ command: [bench.cli, ...args], check: prints(expected) })
  const jobs = new Map([
    ['`search`, a rare word', cli(['search', NEEDLES.prompt], NEEDLES.prompt)],
    ['`search`, a common word', cli(['search', 'property'], 'property')],
    [
      '`search`, a question',
      cli(['search', 'Why does the type of this property depend on its return value?'], 'property'),
    ],
    ['`search`, Chinese', cli(['search', '类型'], '类型')],
    [
      '`search`, with news to catch up on',
      { ...cli(['search', 'news'], 'src/news-'), prepare: () => void peer.works() },
    ],
    ['`status`', cli(['status'], 'Round the cart total')],
    ['`sessions`', cli(['sessions'], 'Round the cart total')],
    ['`check`', { ...cli(['check', edited], edited), exitCode: 1 }],
    ['`handoff`, a short session', cli(['handoff', peer.sessionId], edited)],
    ['`handoff`, the largest session', cli(['handoff', home.files[0]!.sessionId], NEEDLES.prompt)],
    ['`note`', cli(['note', 'Leave the lockfile alone'], 'Noted')],
    ['`claim`', cli(['claim', 'migrations'], 'migrations')],
    ['`release`', cli(['release', 'migrations'], 'migrations')],
    ['`mode`', cli(['mode', '--session', peer.sessionId], 'both')],
  ])
  return HAS_RIPGREP ? jobs.set('ripgrep', ripgrep(NEEDLES.prompt, home.folder)) : jobs
}
