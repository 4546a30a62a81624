import { appendFileSync, mkdirSync, utimesSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { execaSync } from 'execa'
import { createRandom, type Random } from './random.ts'
import { FORMATS, type Shape } from './shapes.ts'
import { createWriter, type Language } from './text.ts'
import { createWork } from './work.ts'

export interface SessionFile {
  participant: string
  sessionId: string
  path: string
  bytes: number
  records: number
  /** What a reader must find. */
  prompts: number
}

export interface Corpus {
  /** The largest is first. */
  files: SessionFile[]
  /** The largest session's folder. */
  project: string
}

/** Each is in the largest session once: in its first prompt, and in an output that only a deep search reads. */
export const NEEDLES = { prompt: 'quokka', output: 'ECONNRESET' }

const MINUTE_MS = 60_000
const DAY_MS = 86_400_000
/** A session writes a megabyte in 40 minutes. */
const MS_PER_BYTE = 2.4

/** Writes the sessions under `home`. The seed decides all but the times, which count back from now. */
export function generateCorpus(home: string, shape: Shape): Corpus {
  const random = createRandom(shape.seed)
  const projects = Array.from({ length: shape.projects }, (_, index) => join(home, 'work', `project-${index}`))
  for (const project of projects) execaSync('git', ['init', project], { env: { HOME: home } })

  const project = projects[0]!
  const largest = { cwd: project, bytes: shape.largestBytes, idleMs: 5 * MINUTE_MS, hasNeedles: true }
  const files = [writeSession(home, shape, random, { ...largest, language: 'english' })]
  let bytesLeft = shape.bytes - files[0]!.bytes
  while (files.length < shape.sessions) {
    const file = writeSession(home, shape, random, {
      cwd: projects[files.length % projects.length]!,
      bytes: Math.min(random.size(bytesLeft / (shape.sessions - files.length)), shape.largestBytes / 2),
      idleMs: 30 * MINUTE_MS + random.below(shape.days * DAY_MS),
      language: files.length % 3 === 1 ? 'chinese' : 'english',
    })
    bytesLeft -= file.bytes
    files.push(file)
  }
  return { files, project }
}

interface Outline {
  cwd: string
  bytes: number
  idleMs: number
  language: Language
  hasNeedles?: boolean
}

function writeSession(home: string, { format, habits }: Shape, random: Random, outline: Outline): SessionFile {
  const { participant, open } = FORMATS[format]
  const endMs = Date.now() - outline.idleMs
  const timeAt = (bytes: number) => Math.round(endMs - (outline.bytes - bytes) * MS_PER_BYTE)
  const session = open({ cwd: outline.cwd, startMs: timeAt(0) })
  const turn = createWork(session, habits, random, createWriter(random, outline.language))
  const path = join(home, session.path)
  const file = { participant, sessionId: session.sessionId, path, bytes: 0, records: 0, prompts: 0 }

  function saveTurn(): void {
    const lines = session.take()
    appendFileSync(path, lines)
    file.bytes += Buffer.byteLength(lines)
    file.records += lines.split('\n').length - 1
    file.prompts++
    session.at(timeAt(file.bytes))
  }

  mkdirSync(dirname(path), { recursive: true })
  if (outline.hasNeedles) {
    session.prompt(`Why does the ${NEEDLES.prompt} service drop requests?`)
    session.run('tail server.log', { output: `read ${NEEDLES.output}\n` }).conclude('It runs out of sockets.')
    saveTurn()
  }
  do {
    turn()
    saveTurn()
  } while (file.bytes < outline.bytes)
  utimesSync(path, new Date(endMs), new Date(endMs))
  return file
}

export function total(files: readonly SessionFile[], key: 'bytes' | 'records' | 'prompts'): number {
  return files.reduce((sum, file) => sum + file[key], 0)
}
