import type { SourceAdapter } from '@agent-sync/contract'
import { sessionFolders, sourceIdOf } from './files.ts'
import { host } from './host.ts'
import { parse } from './records.ts'
import { PARTICIPANT, start, type State } from './session.ts'

export const pi: SourceAdapter<State> = {
  participant: PARTICIPANT,
  label: 'pi',
  version: 1,
  sessionVariable: 'PI_SESSION_ID',
  host,
  movedOutputs: { marker: '"fullOutputPath"' },
  roots: sessionFolders,
  identify: sourceIdOf,
  recognises: ({ type, id, timestamp, cwd }) =>
    type === 'session' && [id, timestamp, cwd].every((field) => typeof field === 'string'),
  start,
  parse,
}
