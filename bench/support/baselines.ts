import assert from 'node:assert/strict'
import { execaSync } from 'execa'
import { type SessionFile, total } from '../corpus/generate.ts'
import { type Bench, prints } from './bench.ts'
import type { Job } from './measure.ts'

/** N: what it costs to start Node. */
export const BARE_NODE: Job = { command: ['node', '-e', '0'] }

/** R: the plain way to read these files. */
export function readline(bench: Bench, files: readonly SessionFile[]): Job {
  return {
    command: ['node', bench.workload('readline')],
    prepare: () => JSON.stringify(files),
    check: (records) => assert.equal(Number(records), total(files, 'records')),
  }
}

export const HAS_RIPGREP = !execaSync('rg', ['--version'], { reject: false }).failed

export function ripgrep(word: string, path: string): Job {
  return {
    command: ['rg', '--ignore-case', '--only-matching', '--hidden', '--glob=*.jsonl', word, path],
    check: prints(word),
  }
}
