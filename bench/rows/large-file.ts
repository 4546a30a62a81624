import { NEEDLES } from '../corpus/generate.ts'
import { HAS_RIPGREP, readline, ripgrep } from '../support/baselines.ts'
import { type Group, prints } from '../support/bench.ts'
import { emptyStore, unindexed } from '../support/home.ts'
import { compare, type Job } from '../support/measure.ts'
import { ratio } from '../support/report.ts'

export const largeFile: Group = {
  title: 'The largest file, with no index',
  async *figures(bench) {
    for (const indexed of bench.homes('legacy', 'code-mode', 'workbuddy', 'talkative', 'tenfold')) {
      const home = unindexed(indexed)
      const file = home.files[0]!
      const cold = (args: string[], expected: string): Job => ({
        command: [bench.cli, ...args],
        prepare: () => emptyStore(home),
        check: prints(expected),
      })
      const deep = (word: string) => cold(['search', word, '--deep', '--session', file.sessionId], word)
      const [r, handoff, rare, common, rival] = await compare(home, home.name === 'tenfold' ? 1 : bench.runs, [
        readline(bench, [file]),
        cold(['handoff', file.path], NEEDLES.prompt),
        deep(NEEDLES.output),
        deep('return'),
        ...(HAS_RIPGREP ? [ripgrep(NEEDLES.output, file.path)] : []),
      ])
      const costs = {
        '`handoff FILE`': handoff,
        '`search --deep`, a rare word': rare,
        '`search --deep`, a common word': common,
      }
      for (const [work, cost] of Object.entries(costs))
        yield { work, corpus: home.name, quantities: [ratio(cost, r, 'R', 0.6)], cost, maxMiB: 120 }
      if (rival) yield { work: 'ripgrep', corpus: home.name, quantities: [ratio(rival, r, 'R')], cost: rival }
    }
  },
}
