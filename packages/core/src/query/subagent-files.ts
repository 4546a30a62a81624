import { basename, dirname } from 'node:path'
import { codeOf, type Envelope } from '@agent-sync/contract'
import { findFiles } from '@agent-sync/follower'
import type { Sync } from '../model/sync.ts'
import { filesAround, readSessionFile, type SessionFile } from './session-file.ts'

/** The envelopes of each sub-agent of a session that was read from its file, at any depth, without the index. */
export async function readSubagentFiles(sync: Sync, root: SessionFile): Promise<Envelope[][]> {
  // A map visits what is added while it is walked.
  const family = new Map([[root.path, root]])
  for (const parent of family.values()) {
    for (const path of subagentPaths(sync, parent).filter((found) => !family.has(found))) {
      const child = await readSessionFile(sync, path, { adapter: parent.adapter, parent }).catch((error: unknown) => {
        if (codeOf(error) !== 'not-shared') throw error
      })
      if (child?.envelopes.length) family.set(path, child)
    }
  }
  return [...family.values()].slice(1).map(({ envelopes }) => envelopes)
}

/** A program keeps them in a folder named like their parent's file, or has the parent name their ids. */
function subagentPaths(sync: Sync, { adapter, path, envelopes }: SessionFile): string[] {
  const inOwnFolder = findFiles(adapter, adapter.subagentFolder?.(path) ?? path.replace(/\.jsonl(?:\.zst)?$/, ''))
  const ids = envelopes.flatMap((envelope) => (envelope.kind === 'session' && envelope.childSessionId) || [])
  if (ids.length === 0) return inOwnFolder

  const around = filesAround(sync, adapter, dirname(path))
  return [...inOwnFolder, ...around.filter((found) => ids.some((id) => basename(found).includes(id)))]
}
