// Real sessions, from a folder that is laid out like a home folder.
import { cpSync, readFileSync, statSync } from 'node:fs'
import { findFiles } from '@agent-sync/follower'
import { ADAPTERS } from '../workloads/adapters.ts'
import type { Corpus, SessionFile } from './generate.ts'

/** Works on a copy, so nothing is written to `source`. */
export function copySessions(home: string, source: string): Corpus {
  cpSync(source, home, { recursive: true, preserveTimestamps: true })
  const files = ADAPTERS.flatMap((adapter) =>
    adapter
      .roots({ home, env: {} })
      .flatMap((root) => findFiles(adapter, root))
      .map((path): SessionFile => {
        const { size: bytes, mtimeMs: endMs } = statSync(path)
        const records = readFileSync(path, 'utf8').split('\n').filter(Boolean).length
        return { participant: adapter.participant, sessionId: adapter.identify(path)!, path, bytes, records, endMs }
      }),
  )
  if (files.length === 0) throw new Error(`${source} has no session files in .codex, .claude or .workbuddy.`)
  return { files: files.sort((a, b) => b.bytes - a.bytes), project: home }
}
