import { asObject, type SourceAdapter } from '@agent-sync/contract'
import { withSubagentFolders } from '@agent-sync/contract/parser'
import { projectFolders, sourceIdOf, subagentFolder } from './files.ts'
import { host } from './host.ts'
import { parse } from './records.ts'
import { start, type State } from './session.ts'

export const qwenCode: SourceAdapter<State> = {
  participant: 'qwen-code',
  label: 'Qwen Code',
  version: 1,
  sessionVariable: 'QWEN_CODE_SESSION_ID',
  host,
  movedOutputs: { marker: 'The full output has been saved to: ' },
  roots: projectFolders,
  // A new file appears in `chats`, which leaves the project's folder untouched.
  fixedLevels: 1,
  liveFolders: withSubagentFolders(projectFolders, subagentFolder),
  subagentFolder,
  identify: sourceIdOf,
  // The other keys are Claude Code's too.
  recognises: (record) =>
    'parentUuid' in record && ('systemPayload' in record || Array.isArray(asObject(record.message).parts)),
  start,
  parse,
}
