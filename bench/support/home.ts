import { existsSync, globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { type Corpus, generateCorpus } from '../corpus/generate.ts'
import { scaled, SHAPES } from '../corpus/shapes.ts'
import { copySessions } from '../corpus/supplied.ts'
import { ADAPTERS } from '../workloads/adapters.ts'

export type CorpusName = keyof typeof SHAPES | 'real'

/** A scratch home folder that holds one corpus. */
export interface Home extends Corpus {
  name: CorpusName
  folder: string
  dataFolder: string
  /** All that a timed process inherits. */
  env: Record<string, string>
}

export interface CorpusOptions {
  scale: number
  seed: number
  /** Where the `real` corpus is copied from. */
  sessions?: string | undefined
}

/** Generates the corpus, unless it is there. */
export function openHome(parent: string, name: CorpusName, options: CorpusOptions): Home {
  const folder = join(parent, `${name}-${options.scale}-${options.seed}`)
  const manifest = join(folder, 'corpus.json')
  if (!existsSync(manifest)) {
    rmSync(folder, { recursive: true, force: true })
    mkdirSync(join(folder, 'tmp'), { recursive: true })
    writeFileSync(manifest, JSON.stringify(writeCorpus(folder, name, options)))
  }
  const env = {
    PATH: [dirname(process.execPath), process.env.PATH].join(delimiter),
    HOME: folder,
    TMPDIR: join(folder, 'tmp'),
    LANG: 'C.UTF-8',
  }
  const corpus = JSON.parse(readFileSync(manifest, 'utf8')) as Corpus
  removeLiveSessions(folder, corpus)
  return withDataFolder({ ...corpus, name, folder, dataFolder: '', env }, 'data')
}

/** The same files, with another data folder. */
export function withDataFolder(home: Home, name: string): Home {
  const dataFolder = join(home.folder, name)
  return { ...home, dataFolder, env: { ...home.env, AGENT_SYNC_HOME: dataFolder } }
}

/** The same files in the page cache, with a data folder of its own that starts empty. */
export function unindexed(home: Home): Home {
  const cold = withDataFolder(home, 'cold-data')
  emptyStore(cold)
  for (const { path } of home.files) readFileSync(path)
  return cold
}

export function emptyStore(home: Home): void {
  rmSync(home.dataFolder, { recursive: true, force: true })
  mkdirSync(home.dataFolder, { mode: 0o700 })
  configure(home)
}

export function configure({ dataFolder }: Home, settings: object = {}): void {
  const participants = ADAPTERS.map(({ participant }) => participant)
  writeFileSync(join(dataFolder, 'config.json'), JSON.stringify({ participants, ...settings }))
}

/** Those that an earlier group started. */
function removeLiveSessions(folder: string, { files }: Corpus): void {
  const generated = new Set(files.map(({ path }) => path))
  for (const name of globSync('.codex/sessions/**/*.jsonl', { cwd: folder })) {
    if (!generated.has(join(folder, name))) rmSync(join(folder, name))
  }
}

function writeCorpus(folder: string, name: CorpusName, { scale, seed, sessions }: CorpusOptions): Corpus {
  if (name === 'real') return copySessions(folder, sessions!)
  return generateCorpus(folder, scaled(SHAPES[name], name === 'small' ? 1 : scale), seed)
}
