import type { SourceAdapter } from '@agent-sync/contract'
import { DATABASE_NAME, identify, roots } from './files.ts'
import { host } from './host.ts'
import { queries } from './queries.ts'
import { HEADERS, parse } from './records.ts'
import { start, type State } from './state.ts'

/** OpenCode, versions 1 and 2. */
export const opencode: SourceAdapter<State> = {
  participant: 'opencode',
  label: 'OpenCode',
  version: 1,
  sessionVariable: 'OPENCODE_SESSION_ID',
  host,
  database: { fileName: DATABASE_NAME, queries },
  movedOutputs: { marker: '"truncated":true' },
  roots,
  identify,
  recognises: (record) => HEADERS.has(record.type) && 'directory' in record && 'revertedAt' in record,
  start,
  parse,
}
