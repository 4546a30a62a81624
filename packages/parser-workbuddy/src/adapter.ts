import { asString, type SourceAdapter } from '@agent-sync/contract'
import { PERSISTED_OUTPUTS, withSubagentFolders } from '@agent-sync/contract/parser'
import { identify, roots } from './files.ts'
import { host } from './host.ts'
import { parse } from './records.ts'
import { start, type State } from './session.ts'

const OWN_TYPES = new Set(['function_call', 'function_call_result', 'session-meta'])

/** WorkBuddy, and CodeBuddy Code, the engine inside it. */
export const workbuddy: SourceAdapter<State> = {
  participant: 'workbuddy',
  label: 'WorkBuddy',
  version: 2,
  sessionVariable: 'CODEBUDDY_SESSION_ID',
  host,
  movedOutputs: PERSISTED_OUTPUTS,
  roots,
  liveFolders: withSubagentFolders(roots),
  identify,
  recognises(record) {
    const type = asString(record.type) ?? ''
    // The first Codex releases wrote bare `message` and `function_call` records too, but with none of these.
    const isStamped = 'providerData' in record || 'sessionId' in record || typeof record.timestamp === 'number'
    return isStamped && (OWN_TYPES.has(type) || (type === 'message' && 'role' in record && 'content' in record))
  },
  start,
  parse,
}
