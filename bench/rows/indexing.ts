import assert from 'node:assert/strict'
import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import type { SourceHealth } from '@agent-sync/core/internal'
import { total } from '../corpus/generate.ts'
import { readline } from '../support/baselines.ts'
import type { Bench, Group } from '../support/bench.ts'
import { emptyStore, type Home, unindexed } from '../support/home.ts'
import { compare, type Job } from '../support/measure.ts'
import { ratio } from '../support/report.ts'

export const indexing: Group = {
  title: 'A first index',
  async *figures(bench) {
    for (const indexed of bench.homes('real', 'usual', 'large', 'year')) {
      const home = unindexed(indexed)
      const runs = home.name === 'large' || home.name === 'year' ? 1 : bench.runs
      const [r, cost] = await compare(home, runs, [readline(bench, home.files), index(bench, home)])
      const share = { value: (100 * storeBytes(home)) / total(home.files, 'bytes'), unit: '% on disk' }
      const quantities = [ratio(cost, r, 'R', home.name === 'real' ? 1.4 : undefined), share]
      yield { work: '`index`', corpus: home.name, quantities, cost }
    }
  },
}

function index(bench: Bench, home: Home): Job {
  return {
    command: [bench.cli, 'index', '--json'],
    prepare: () => emptyStore(home),
    check(output) {
      const { sources } = JSON.parse(output) as { sources: Record<string, SourceHealth> }
      const lines = Object.values(sources).reduce((sum, source) => sum + source.lines, 0)
      assert.equal(lines, total(home.files, 'records'))
    },
  }
}

function storeBytes({ dataFolder }: Home): number {
  const files = readdirSync(dataFolder, { withFileTypes: true }).filter((entry) => entry.isFile())
  return files.reduce((sum, { name }) => sum + statSync(join(dataFolder, name)).size, 0)
}
