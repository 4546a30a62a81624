import assert from 'node:assert/strict'
import { chmodSync, realpathSync } from 'node:fs'
import { createRequire } from 'node:module'
import { fileURLToPath } from 'node:url'
import { execaSync } from 'execa'
import { type SessionFile, total } from '../corpus/generate.ts'
import { type Bench, prints } from './bench.ts'
import type { Job } from './measure.ts'

/** N: what it costs to start Node. */
export const BARE_NODE: Job = { command: ['node', '-e', '0'] }

/** R: the plain way to read these files. */
export function readline(bench: Bench, files: readonly SessionFile[]): Job {
  return countingRecords(files, bench.workload('readline'))
}

export function countingRecords(files: readonly SessionFile[], ...script: string[]): Job {
  return {
    command: ['node', ...script],
    prepare: () => JSON.stringify(files),
    check: (records) => assert.equal(Number(records), total(files, 'records')),
  }
}

/** The native binary without its Node launcher, which would otherwise mark it as executable. */
export function ccusage(): Job {
  const launcher = realpathSync(fileURLToPath(import.meta.resolve('ccusage/package.json')))
  const binary = createRequire(launcher).resolve(`@ccusage/ccusage-${process.platform}-${process.arch}/bin/ccusage`)
  chmodSync(binary, 0o755)
  return {
    command: [binary, 'codex', 'session', '--offline', '--json'],
    check: (report) => assert.match(report, /"totalTokens": ?[1-9]/),
  }
}

export const HAS_RIPGREP = !execaSync('rg', ['--version'], { reject: false }).failed

export function ripgrep(word: string, path: string): Job {
  return {
    command: ['rg', '--ignore-case', '--only-matching', '--hidden', '--glob=*.jsonl', word, path],
    check: prints(word),
  }
}
