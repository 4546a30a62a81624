import { resolvePath, type SourceAdapter } from '@agent-sync/contract'
import type { Machine } from '@agent-sync/contract/host'
import { withSubagentFolders } from '@agent-sync/contract/parser'
import { kimiHome, sessionIdOf, subagentFolder, wireAt } from './files.ts'
import { host } from './host.ts'
import { parse } from './records.ts'
import { sidecar, start, type State } from './session.ts'

const roots = (machine: Machine) => [resolvePath(kimiHome(machine), 'sessions')]

export const kimiCode: SourceAdapter<State> = {
  participant: 'kimi-code',
  label: 'Kimi Code',
  version: 1,
  sessionVariable: 'KIMI_CODE_SESSION_ID',
  host,
  sidecar,
  movedOutputs: { marker: 'output_path: ', folder: (path) => resolvePath(path, '..') },
  roots,
  liveFolders: withSubagentFolders(roots, subagentFolder),
  subagentFolder,
  identify(path) {
    const wire = wireAt(path)
    return wire && sessionIdOf(wire.agentId, wire.rootId)
  },
  // The older kimi-cli has a `metadata` line too, with no time.
  recognises: ({ type, protocol_version, created_at }) =>
    type === 'metadata'
      ? typeof protocol_version === 'string' && typeof created_at === 'number'
      : type === 'turn.prompt',
  start,
  parse,
}
