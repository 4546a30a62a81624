import type { SourceAdapter } from '@agent-sync/contract'
import { dataFolder } from './files.ts'
import { host } from './host.ts'

/** OpenCode, versions 1 and 2. */
export const opencode: SourceAdapter = {
  participant: 'opencode',
  label: 'OpenCode',
  version: 1,
  sessionVariable: 'OPENCODE_SESSION_ID',
  host,
  roots: (machine) => [dataFolder(machine)],
  identify: () => undefined,
  recognises: () => false,
  start: () => ({}),
  parse() {},
}
