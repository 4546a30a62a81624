import { createReadStream } from 'node:fs'
import { readSession } from '@agent-sync/contract'
import { codex } from '@agent-sync/parser-codex'

const path = process.argv[2]!
const { envelopes } = await readSession(codex, createReadStream(path), { path })
for (const envelope of envelopes) {
  if (envelope.kind === 'edit') console.log('edit', envelope.status, envelope.paths)
  if (envelope.kind === 'command') console.log('exit', envelope.exitCode, envelope.command)
}
