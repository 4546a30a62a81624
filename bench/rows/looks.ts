import assert from 'node:assert/strict'
import { appendFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { execaSync } from 'execa'
import { BARE_NODE } from '../support/baselines.ts'
import { type Bench, type Group, indexedHomes } from '../support/bench.ts'
import type { Home } from '../support/home.ts'
import { assertNoFault, callEvent } from '../support/hooks.ts'
import { compare, inside, type Job, warmUp } from '../support/measure.ts'
import { type Figure, ratio } from '../support/report.ts'

const FILES = 10_000
const UNCOMMITTED = 20
const GIT_STATUS: Job = { command: ['git', '--no-optional-locks', 'status', '--porcelain'] }

export const looks: Group = {
  title: 'A hook with a look, less `git status`',
  async *figures(bench) {
    for await (const home of indexedHomes(bench, 'small')) yield* timeLooks(bench, withCheckout(home))
  },
}

const fileAt = (project: string, index: number) => join(project, `module-${index % 100}`, `file-${index}.ts`)

function withCheckout(home: Home): Home {
  const project = join(home.folder, 'checkout')
  rmSync(project, { recursive: true, force: true })
  for (let index = 0; index < FILES; index++) {
    mkdirSync(join(fileAt(project, index), '..'), { recursive: true })
    writeFileSync(fileAt(project, index), `export const value = ${index}\n`.repeat(40))
  }
  const identity = ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', '-c', 'gc.auto=0']
  for (const args of [['init'], ['add', '.'], ['commit', '-qm', 'Start'], ['status']])
    execaSync('git', [...identity, ...args], inside({ ...home, project }))
  for (let index = 0; index < UNCOMMITTED; index++) appendFileSync(fileAt(project, index), '// Uncommitted\n')
  return { ...home, project }
}

async function* timeLooks(bench: Bench, home: Home): AsyncGenerator<Figure> {
  const sessionId = `looks-${Date.now()}`
  let calls = 0
  let written = 0
  const hook = (event: 'PreToolUse' | 'PostToolUse', program: string, work = () => {}): Job => ({
    command: [bench.cli, 'hook', 'codex'],
    prepare() {
      if (event === 'PreToolUse') calls++
      work()
      const call = { id: `call_${calls}`, tool: 'Bash', command: `${program} ${calls}` }
      return callEvent({ sessionId, cwd: home.project }, event, call)
    },
    check: () => assertNoFault(home),
  })
  const write = () => appendFileSync(fileAt(home.project, UNCOMMITTED + written++), '// Written\n')

  const jobs = {
    'Before a command': hook('PreToolUse', 'python3 check.py'),
    'After it, with no change': hook('PostToolUse', 'python3 check.py'),
    'Before another': hook('PreToolUse', 'python3 fix.py'),
    'After it has changed a clean file': hook('PostToolUse', 'python3 fix.py', write),
  }
  const reading = hook('PreToolUse', 'ls')
  const afterReading = hook('PostToolUse', 'ls')
  const all = [...Object.values(jobs), reading, afterReading]
  await warmUp(home, all)
  const [n, status, ...costs] = await compare(home, 7 * bench.runs, [BARE_NODE, GIT_STATUS, ...all])
  const rows = execaSync(bench.cli, ['changes', '--json', '--limit', '1000'], inside(home)).stdout.split('\n')
  assert.equal(rows.filter((row) => row.includes(sessionId)).length, written)

  const corpus = '10,000 files'
  for (const [index, work] of Object.keys(jobs).entries()) {
    const cost = costs[index]!
    yield { work, corpus, quantities: [ratio({ ...cost, cpuMs: cost.cpuMs - status.cpuMs }, n, 'N', 2.2)], cost }
  }
  const cost = costs.at(-2)!
  yield { work: 'Before a command that only reads, whole', corpus, quantities: [ratio(cost, n, 'N', 1.5)], cost }
}
