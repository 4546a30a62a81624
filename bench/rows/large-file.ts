import { NEEDLES } from '../corpus/generate.ts'
import { HAS_RIPGREP, readline, ripgrep } from '../support/baselines.ts'
import { type Bench, type Group, indexedHomes, prints } from '../support/bench.ts'
import { emptyStore, type Home, unindexed } from '../support/home.ts'
import { compare, type Job } from '../support/measure.ts'
import { type Figure, ratio } from '../support/report.ts'

const MAX_MIB = 150

export const largeFile: Group = {
  title: 'The largest file',
  async *figures(bench) {
    for await (const home of indexedHomes(bench, 'usual', 'large')) yield* timeLargestFile(bench, home)
  },
}

export async function* timeLargestFile(bench: Bench, home: Home): AsyncGenerator<Figure> {
  const file = home.files[0]!
  const cold = unindexed(home)
  const warm = (args: string[], expected: string): Job => ({ command: [bench.cli, ...args], check: prints(expected) })
  const deep = (word: string) => warm(['search', word, '--deep', '--session', file.sessionId], word)
  const withNoIndex = (job: Job): Job => ({ ...job, home: cold, prepare: () => emptyStore(cold) })
  const rows: [string, Job, number?][] = [
    ['`search --deep`, a rare word', deep(NEEDLES.output), home.name === 'large' ? 0.3 : undefined],
    ['`search --deep`, a common word', deep('return')],
    ['`handoff SESSION`', warm(['handoff', file.sessionId], NEEDLES.prompt)],
    ['`search --deep`, a rare word, with no index', withNoIndex(deep(NEEDLES.output))],
    ['`search --deep`, a common word, with no index', withNoIndex(deep('return'))],
    ['`handoff FILE`, with no index', withNoIndex(warm(['handoff', file.path], NEEDLES.prompt))],
  ]
  const rival = HAS_RIPGREP ? [ripgrep(NEEDLES.output, file.path)] : []
  const jobs = [...rows.map(([, job]) => job), ...rival]
  const [r, ...costs] = await compare(home, home.name === 'large' ? 1 : bench.runs, [readline(bench, [file]), ...jobs])
  const corpus = `${home.name}, ${Math.round(file.bytes / 1e6)} MB`
  for (const [index, cost] of costs.entries()) {
    const [work = 'ripgrep', , target] = rows[index] ?? []
    yield { work, corpus, quantities: [ratio(cost, r, 'R', target)], cost, maxMiB: rows[index] && MAX_MIB }
  }
}
