import { appendFileSync, mkdirSync, utimesSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { execaSync } from 'execa'
import { createRandom, type Random } from './random.ts'
import { DAY_MS, type Format, FORMATS, type Shape } from './shapes.ts'
import { createWriter, type Language } from './text.ts'
import { createWork } from './work.ts'

export interface SessionFile {
  participant: string
  sessionId: string
  path: string
  bytes: number
  records: number
  /** When it was last written. */
  endMs: number
  /** Of a chat that has been at work for so many days. */
  days?: number | undefined
}

export interface Corpus {
  /** The one with the needles is first. */
  files: SessionFile[]
  /** The first session's folder. */
  project: string
}

/** Each is in the first session once: in its first prompt, and in an output that only a deep search reads. */
export const NEEDLES = { prompt: 'quokka', output: 'ECONNRESET' }

const MINUTE_MS = 60_000
/** A session writes a megabyte in 40 minutes. */
const MS_PER_BYTE = 2.4
/** What a long chat writes in a day: about 200 events. */
const BYTES_PER_DAY = 300_000

/** Writes the sessions under `home`. The seed decides all but the times, which count back from now. */
export function generateCorpus(home: string, shape: Shape, seed: number): Corpus {
  const random = createRandom(seed)
  const projects = Array.from({ length: shape.projects }, (_, index) => join(home, 'work', `project-${index}`))
  for (const project of projects) execaSync('git', ['init', project], { env: { HOME: home } })

  const project = projects[0]!
  const atWork = { cwd: project, format: shape.formats[0]!, idleMs: 5 * MINUTE_MS, language: 'english' } as const
  const files = [writeSession(home, shape, random, { ...atWork, bytes: shape.largestBytes, hasNeedles: true })]
  let bytesLeft = shape.bytes - files[0]!.bytes
  while (files.length < shape.sessions) {
    const file = writeSession(home, shape, random, {
      format: shape.formats[Math.floor(files.length / projects.length) % shape.formats.length]!,
      cwd: projects[files.length % projects.length]!,
      bytes: Math.min(random.size(bytesLeft / (shape.sessions - files.length)), shape.largestBytes / 2),
      idleMs: 30 * MINUTE_MS + random.below(shape.days * DAY_MS),
      language: files.length % 4 === 1 ? 'chinese' : 'english',
    })
    bytesLeft -= file.bytes
    files.push(file)
  }
  for (const days of shape.chatDays ?? [])
    files.push(writeSession(home, shape, random, { ...atWork, bytes: days * BYTES_PER_DAY, days }))
  for (const { path, endMs } of files.toSorted((a, b) => a.endMs - b.endMs))
    utimesSync(dirname(path), new Date(endMs), new Date(endMs))
  return { files, project }
}

interface Outline {
  format: Format
  cwd: string
  bytes: number
  idleMs: number
  language: Language
  days?: number
  hasNeedles?: boolean
}

function writeSession(home: string, { habits }: Shape, random: Random, outline: Outline): SessionFile {
  const { participant, open } = FORMATS[outline.format]
  const endMs = Date.now() - outline.idleMs
  const { days } = outline
  const msPerByte = days ? DAY_MS / BYTES_PER_DAY : MS_PER_BYTE
  const timeAt = (bytes: number) => Math.round(endMs - (outline.bytes - bytes) * msPerByte)
  const session = open({ cwd: outline.cwd, startMs: timeAt(0) })
  const turn = createWork(session, habits, random, createWriter(random, outline.language))
  const path = join(home, session.path)
  const file = { participant, sessionId: session.sessionId, path, bytes: 0, records: 0, endMs, days }

  function saveTurn(): void {
    const lines = session.take()
    appendFileSync(path, lines)
    file.bytes += Buffer.byteLength(lines)
    file.records += lines.split('\n').length - 1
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

export function total(files: readonly SessionFile[], key: 'bytes' | 'records'): number {
  return files.reduce((sum, file) => sum + file[key], 0)
}
