import { existsSync, globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { type Corpus, generateCorpus } from '../corpus/generate.ts'
import { repeatRecordings } from '../corpus/recordings.ts'
import { MB, scaled, SHAPES } from '../corpus/shapes.ts'

export type CorpusName = keyof typeof SHAPES | 'recordings'

/** A scratch home folder that holds one corpus. */
export interface Home extends Corpus {
  name: CorpusName
  folder: string
  dataFolder: string
  /** All that a timed process inherits. */
  env: Record<string, string>
}

const RECORDINGS_BYTES = 300 * MB

/** Generates the corpus, unless it is there. */
export function openHome(parent: string, name: CorpusName, scale: number): Home {
  const folder = join(parent, `${name}-${scale}`)
  const manifest = join(folder, 'corpus.json')
  if (!existsSync(manifest)) {
    rmSync(folder, { recursive: true, force: true })
    mkdirSync(join(folder, 'tmp'), { recursive: true })
    writeFileSync(manifest, JSON.stringify(writeCorpus(folder, name, scale)))
  }
  const dataFolder = join(folder, 'data')
  const env = {
    PATH: [dirname(process.execPath), process.env.PATH].join(delimiter),
    HOME: folder,
    TMPDIR: join(folder, 'tmp'),
    LANG: 'C.UTF-8',
    AGENT_SYNC_HOME: dataFolder,
  }
  const corpus = JSON.parse(readFileSync(manifest, 'utf8')) as Corpus
  removeLiveSessions(folder, corpus)
  // Otherwise whichever job runs first pays for filling the page cache.
  for (const { path } of corpus.files) readFileSync(path)
  return { ...corpus, name, folder, dataFolder, env }
}

/** The same files, with a data folder of its own that starts empty. */
export function unindexed(home: Home): Home {
  const dataFolder = join(home.folder, 'cold-data')
  const cold = { ...home, dataFolder, env: { ...home.env, AGENT_SYNC_HOME: dataFolder } }
  emptyStore(cold)
  return cold
}

export function emptyStore({ dataFolder }: Home): void {
  rmSync(dataFolder, { recursive: true, force: true })
}

/** Those that an earlier group started. */
function removeLiveSessions(folder: string, { files }: Corpus): void {
  const generated = new Set(files.map(({ path }) => path))
  for (const name of globSync('.codex/**/*.jsonl', { cwd: folder })) {
    if (!generated.has(join(folder, name))) rmSync(join(folder, name))
  }
}

function writeCorpus(folder: string, name: CorpusName, scale: number): Corpus {
  if (name === 'recordings') return repeatRecordings(folder, RECORDINGS_BYTES * scale)
  return generateCorpus(folder, scaled(SHAPES[name], name === 'small' ? 1 : scale))
}
