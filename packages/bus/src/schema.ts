import { SyncError } from '@agent-sync/contract'
import type { Database } from './database.ts'

/** A query repeats this to use the index. Written with `=`, it makes SQLite prepare other queries anew at each run. */
export const IS_LANDMARK = "kind IN ('session', 'prompt', 'turn')"

export const IS_NOTE = "kind IN ('note')"

export const RECIPIENT = "body ->> '$.to.sessionId'"

/** An open note that is addressed or pinned, and so reaches its reader however old it is. */
export const IS_WAITING_NOTE = `${IS_NOTE} AND body ->> 'resolvedAt' IS NULL AND coalesce(${RECIPIENT}, body ->> 'pinned') IS NOT NULL`

export const IS_UNMARKED_ANSWER = `kind IN ('answer') AND NOT instr(body, '"final":')`

/** What a cursor says of its file. An index holds each, so that they are summed without a look at the cursors. */
export const countOf = (name: 'lines' | 'damaged' | 'tooLong' | 'unknown') =>
  `body ->> '$.forward.checkpoint.counts.${name}'`

/** Migration N takes the store from format N to N + 1. One that older builds cannot live with raises `oldestReader`. */
const MIGRATIONS = [
  `
  CREATE TABLE meta (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
  INSERT INTO meta VALUES ('oldestReader', '1'), ('seq', '0');

  CREATE TABLE projects (
    id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, path TEXT NOT NULL, git INTEGER NOT NULL,
    excluded INTEGER NOT NULL DEFAULT 0
  );

  CREATE TABLE sessions (
    id INTEGER PRIMARY KEY, participant TEXT NOT NULL, sessionId TEXT NOT NULL,
    cwd TEXT NOT NULL DEFAULT '', project INTEGER, parent INTEGER, forkOf INTEGER, branch TEXT,
    firstTs INTEGER, lastTs INTEGER, dropped TEXT, hidden INTEGER NOT NULL DEFAULT 0,
    UNIQUE (sessionId, participant)
  );
  CREATE INDEX sessions_by_parent ON sessions (parent) WHERE parent IS NOT NULL;
  CREATE INDEX sessions_by_fork ON sessions (forkOf) WHERE forkOf IS NOT NULL;

  -- When each session last worked in each project, its own included.
  CREATE TABLE visits (
    project INTEGER NOT NULL, session INTEGER NOT NULL, lastTs INTEGER NOT NULL, seq INTEGER NOT NULL,
    PRIMARY KEY (session, project)
  ) WITHOUT ROWID;
  CREATE INDEX visits_by_project ON visits (project, lastTs);

  CREATE TABLE modes (session INTEGER NOT NULL, ts INTEGER NOT NULL, mode TEXT NOT NULL, PRIMARY KEY (session, ts)) WITHOUT ROWID;
  CREATE TABLE preferences (session INTEGER NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (session, name)) WITHOUT ROWID;

  CREATE TABLE sources (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);

  -- id derives from the record's time, so "newest first" needs no sort. elsewhere is the project in which
  -- the event happened, when that is not its session's.
  CREATE TABLE events (
    id INTEGER PRIMARY KEY, session INTEGER NOT NULL, key TEXT NOT NULL, kind TEXT NOT NULL,
    seq INTEGER NOT NULL, ts INTEGER NOT NULL, lastTs INTEGER NOT NULL, elsewhere INTEGER,
    source INTEGER NOT NULL, parserVersion INTEGER NOT NULL, excluded INTEGER NOT NULL DEFAULT 0, body TEXT NOT NULL,
    UNIQUE (session, key)
  );
  CREATE INDEX events_by_seq ON events (seq, lastTs);
  CREATE INDEX events_by_session ON events (session);
  CREATE INDEX landmarks ON events (session, kind) WHERE ${IS_LANDMARK};
  CREATE VIRTUAL TABLE words USING fts5 (text, content = '', contentless_delete = 1, detail = none, tokenize = ascii);

  CREATE TABLE marks (mark TEXT NOT NULL, event INTEGER NOT NULL, PRIMARY KEY (mark, event)) WITHOUT ROWID;
  CREATE TABLE glances (session INTEGER NOT NULL, hash TEXT NOT NULL, ts INTEGER NOT NULL, PRIMARY KEY (session, hash)) WITHOUT ROWID;
  CREATE TABLE stops (
    id INTEGER PRIMARY KEY, session INTEGER NOT NULL, evidence INTEGER NOT NULL, ts INTEGER NOT NULL,
    rule TEXT NOT NULL, call TEXT, subject TEXT
  );
  CREATE INDEX stops_by_evidence ON stops (evidence, session);
  CREATE INDEX stops_by_call ON stops (call);

  CREATE TABLE cursors (
    id INTEGER PRIMARY KEY, participant TEXT NOT NULL, sourceId TEXT NOT NULL, parserVersion INTEGER NOT NULL,
    sessionId TEXT, path TEXT NOT NULL, stamp TEXT NOT NULL, tailStamp TEXT NOT NULL, lastTs INTEGER NOT NULL,
    revision INTEGER NOT NULL, body TEXT NOT NULL,
    UNIQUE (participant, sourceId, parserVersion)
  );
  CREATE INDEX cursors_by_time ON cursors (lastTs);
  CREATE INDEX cursors_by_session ON cursors (sessionId);
  `,
  `
  UPDATE meta SET value = '2' WHERE name = 'oldestReader';
  UPDATE meta SET name = 'lastConfig', value = value -> 'settings' WHERE name = 'checkedConfig';
  DELETE FROM meta WHERE name = 'inbox';

  ALTER TABLE sessions ADD unclaimed INTEGER NOT NULL DEFAULT 0;
  UPDATE sessions SET unclaimed = 1 WHERE id IN (SELECT session FROM preferences WHERE name = 'unclaimed');
  DELETE FROM preferences WHERE name IN ('unclaimed', 'warnings');
  ALTER TABLE preferences RENAME TO states;
  ALTER TABLE states ADD expiresAt INTEGER;
  INSERT INTO meta SELECT 'sweep', '{"belowId":${Number.MAX_SAFE_INTEGER},"round":0,"hasErased":false}' FROM meta WHERE name = 'hiddenExclude';
  INSERT OR REPLACE INTO meta SELECT 'appliedExclude', json_group_array(DISTINCT pattern.value)
    FROM meta, json_each(meta.value) pattern WHERE name IN ('appliedExclude', 'hiddenExclude');
  DELETE FROM meta WHERE name = 'hiddenExclude';
  INSERT INTO states SELECT id, 'lacksExcluded', 'true', NULL FROM sessions
    WHERE (SELECT value FROM meta WHERE name = 'appliedExclude') != '[]';
  ALTER TABLE glances RENAME TO read_hashes;

  UPDATE events SET body = json_set(body, '$.status', 'denied') WHERE id IN (
    SELECT e.id FROM stops JOIN sessions s ON s.id = stops.session JOIN events e ON e.session = s.id
      AND e.key = substr(call, length(participant) + length(sessionId) + 3) WHERE body ->> 'status' = 'running'
  );
  ALTER TABLE events ADD held INTEGER NOT NULL DEFAULT 0;
  CREATE INDEX held_events ON events (session) WHERE held;
  -- A hash of the key of each event that was kept out. Unlike a time, it holds whatever the clock does.
  CREATE TABLE withheld (session INTEGER NOT NULL, hash TEXT NOT NULL, PRIMARY KEY (session, hash)) WITHOUT ROWID;
  DROP INDEX stops_by_call;
  CREATE INDEX notes ON events (id) WHERE ${IS_NOTE};
  CREATE INDEX waiting_notes ON events (${RECIPIENT}) WHERE ${IS_WAITING_NOTE};
  CREATE INDEX marks_by_event ON marks (event);
  ALTER TABLE sessions ADD startCwd TEXT;
  ALTER TABLE sessions ADD movedAt INTEGER;
  CREATE TABLE details (
    id INTEGER PRIMARY KEY, event INTEGER NOT NULL, ts INTEGER NOT NULL, kind TEXT NOT NULL, text TEXT NOT NULL
  );
  CREATE INDEX details_by_event ON details (event);
  CREATE TABLE checkpoints (cursor INTEGER NOT NULL, number INTEGER NOT NULL, body TEXT NOT NULL, UNIQUE (cursor, number));
  CREATE INDEX unmarked_answers ON events (id) WHERE ${IS_UNMARKED_ANSWER};
  CREATE INDEX excluded_events ON events (id) WHERE excluded;
  CREATE INDEX sessions_by_project ON sessions (project, sessionId);
  DROP INDEX cursors_by_session;
  CREATE INDEX cursors_by_session ON cursors (sessionId, participant);
  -- That of its session, so that a project's files lie together in one index.
  ALTER TABLE cursors ADD project INTEGER;
  UPDATE cursors SET project = (SELECT project FROM sessions s WHERE s.sessionId = cursors.sessionId AND s.participant = cursors.participant);
  CREATE INDEX cursors_by_project ON cursors (project, participant, parserVersion, path, stamp);
  CREATE TRIGGER cursors_follow_sessions AFTER UPDATE OF project ON sessions WHEN new.project IS NOT old.project BEGIN
    UPDATE cursors SET project = new.project WHERE sessionId = new.sessionId AND participant = new.participant;
  END;
  DROP INDEX events_by_session;
  CREATE INDEX events_by_session ON events (session, id, kind);
  CREATE INDEX cursor_counts ON cursors (
    participant, parserVersion, ${countOf('unknown')}, lastTs, ${countOf('lines')}, ${countOf('damaged')}, ${countOf('tooLong')}
  );
  CREATE INDEX cursors_by_path ON cursors (path, parserVersion) WHERE lastTs > 0;
  `,
]

export const STORE_FORMAT = MIGRATIONS.length

export function formatOf(db: Database): number {
  return db.get<{ user_version: number }>('PRAGMA user_version')!.user_version
}

export function migrate(db: Database, target = STORE_FORMAT): void {
  if (formatOf(db) < target) {
    db.exec('PRAGMA journal_mode = wal')
    db.write(() => {
      // Another process may have got here first.
      const format = formatOf(db)
      for (const migration of MIGRATIONS.slice(format, target)) db.exec(migration)
      db.exec(`PRAGMA user_version = ${Math.max(format, target)}`)
    })
  }
  assertReadable(db)
}

export function assertReadable(db: Database): void {
  const oldest = Number(db.get<{ value: string }>("SELECT value FROM meta WHERE name = 'oldestReader'")?.value)
  if (oldest > STORE_FORMAT) {
    throw new SyncError(
      'store-too-new',
      `${db.path} needs store format ${oldest}, and this build knows ${STORE_FORMAT}. Upgrade agent-sync.`,
    )
  }
}
