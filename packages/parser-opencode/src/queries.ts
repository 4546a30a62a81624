// All the SQL that is ever run on OpenCode's database. It also holds credentials, so these name the session tables
// alone, and of a session only the columns that an envelope needs.
import type { SessionDatabase, SessionQueries } from '@agent-sync/contract/parser'

type Has = Parameters<SessionDatabase['queries']>[0]

/** How many of a session's latest messages its header lists. */
export const LISTED_MESSAGES = 500

/** Version 2 copies version 1's sessions into its own tables and leaves the old ones, which version 1 goes on using. */
export function queries(has: Has): SessionQueries[] {
  return [
    ...(has('session_v2') && has('session_message') ? [version2(has)] : []),
    ...(has('session', 'time_updated') && has('message') && has('part') ? [version1(has)] : []),
  ]
}

/** The length tells apart two changes in one millisecond. Neither needs the row's text to be read. */
const CHANGE = 'time_updated + octet_length(data)'

/** When a request is too long, version 1 compacts the session, and at once writes the last prompt again as `m`. */
const IS_REPLAY = `EXISTS (SELECT 1 FROM
  (SELECT iif(octet_length(data) < 4096 AND json_valid(data), data, NULL) previous FROM message
    WHERE session_id = m.session_id AND (time_created, id) < (m.time_created, m.id) ORDER BY time_created DESC, id DESC LIMIT 1)
  WHERE previous ->> 'summary' = 1 AND previous ->> 'error' IS NULL
    AND m.time_created - (previous ->> '$.time.completed') BETWEEN 0 AND 5000
    AND EXISTS (SELECT 1 FROM part WHERE message_id = previous ->> 'parentID' AND instr(data, '"overflow":true')))`

function version1(has: Has): SessionQueries {
  // A user message changes at each step of its turn, but only in its list of diffs, which can take many megabytes.
  const data = "iif(octet_length(data) > 65536 AND json_valid(data), json_remove(data, '$.summary.diffs'), data)"
  const parts = '(SELECT group_concat(data) FROM (SELECT data FROM part WHERE message_id = m.id ORDER BY id))'
  return {
    ...sessionQueries(has, 'session', 'message', partsVersion('part')),
    rows: `SELECT id, ${partsVersion('part')} version FROM message m WHERE session_id = :session ORDER BY time_created, id`,
    record: `SELECT '{"type":"message","id":' || json_quote(id) || ',"time":' || json_quote(time_created)
      || iif(${IS_REPLAY}, ',"isReplay":true', '') || ',"data":' || ${data} || ',"parts":[' || coalesce(${parts}, '') || ']}' FROM message m WHERE id = :row`,
  }
}

function version2(has: Has): SessionQueries {
  // Where a message has rows in `session_part`, they are its content.
  const hasParts = has('session_part')
  const version = hasParts ? partsVersion('session_part') : `m.${CHANGE}`
  const parts = hasParts
    ? '(SELECT group_concat(data) FROM (SELECT data FROM session_part WHERE message_id = m.id ORDER BY ordinal))'
    : 'NULL'
  const cwd = `coalesce(${folderBeforeMove('m.session_id', 'm.seq')}, (SELECT directory FROM session_v2 WHERE id = m.session_id))`
  const closes = `iif(type = 'idle', (SELECT iif(type IN ('user', 'assistant'), id, NULL) FROM session_message
    WHERE session_id = m.session_id AND seq < m.seq AND +type IN ('user', 'assistant', 'idle') ORDER BY seq DESC LIMIT 1), NULL)`
  return {
    ...sessionQueries(has, 'session_v2', 'session_message', version),
    rows: `SELECT id, ${version} version FROM session_message m WHERE session_id = :session ORDER BY seq`,
    record: `SELECT '{"type":' || json_quote(type) || ',"id":' || json_quote(id) || ',"time":' || json_quote(time_created)
      || ',"cwd":' || json_quote(${cwd}) || coalesce(',"closes":"' || ${closes} || '"', '') || ',"data":' || data
      || coalesce(',"parts":[' || ${parts} || ']', '') || '}' FROM session_message m WHERE id = :row`,
  }
}

/** Of the message `m` with its parts. */
function partsVersion(table: string): string {
  return `(m.time_updated + octet_length(m.data)) || ' ' || (SELECT coalesce(sum(${CHANGE}), 0) FROM ${table} WHERE message_id = m.id)`
}

/** A session's row has only the folder that it is in now. */
function folderBeforeMove(session: string, seq: string): string {
  return `(SELECT iif(json_valid(data), data ->> '$.previous.location.directory', NULL) FROM session_message
    WHERE session_id = ${session} AND type = 'location-switched' AND seq > ${seq} ORDER BY seq LIMIT 1)`
}

function sessionQueries(has: Has, sessions: string, messages: string, messageVersion: string) {
  const isVersion2 = sessions === 'session_v2'
  const column = (name: string) => (has(sessions, name) ? name : 'NULL')
  const own = `FROM ${messages} m WHERE m.session_id = s.id`
  const sequence = has('event_sequence') ? '(SELECT seq FROM event_sequence WHERE aggregate_id = s.id)' : 'NULL'
  const latest = `(SELECT m.id || ${messageVersion} ${own} ORDER BY m.time_created DESC LIMIT 1)`
  // Version 1 does not name a fork's origin, but the copied messages keep their times.
  const lastCopy = `(SELECT max(m.time_created) ${own} AND m.time_created < s.time_created)`
  const origin = `iif(${lastCopy} IS NULL, NULL, (SELECT o.id FROM ${sessions} o WHERE o.time_created <= ${lastCopy}
    AND EXISTS (SELECT 1 FROM ${messages} WHERE session_id = o.id AND time_created = ${lastCopy})))`
  return {
    sessions: `SELECT id, time_updated changedAt, parent_id IS NOT NULL isSubagent,
      '${sessions}:' || coalesce(${sequence}, ${latest}, '') version FROM ${sessions} s`,
    header: `SELECT json_object(
      'type', '${sessions}', 'id', id, 'parentID', parent_id, 'title', title,
      'directory', ${isVersion2 ? `coalesce(${folderBeforeMove('s.id', '-1')}, directory)` : 'directory'},
      'created', time_created, 'updated', time_updated,
      'forkedFrom', coalesce(${column('fork_session_id')}, ${origin}),
      'tokens', json_array(${column('tokens_input')} + ${column('tokens_cache_read')} + ${column('tokens_cache_write')},
        ${column('tokens_output')} + ${column('tokens_reasoning')}),
      'children', json((SELECT json_group_array(id) FROM (SELECT id FROM ${sessions} WHERE parent_id = s.id ORDER BY time_created))),
      'firstAt', (SELECT min(m.time_created) ${own} AND m.time_created >= s.time_created),
      'revertedAt', (SELECT time_created FROM ${messages}
        WHERE id = iif(json_valid(s.revert), iif(s.revert ->> 'partID' IS NULL, s.revert ->> 'messageID', NULL), NULL)),
      'times', json((SELECT json_group_array(time_created) FROM
        (SELECT m.time_created ${own} ORDER BY m.time_created DESC LIMIT ${LISTED_MESSAGES})))
    ) FROM ${sessions} s WHERE id = :session`,
  }
}
