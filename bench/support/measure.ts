import { type Result, execa } from 'execa'
import type { Home } from './home.ts'

export interface Cost {
  /** User and system time, of all threads and children. */
  cpuMs: number
  wallMs: number
  peakMiB: number
}

export interface Job {
  command: readonly string[]
  /** Where it runs, if not where the others do. */
  home?: Home
  /** Untimed, before each run. What it returns is the run's stdin. */
  prepare?: () => string | void
  /** Throws unless the work was done. */
  check?: (stdout: string) => void
  exitCode?: number
}

/** GNU time knows the peak memory, but rounds times to 10 ms. Bash's own `time` gives milliseconds. */
const TIMER = ['--quiet', '--format=%M', 'bash', '--norc', '-c', 'TIMEFORMAT="%3R %3U %3S"; time "$@"', 'bash']

const WARMING_RUNS = 6

/** Runs a process to its end in the home's project. */
export async function measure(usual: Home, job: Job): Promise<Cost> {
  const { command, home = usual, prepare, check, exitCode = 0 } = job
  const input = prepare?.() ?? ''
  const result = await execa('time', [...TIMER, ...command], { ...inside(home), input, reject: false, maxBuffer: 1e9 })
  if (result.exitCode !== exitCode) throw failure(result)
  check?.(result.stdout)
  const [wall = 0, user = 0, system = 0, peakKiB = 0] = result.stderr.split(/\s+/).slice(-4).map(Number)
  return { cpuMs: (user + system) * 1000, wallMs: wall * 1000, peakMiB: peakKiB / 1024 }
}

/** Runs the jobs in turn, so that a change in the machine's speed hits all alike. Gives each one's medians. */
export async function compare<const Jobs extends readonly Job[]>(home: Home, runs: number, jobs: Jobs) {
  const costs = jobs.map((): Cost[] => [])
  for (let run = 0; run < runs; run++) {
    for (const [index, job] of jobs.entries()) costs[index]!.push(await measure(home, job))
  }
  return costs.map(medianCost) as { [Index in keyof Jobs]: Cost }
}

/** For the quick commands, whose first runs fill the CLI's code cache. */
export async function warmUp(home: Home, jobs: readonly Job[]): Promise<void> {
  await compare(home, WARMING_RUNS, jobs)
}

export function inside({ project: cwd, env }: Home) {
  return { cwd, env, extendEnv: false }
}

export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1]!
}

function medianCost(costs: Cost[]): Cost {
  const median = (key: keyof Cost) =>
    percentile(
      costs.map((cost) => cost[key]),
      0.5,
    )
  return { cpuMs: median('cpuMs'), wallMs: median('wallMs'), peakMiB: median('peakMiB') }
}

function failure({ command, exitCode, stderr, shortMessage }: Result): Error {
  return new Error(`${command.slice(0, 400)} exited with ${exitCode}\n${String(stderr || shortMessage)}`)
}
