// A corpus that owes nothing to the generator: what the real programs wrote, repeated under new ids.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { listRecordings, type Recording } from '@agent-sync/testkit'
import type { Corpus, SessionFile } from './generate.ts'

const UUID_END = /(?<=[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{6})[\da-f]{6}/g

const PATHS = {
  codex: (id: string) => `.codex/sessions/2027/01/02/rollout-2027-01-02T17-00-00-${id}.jsonl`,
  workbuddy: (id: string) => `.workbuddy/projects/home-dev-blog/${id}.jsonl`,
}

export function repeatRecordings(home: string, bytes: number): Corpus {
  const recordings = listRecordings(...Object.keys(PATHS)).filter(
    ({ name, truth }) => truth && !/fork|subagent/.test(name),
  )
  const files: SessionFile[] = []
  for (let left = bytes; left > 0; left -= files.at(-1)!.bytes)
    files.push(writeCopy(home, recordings[files.length % recordings.length]!, files.length))
  return { files: files.sort((a, b) => b.bytes - a.bytes), project: home }
}

function writeCopy(home: string, { name, path: original, truth }: Recording, serial: number): SessionFile {
  const renumber = (text: string) =>
    text.replace(UUID_END, (end) => (Number.parseInt(end, 16) ^ serial).toString(16).padStart(6, '0'))
  const participant = dirname(name) as keyof typeof PATHS
  const sessionId = renumber(truth!.sessionId)
  const path = join(home, PATHS[participant](sessionId))
  const text = renumber(readFileSync(original, 'utf8'))
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, text)
  const records = text.split('\n').filter((line) => line.trim()).length
  return { participant, sessionId, path, bytes: Buffer.byteLength(text), records, prompts: truth!.userMessages.length }
}
