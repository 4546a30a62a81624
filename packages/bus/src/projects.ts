import { type Database, LIST } from './database.ts'

export interface Project {
  /** The `pathKey` of `path`. */
  key: string
  /** The real path of a repository's main worktree, or of a plain folder. */
  path: string
  git: boolean
}

export interface StoredProject extends Project {
  id: number
}

export interface ProjectActivity extends StoredProject {
  /** How many agents' sessions, sub-agents aside, have their folder here. */
  sessions: number
  lastTs: number
  seq: number
}

type Row<P extends Project> = Omit<P, 'git'> & { git: number }

export type Projects = ReturnType<typeof createProjects>

export function createProjects(db: Database) {
  const fromRow = <P extends Project>(row: Row<P>) => ({ ...row, git: row.git === 1 }) as P
  const select = (where: string, ...values: (string | number)[]) =>
    db
      .all<Row<StoredProject>>(`SELECT id, key, path, git FROM projects WHERE ${where}`, ...values)
      .map(fromRow<StoredProject>)

  return {
    find: (key: string) => select('key = ?', key)[0],
    get: (id: number) => select('id = ?', id)[0],
    all: () => select('true'),

    ensure(this: void, { key, path, git }: Project): number {
      const known = db.get<{ id: number; git: number }>('SELECT id, git FROM projects WHERE key = ?', key)
      if (known && known.git >= Number(git)) return known.id
      const sql =
        'INSERT INTO projects (key, path, git) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET git = 1 RETURNING id'
      return db.get<{ id: number }>(sql, key, path, Number(git))!.id
    },

    /** The folders in which these projects' sessions started. */
    foldersOf: (ids: readonly number[]) =>
      db
        .all<{ cwd: string }>(
          `SELECT DISTINCT cwd FROM sessions WHERE cwd != '' AND project IN ${LIST}`,
          JSON.stringify(ids),
        )
        .map(({ cwd }) => cwd),

    /** Folders without git that lie under `key`. */
    plainBelow: (key: string) => select("NOT git AND key > ?1 || '/' AND key < ?1 || '0'", key),

    /** Folders without git that lie above `key`, and in which some session started. */
    plainAbove: (key: string) =>
      select(
        `NOT git AND substr(?, 1, length(key) + 1) = key || '/' AND EXISTS
          (SELECT 1 FROM visits v JOIN sessions s ON s.id = v.session WHERE v.project = projects.id AND s.project = v.project)`,
        key,
      ),

    /** The projects in which a session has worked, latest first. */
    visitedBy: (session: number) =>
      db
        .all<Row<StoredProject>>(
          `SELECT p.id, key, path, git FROM visits v JOIN projects p ON p.id = v.project
           WHERE v.session = ? AND NOT excluded ORDER BY v.lastTs DESC`,
          session,
        )
        .map(fromRow<StoredProject>),

    /** The projects with visible work since then, latest first. */
    active: (sinceTs: number) =>
      db
        .all<Row<ProjectActivity>>(
          `SELECT p.id, key, path, git, max(v.lastTs) lastTs, max(v.seq) seq, sum(s.project = p.id AND s.parent IS NULL AND s.participant <> 'user') sessions
           FROM projects p JOIN visits v ON v.project = p.id JOIN sessions s ON s.id = v.session
           WHERE v.lastTs >= ? AND NOT p.excluded AND NOT s.hidden GROUP BY p.id ORDER BY 5 DESC`,
          sinceTs,
        )
        .map(fromRow<ProjectActivity>),
  }
}
