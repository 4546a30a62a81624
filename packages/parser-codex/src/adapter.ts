import type { SourceAdapter } from '@agent-sync/contract'
import { isObject } from '@agent-sync/contract/parser'
import { describeFile, identify, liveFolders, roots, titleFiles } from './files.ts'
import { host } from './host.ts'
import { parse } from './parse.ts'
import { PARTICIPANT, type State } from './state.ts'

const RECORD_TYPES = new Set<unknown>(['session_meta', 'response_item', 'event_msg', 'turn_context'])

export const codex: SourceAdapter<State> = {
  participant: PARTICIPANT,
  label: 'Codex',
  version: 2,
  sessionVariable: 'CODEX_THREAD_ID',
  host,
  roots,
  titleFiles,
  liveFolders,
  identify,
  recognises: (record) => RECORD_TYPES.has(record.type) && isObject(record.payload),
  start: (path) => ({ ts: 0, calls: [], ...describeFile(path) }),
  parse,
}
