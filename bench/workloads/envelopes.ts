// Files to merged, redacted envelopes. Takes a list of files on stdin, and prints what it found.
import { readFileSync } from 'node:fs'
import { readSession } from '@agent-sync/contract'
import { readChunks } from '@agent-sync/follower'
import { ADAPTERS } from './adapters.ts'

const found = { records: 0, prompts: 0, faults: 0 }
for (const { participant, path } of JSON.parse(readFileSync(0, 'utf8')) as { participant: string; path: string }[]) {
  const adapter = ADAPTERS.find((known) => known.participant === participant)!
  const { envelopes, counts } = await readSession(adapter, readChunks(path), { path })
  found.records += counts.lines
  found.prompts += envelopes.filter((envelope) => envelope.kind === 'prompt' && !envelope.delegated).length
  found.faults += counts.damaged + Object.keys(counts.unknown).length
}
console.log(JSON.stringify(found))
