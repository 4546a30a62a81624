// Times looks in fresh processes beside `git status` and `node -e 0`, and checkpoints in this one. It needs bash.
import assert from 'node:assert/strict'
import { execFileSync, spawnSync } from 'node:child_process'
import { appendFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { fileURLToPath } from 'node:url'
import { build } from 'tsup'
import { checkpoint, openStore } from '../src/index.ts'

const RUNS = 9
const MODIFIED = 20
const SIZES = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1000, 10_000, 100_000]

const scratch = mkdtempSync(join(tmpdir(), 'workspace-bench-'))
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }))
const env = { PATH: process.env.PATH, HOME: scratch, TIMEFORMAT: '%3U %3S' }
const entry = [fileURLToPath(import.meta.resolve('./hook.ts'))]
await build({ entry, outDir: scratch, format: 'cjs', minify: true, noExternal: [/./], config: false, silent: true })

/** The CPU time of a command and its children. */
function cpuMs(command: string[], expected?: string): number {
  const { stdout, stderr, status } = spawnSync('bash', ['--norc', '-c', 'time "$@"', 'bash', ...command], {
    env,
    encoding: 'utf8',
  })
  assert.deepEqual([status, stdout], [0, expected ?? stdout], stderr)
  return stderr.split(' ').reduce((sum, seconds) => sum + Number(seconds) * 1000, 0)
}

async function measure(size: number): Promise<Record<string, number>> {
  const root = join(scratch, String(size))
  const fileAt = (index: number) => join(root, `src/${index % 40}/${Math.floor(index / 2000)}/file-${index}.ts`)
  for (let index = 0; index < size; index++) {
    mkdirSync(dirname(fileAt(index)), { recursive: true })
    writeFileSync(fileAt(index), `export const value = ${index % 500}\n`.repeat(40))
  }
  const identity = '-c user.name=Bench -c user.email=bench@example.com -c maintenance.auto=false'
  // Git reads a file again if it is no older than the index, so the index is written a second later.
  execFileSync('bash', ['--norc', '-c', `sleep 1 && git init -q && git add -A && git ${identity} commit -qm all`], {
    cwd: root,
    env,
  })
  const edit = (index: number) => appendFileSync(fileAt(index), '// edited\n')
  for (let index = 0; index < MODIFIED; index++) edit(index)

  const hook = (moment: string) => [
    process.execPath,
    join(scratch, 'hook.cjs'),
    moment,
    root,
    `${root}-store`,
    `${root}.json`,
  ]
  const runs = Array.from({ length: RUNS }, (_, run) => {
    const node = cpuMs([process.execPath, '-e', '0'])
    const status = cpuMs(['git', '--no-optional-locks', '-C', root, 'status', '--porcelain'])
    cpuMs(hook('before'))
    const [before, unchanged] = [cpuMs(hook('before')), cpuMs(hook('after'), '0')]
    edit(MODIFIED + run)
    return { node, status, before, unchanged, edited: cpuMs(hook('after'), '1') }
  })
  const median = (name: keyof (typeof runs)[0]) => runs.map((run) => run[name]).sort((a, b) => a - b)[RUNS >> 1]!

  const delay = monitorEventLoopDelay({ resolution: 1 })
  delay.enable()
  const started = process.cpuUsage()
  await checkpoint(root, { store: openStore(`${root}-store`) })
  const { user, system } = process.cpuUsage(started)
  delay.disable()
  return {
    'node -e 0': median('node'),
    'git status': median('status'),
    look: median('before'),
    'changesSince, no change': median('unchanged'),
    'changesSince, one edit': median('edited'),
    checkpoint: (user + system) / 1000,
    'its longest block (wall)': delay.max / 1e6,
  }
}

for (const size of SIZES) {
  console.log(`\n${size} files, ${MODIFIED} of them modified`)
  for (const [name, ms] of Object.entries(await measure(size)))
    console.log(`  ${name.padEnd(28)}${ms.toFixed(0).padStart(6)} ms`)
}
