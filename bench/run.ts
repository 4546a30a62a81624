// Times the packed builds beside their baselines. docs/performance.md describes the method.
import { mkdtempSync, rmSync } from 'node:fs'
import { cpus, tmpdir, totalmem } from 'node:os'
import { join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { commands } from './rows/commands.ts'
import { dsh } from './rows/dsh.ts'
import { idle, tail } from './rows/following.ts'
import { hooks } from './rows/hooks.ts'
import { indexing } from './rows/indexing.ts'
import { largeFile } from './rows/large-file.ts'
import { library } from './rows/library.ts'
import { looks } from './rows/looks.ts'
import { mcp } from './rows/mcp.ts'
import { reading } from './rows/reading.ts'
import { syncTab } from './rows/sync-tab.ts'
import { printScores } from './score/scores.ts'
import { HAS_RIPGREP } from './support/baselines.ts'
import type { Bench, Group } from './support/bench.ts'
import { openHome } from './support/home.ts'
import { install } from './support/install.ts'
import { printFigure, printHeading } from './support/report.ts'

const GROUPS: Record<string, Group> = {
  reading,
  indexing,
  'large-file': largeFile,
  commands,
  hooks,
  looks,
  library,
  mcp,
  tail,
  idle,
  dsh,
  'sync-tab': syncTab,
}

const USAGE = `Usage: pnpm bench [GROUP]... [--corpus NAME]... [--scale 1] [--runs 3] [--keep FOLDER]
       pnpm bench --sessions FOLDER [--questions FILE] [--facts FILE]

Groups: ${Object.keys(GROUPS).join(', ')}
--scale  multiplies the size of every corpus
--keep   keeps the builds and corpora in this folder, and uses those that are there
--sessions  scores search and briefs instead, on a folder of sessions laid out like a home folder`

const { values: options, positionals: chosen } = parseArgs({
  allowPositionals: true,
  options: {
    corpus: { type: 'string', multiple: true },
    scale: { type: 'string', default: '1' },
    runs: { type: 'string', default: '3' },
    keep: { type: 'string' },
    sessions: { type: 'string' },
    questions: { type: 'string' },
    facts: { type: 'string' },
    help: { type: 'boolean' },
  },
})
const [scale, runs] = [Number(options.scale), Number(options.runs)]
const lacksInput = Boolean(options.sessions) !== Boolean(options.questions ?? options.facts)
if (options.help || lacksInput || !(scale > 0 && runs >= 1) || chosen.some((name) => !Object.hasOwn(GROUPS, name))) {
  console.error(USAGE)
  process.exit(options.help ? 0 : 2)
}

if (options.sessions) {
  await printScores(options.sessions, options)
  process.exit(0)
}

const folder = options.keep ? resolve(options.keep) : mkdtempSync(join(tmpdir(), 'agent-sync-bench-'))
process.on('SIGINT', () => process.exit(130))
if (!options.keep) process.on('exit', () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }))

const memoryGiB = Math.round(totalmem() / 2 ** 30)
console.log(`${cpus().length} × ${cpus()[0]?.model}, ${memoryGiB} GiB, Node ${process.versions.node}, scale ${scale}`)
if (!HAS_RIPGREP) console.log('ripgrep is not on PATH, so its rows are left out.')

const bench: Bench = {
  ...(await install(join(folder, 'installed'))),
  runs,
  *homes(...names) {
    for (const name of names) if (options.corpus?.includes(name) ?? true) yield openHome(folder, name, scale)
  },
}

for (const [name, group] of Object.entries(GROUPS)) {
  if (chosen.length > 0 && !chosen.includes(name)) continue
  printHeading(group.title)
  try {
    for await (const figure of group.figures(bench)) printFigure(figure)
  } catch (error) {
    console.error(`The group "${name}" failed:`, error)
    process.exitCode = 1
  }
}
