import { parseObject, type SourceAdapter, splitLines, SyncError } from '@agent-sync/contract'
import { trimLine, withLineFeeds } from '@agent-sync/contract/internal'
import { readChunks } from './chunks.ts'
import { adapterOfDatabase, databaseAt } from './database.ts'

const MAX_LINES = 200

/** Tells from a file's records, or from a database's tables, which program wrote it. */
export async function detectAdapter(adapters: readonly SourceAdapter[], path: string): Promise<SourceAdapter> {
  const database = databaseAt(path)
  if (database) return adapterOfDatabase(adapters, database)

  let found: SourceAdapter | undefined
  let lines = 0
  let isUtf16 = false
  const splitter = splitLines(0, (line) => {
    const text = line && !found ? trimLine(line) : undefined
    if (!text?.length) return
    if (++lines === 1) isUtf16 = text.subarray(0, 8).includes(0)
    const record = parseObject(text)
    found = record && adapters.find((adapter) => adapter.recognises(record))
  })
  for await (const chunk of readChunks(path)) {
    splitter.push(withLineFeeds(chunk))
    if (found || lines > MAX_LINES) break
  }
  splitter.flush(() => true)
  if (found) return found

  let cause = `no line is a record of ${adapters.map((adapter) => adapter.label).join(', ')}`
  if (lines === 0) cause = 'it is empty'
  if (isUtf16) cause = 'it is UTF-16 or binary, not UTF-8 text'
  throw new SyncError(
    'unreadable-file',
    `${path} is not a session file: ${cause}. Give the .jsonl file as the program wrote it.`,
  )
}
