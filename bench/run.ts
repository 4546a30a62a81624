// Times the packed builds beside their baselines. docs/performance.md describes the method.
import { mkdtempSync, rmSync } from 'node:fs'
import { cpus, tmpdir, totalmem } from 'node:os'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { SHAPES } from './corpus/shapes.ts'
import { age } from './rows/age.ts'
import { commands } from './rows/commands.ts'
import { dsh } from './rows/dsh.ts'
import { idle, tail } from './rows/following.ts'
import { hooks } from './rows/hooks.ts'
import { indexing } from './rows/indexing.ts'
import { largeFile } from './rows/large-file.ts'
import { library } from './rows/library.ts'
import { musts } from './rows/musts.ts'
import { looks } from './rows/looks.ts'
import { mcp } from './rows/mcp.ts'
import { page } from './rows/page.ts'
import { printScores } from './score/scores.ts'
import { HAS_RIPGREP } from './support/baselines.ts'
import type { Bench, Group } from './support/bench.ts'
import { openHome } from './support/home.ts'
import { install } from './support/install.ts'
import { printFigure, printHeading } from './support/report.ts'

const GROUPS: Record<string, Group> = {
  musts,
  indexing,
  'large-file': largeFile,
  commands,
  hooks,
  looks,
  age,
  library,
  mcp,
  tail,
  idle,
  dsh,
  page,
}

/** The rows of `musts` are among the others', and `idle` waits for four minutes. */
const ON_REQUEST = ['musts', 'idle']

const USAGE = `Usage: pnpm bench [GROUP]... [--corpus NAME]... [--sessions FOLDER] [--keep FOLDER] [--scale 1] [--seed 1] [--runs 3]
       pnpm bench --sessions FOLDER [--questions FILE] [--facts FILE]

Groups: ${Object.keys(GROUPS).join(', ')}. With none, all but ${ON_REQUEST.join(' and ')}.
Corpora: ${[...Object.keys(SHAPES), 'real'].join(', ')}
--sessions  real sessions, in a folder laid out like a home folder. With labels, search and briefs are scored on them
--keep      keeps the builds, corpora and stores in this folder, and uses those that are there
--scale     multiplies the size of every corpus`

const { values: options, positionals: chosen } = parseArgs({
  allowPositionals: true,
  options: {
    corpus: { type: 'string', multiple: true },
    scale: { type: 'string', default: '1' },
    seed: { type: 'string', default: '1' },
    runs: { type: 'string', default: '3' },
    keep: { type: 'string' },
    sessions: { type: 'string' },
    questions: { type: 'string' },
    facts: { type: 'string' },
    help: { type: 'boolean' },
  },
})
const [scale, seed, runs] = [Number(options.scale), Number(options.seed), Number(options.runs)]
const { sessions } = options
const hasLabels = Boolean(options.questions ?? options.facts)
const lacksInput = hasLabels && !sessions
if (
  options.help ||
  lacksInput ||
  !(scale > 0 && seed >= 0 && runs >= 1) ||
  chosen.some((name) => !Object.hasOwn(GROUPS, name))
) {
  console.error(USAGE)
  process.exit(options.help ? 0 : 2)
}

if (sessions && hasLabels) {
  await printScores(sessions, options)
  process.exit(0)
}

const folder = options.keep ? resolve(options.keep) : mkdtempSync(join(tmpdir(), 'agent-sync-bench-'))
process.on('SIGINT', () => process.exit(130))
if (!options.keep) process.on('exit', () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }))

const memoryGiB = Math.round(totalmem() / 2 ** 30)
console.log(`${cpus().length} × ${cpus()[0]?.model}, ${memoryGiB} GiB, Node ${process.versions.node}, scale ${scale}`)
if (!HAS_RIPGREP) console.log('ripgrep is not on PATH, so its rows are left out.')
if (!sessions) console.log('No --sessions were given, so the rows on real sessions are left out.')

const bench: Bench = {
  ...(await install(join(folder, 'installed'))),
  runs,
  *homes(...names) {
    const wanted = names.filter((name) => (options.corpus?.includes(name) ?? true) && (name !== 'real' || sessions))
    for (const name of wanted) yield openHome(folder, name, { scale, seed, sessions })
  },
}

for (const [name, group] of Object.entries(GROUPS)) {
  if (chosen.length > 0 ? !chosen.includes(name) : ON_REQUEST.includes(name)) continue
  printHeading(group.title)
  try {
    for await (const figure of group.figures(bench)) printFigure(figure)
  } catch (error) {
    console.error(`The group "${name}" failed:`, error)
    process.exitCode = 1
  }
}
