import assert from 'node:assert/strict'
import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import type { SourceHealth } from '@agent-sync/core/internal'
import { execa } from 'execa'
import { total } from '../corpus/generate.ts'
import { readline } from '../support/baselines.ts'
import type { Bench, Group } from '../support/bench.ts'
import { emptyStore, type Home } from '../support/home.ts'
import { compare, inside, type Job } from '../support/measure.ts'
import { ratio } from '../support/report.ts'

export const indexing: Group = {
  title: 'A first index',
  async *figures(bench) {
    for (const home of bench.homes(
      'legacy',
      'code-mode',
      'workbuddy',
      'talkative',
      'recordings',
      'tenfold',
      'crowded',
    )) {
      const isSlow = ['recordings', 'tenfold', 'crowded'].includes(home.name)
      const [r, cost] = await compare(home, isSlow ? 1 : bench.runs, [readline(bench, home.files), index(bench, home)])
      const share = (100 * storeBytes(home)) / total(home.files, 'bytes')
      const quantities = [
        ratio(cost, r, 'R', 0.75),
        { value: share, unit: '% on disk', target: 8 },
        { value: await countEvents(bench, home), unit: 'events' },
      ]
      yield { work: '`index`', corpus: home.name, quantities, cost, maxMiB: 150 }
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

/** Also checks that every prompt was stored. */
async function countEvents(bench: Bench, home: Home): Promise<number> {
  let events = 0
  let prompts = 0
  for await (const line of execa(bench.cli, ['export', '--all'], { ...inside(home), buffer: false })) {
    const { kind, delegated } = JSON.parse(line) as { kind: string; delegated?: true }
    events++
    if (kind === 'prompt' && !delegated) prompts++
  }
  assert.equal(prompts, total(home.files, 'prompts'))
  return events
}
