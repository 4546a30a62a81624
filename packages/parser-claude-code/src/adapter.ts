import { asObject, type JsonObject, resolvePath, type SourceAdapter } from '@agent-sync/contract'
import type { Machine } from '@agent-sync/contract/host'
import { PERSISTED_OUTPUTS, withSubagentFolders } from '@agent-sync/contract/parser'
import { configFolder, host } from './host.ts'
import { parse } from './records.ts'
import { start, type State } from './session.ts'

const SESSION_FILE = /[\\/]projects[\\/][^\\/]+[\\/]([^\\/]+)\.jsonl$/
const SUBAGENT_FILE = /[\\/]projects[\\/][^\\/]+[\\/][^\\/]+[\\/]subagents[\\/](?:[^\\/]+[\\/])*(agent-[^\\/]+)\.jsonl$/
const OPENING_TYPES = new Set<unknown>(['queue-operation', 'api-request-route', 'atis-latch', 'permission-mode'])

const roots = (machine: Machine) => [resolvePath(configFolder(machine), 'projects')]

/** Other programs have copied `sessionId`, `uuid` and `parentUuid`. */
const isConversation = (record: JsonObject) =>
  'parentUuid' in record && ('userType' in record || 'content' in asObject(record.message))

export const claudeCode: SourceAdapter<State> = {
  participant: 'claude-code',
  label: 'Claude Code',
  version: 2,
  sessionVariable: 'CLAUDE_CODE_SESSION_ID',
  host,
  movedOutputs: PERSISTED_OUTPUTS,
  roots,
  liveFolders: withSubagentFolders(roots),
  identify: (path) => (SESSION_FILE.exec(`/${path}`) ?? SUBAGENT_FILE.exec(`/${path}`))?.[1],
  recognises: (record) => 'sessionId' in record && (isConversation(record) || OPENING_TYPES.has(record.type)),
  start,
  parse,
}
