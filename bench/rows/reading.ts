import assert from 'node:assert/strict'
import { total } from '../corpus/generate.ts'
import { MB } from '../corpus/shapes.ts'
import { ccusage, countingRecords, readline } from '../support/baselines.ts'
import type { Bench, Group } from '../support/bench.ts'
import type { Home } from '../support/home.ts'
import { compare, type Job } from '../support/measure.ts'
import { ratio } from '../support/report.ts'

export const reading: Group = {
  title: 'Files to envelopes',
  async *figures(bench) {
    for (const home of bench.homes('legacy', 'code-mode', 'workbuddy', 'claude-code', 'talkative', 'recordings')) {
      const { name: corpus, files } = home
      const rivals = files.every(({ participant }) => participant === 'codex') ? [ccusage()] : []
      const [r, cost, split, parsed, rival] = await compare(home, bench.runs, [
        readline(bench, files),
        envelopes(bench, home),
        countingRecords(files, bench.workload('lines')),
        countingRecords(files, bench.workload('lines'), 'parse'),
        ...rivals,
      ])
      const size = [
        { value: total(files, 'bytes') / MB, unit: 'MB' },
        { value: total(files, 'records'), unit: 'records' },
        { value: r.cpuMs, unit: 'ms CPU' },
      ]
      yield { work: 'R', corpus, quantities: size, cost: r }
      yield { work: '`readSession`', corpus, quantities: [ratio(cost, r, 'R', 0.3)], cost }
      yield { work: 'Splitting lines', corpus, quantities: [ratio(split, r, 'R')], cost: split }
      yield { work: 'Splitting, and `JSON.parse` of each', corpus, quantities: [ratio(parsed, r, 'R')], cost: parsed }
      if (rival) yield { work: 'ccusage, token counts only', corpus, quantities: [ratio(rival, r, 'R')], cost: rival }
    }
  },
}

function envelopes(bench: Bench, { files }: Home): Job {
  const expected = { records: total(files, 'records'), prompts: total(files, 'prompts'), faults: 0 }
  return {
    command: ['node', bench.workload('envelopes')],
    prepare: () => JSON.stringify(files),
    check: (found) => assert.deepEqual(JSON.parse(found), expected),
  }
}
