import assert from 'node:assert/strict'
import { cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { execa } from 'execa'
import { ageStore } from '../corpus/age.ts'
import { type CorpusName, emptyStore, type Home, withDataFolder } from './home.ts'
import type { Installation } from './install.ts'
import { makeOnce } from './kept.ts'
import { inside } from './measure.ts'
import type { Figure } from './report.ts'

/** Between releases, the tables change while the format's number stays. */
const STORE_VERSION = readFileSync(join(import.meta.dirname, '../../packages/bus/src/schema.ts'), 'utf8')

/** What every group of rows works with. */
export interface Bench extends Installation {
  /** Those of the corpora that the person has not left out. Each is generated when it is first reached. */
  homes(...names: CorpusName[]): Iterable<Home>
  /** How often to run a job that takes seconds. Quick jobs run a multiple of it. */
  runs: number
}

export interface Group {
  title: string
  figures(bench: Bench): AsyncIterable<Figure>
}

/** Like `homes`, with all history read, and nothing that an earlier group stored. */
export async function* indexedHomes(bench: Bench, ...names: CorpusName[]): AsyncGenerator<Home> {
  for (const home of bench.homes(...names)) {
    const pristine = withDataFolder(home, 'indexed-data')
    await makeOnce(pristine.dataFolder, STORE_VERSION, async () => {
      emptyStore(pristine)
      if (home.name === 'year') await ageStore(pristine)
    })
    await execa(bench.cli, ['index'], inside(pristine))
    emptyStore(home)
    cpSync(pristine.dataFolder, home.dataFolder, { recursive: true })
    yield home
  }
}

/** A check that the output has this text. */
export function prints(text: string): (output: string) => void {
  return (output) => assert.ok(output.includes(text), `Expected "${text}" in:\n${output.slice(0, 2000)}`)
}
