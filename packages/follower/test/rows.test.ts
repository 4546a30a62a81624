import { spawn } from 'node:child_process'
import { once } from 'node:events'
import {
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { type Envelope, mergeAll } from '@agent-sync/contract'
import {
  catchUpAll,
  catchUpLive,
  detectAdapter,
  findFiles,
  type Following,
  memoryStore,
  sessionsIn,
} from '@agent-sync/follower'
import { codex } from '@agent-sync/parser-codex'
import { opencode } from '@agent-sync/parser-opencode'
import { loadRecording } from '@agent-sync/testkit'
import { describe, expect, it, onTestFinished } from 'vitest'
import { DAY_MS, numbered, scratchFolder } from './scratch.ts'

/** A home with an empty database of OpenCode 2, and a follower that remembers what it parses and is handed. */
function scratchDatabase({ env = {}, folder = '.local/share/opencode', name = 'opencode.db' } = {}) {
  const home = scratchFolder()
  const path = join(home, folder, name)
  loadRecording(path, 'opencode/2.2.5-patch', () => '')
  const delivered: Envelope[] = []
  const parsed: string[] = []
  const adapter: typeof opencode = {
    ...opencode,
    parse(line, state, sink) {
      parsed.push(/"id":"(\w+)"/.exec(line.toString())![1]!)
      opencode.parse(line, state, sink)
    },
  }
  const store = memoryStore((envelopes) => void delivered.push(...envelopes))
  const following: Following = { adapters: [adapter], machine: { home, env }, store }
  const prompts = () => mergeAll(delivered).flatMap((each) => (each.kind === 'prompt' ? each.text : []))
  return { home, path, following, delivered, parsed, prompts, write: (sql: string) => write(path, sql) }
}

function write(path: string, sql: string): void {
  const db = new DatabaseSync(path, { enableForeignKeyConstraints: false })
  db.exec(`PRAGMA synchronous = OFF; BEGIN; ${sql} COMMIT`)
  db.close()
}

let rows = 0

/** The statements by which a session, new or not, gets these prompts. */
function says(id: string, texts: string[], ts = Date.now()): string {
  const values = texts.map(
    (text) => `('msg_${++rows}', '${id}', 'user', ${rows}, ${ts + rows}, ${ts}, '${JSON.stringify({ text })}')`,
  )
  return `INSERT INTO session_v2 (id, project_id, slug, directory, version, time_created, time_updated)
      VALUES ('${id}', 'p', 's', '/shop', '2', ${ts}, ${ts}) ON CONFLICT DO UPDATE SET time_updated = ${ts};
    INSERT INTO session_message VALUES ${values.join()}; ${changes(id)}`
}

const changes = (id: string) =>
  `INSERT INTO event_sequence VALUES ('${id}', 1, NULL) ON CONFLICT DO UPDATE SET seq = seq + 1;`

/** Another process that has run these statements, and still has the database open. */
async function holder(path: string, sql: string) {
  const code = `const db = new (require('node:sqlite').DatabaseSync)(process.argv[1], { enableForeignKeyConstraints: false })
    process.on('message', (sql) => (db.exec(sql), process.send('done')))`
  const child = spawn(process.execPath, ['--no-warnings', '-e', code, path], {
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  })
  const exited = once(child, 'exit')
  async function kill() {
    child.kill('SIGKILL')
    await exited
  }
  async function run(more: string) {
    child.send(more)
    await once(child, 'message')
  }
  onTestFinished(kill)
  await run(sql)
  return { run, kill }
}

function filesBeside(path: string) {
  return readdirSync(dirname(path)).map((name) => {
    const file = join(dirname(path), name)
    // Windows refuses to read the bytes that SQLite has locked.
    return [
      name,
      statSync(file).mtimeMs,
      process.platform === 'win32' ? statSync(file).size : readFileSync(file, 'base64'),
    ]
  })
}

const CLEAN = { complete: true, problems: [] }

describe('rows', () => {
  it('parses only the rows that are new or have changed, and no other session', async () => {
    const { following, write, parsed, prompts } = scratchDatabase()
    write(says('ses_a', numbered(50)) + says('ses_b', ['other']))
    expect(await catchUpAll(following)).toEqual(CLEAN)
    parsed.length = 0
    await catchUpAll(following)
    await catchUpLive(following)
    expect(parsed).toEqual([])

    // Within the same millisecond, and long before the last row.
    const old = `msg_${rows - 40}`
    write(
      `UPDATE session_message SET data = '{"text":"prompt 10, amended"}' WHERE id = '${old}'; ${says('ses_a', ['new'])}`,
    )
    await catchUpLive(following)
    expect(parsed).toEqual(['ses_a', old, `msg_${rows}`])
    expect(prompts()).toHaveLength(52)
    expect(prompts()).toEqual(expect.arrayContaining(['prompt 10, amended', 'new']))
  })

  it('finds a row that is dated before those already read', async () => {
    const { following, write, prompts } = scratchDatabase()
    write(says('ses_a', ['first']))
    await catchUpLive(following)
    write(says('ses_a', ['after the clock was put back'], Date.now() - 2 * DAY_MS))
    await catchUpLive(following)
    expect(prompts()).toEqual(['first', 'after the clock was put back'])
  })

  it('notices a change where the program keeps no count of them', async () => {
    const { following, write, prompts } = scratchDatabase()
    write(`${says('ses_a', ['first'])} DROP TABLE event_sequence; DROP TABLE session_part;`)
    await catchUpAll(following)
    write(`UPDATE session_message SET data = '{"text":"first, amended"}';`)
    await catchUpAll(following)
    expect(prompts()).toEqual(['first, amended'])
  })

  it('reads in a live check one old session that resumes, and none of two thousand others', async () => {
    const { following, write, parsed, prompts } = scratchDatabase()
    write(
      numbered(2000)
        .map((text, n) => says(`ses_${n}`, [text], Date.now() - 3 * DAY_MS))
        .join(''),
    )
    write(says('ses_7', ['again']))
    expect(await catchUpLive(following)).toMatchObject(CLEAN)
    expect(prompts()).toEqual(['prompt 7', 'again'])
    expect(parsed).toHaveLength(3)
    expect(await catchUpAll(following)).toEqual(CLEAN)
    expect(prompts()).toHaveLength(2001)
  })

  it('reads the end of a long session first, and its middle later', async () => {
    const { following, write, prompts } = scratchDatabase()
    write(says('ses_a', numbered(1200)))
    expect((await catchUpLive(following)).complete).toBe(false)
    expect(prompts()).toEqual(numbered(1200).slice(-32))
    await catchUpAll(following)
    expect(prompts().sort()).toEqual(numbered(1200).sort())
  })

  it('goes on where a read was stopped', async () => {
    const { following, write, parsed, prompts } = scratchDatabase()
    write(says('ses_a', numbered(600)))
    const stop = new AbortController()
    expect((await catchUpAll(following, { signal: stop.signal, onProgress: () => stop.abort() })).complete).toBe(false)
    await catchUpAll(following)
    expect(prompts()).toEqual(numbered(600))
    expect(parsed.filter((id) => id !== 'ses_a')).toHaveLength(600)
  })

  it('counts a damaged row, takes line breaks in JSON for white space, and passes over a deleted session', async () => {
    const { following, write, prompts, path } = scratchDatabase()
    write(says('ses_b', ['deleted']))
    await catchUpAll(following)
    write(`${says('ses_a', ['one', 'two', 'three'])} DELETE FROM session_v2 WHERE id = 'ses_b';
      UPDATE session_message SET data = '{"text":' WHERE id = 'msg_${rows - 1}';
      UPDATE session_message SET data = '{\r\n  "text": "three"\n}' WHERE id = 'msg_${rows}';`)
    expect(await catchUpLive(following)).toMatchObject({ ...CLEAN, watched: [dirname(path)] })
    expect(prompts()).toEqual(['deleted', 'one', 'three'])
    const cursor = following.store.get({ participant: 'opencode', sourceId: 'ses_a', parserVersion: opencode.version })
    expect(cursor?.forward?.checkpoint.counts).toMatchObject({ lines: 4, damaged: 1 })
  })
})

describe('the database', () => {
  type Prepare = (path: string, sql: string) => unknown
  const killed: Prepare = async (path, sql) => (await holder(path, sql)).kill()
  it.each<[string, Prepare]>([
    ['closed', write],
    ['in use', holder],
    ['left by a killed program', killed],
    [
      'copied with its log and without its index',
      async (path, sql) => (await killed(path, sql), rmSync(`${path}-shm`)),
    ],
    ['beside an empty log', (path, sql) => (write(path, sql), writeFileSync(`${path}-wal`, ''))],
    ['beside a log that is garbage', (path, sql) => (write(path, sql), writeFileSync(`${path}-wal`, 'x'.repeat(5000)))],
  ])('is read while %s, and nothing in its folder changes', async (_, prepare) => {
    const { following, path, prompts } = scratchDatabase()
    await prepare(path, says('ses_a', ['hello']))
    const before = filesBeside(path)
    expect(await catchUpAll(following)).toEqual(CLEAN)
    expect(prompts()).toEqual(['hello'])
    expect(filesBeside(path)).toEqual(before)
  })

  it('is read while a write is under way, without what that has not committed', async () => {
    const { following, path, prompts } = scratchDatabase()
    const program = await holder(path, `${says('ses_a', ['one'])} BEGIN IMMEDIATE; ${says('ses_a', ['two'])}`)
    await catchUpLive(following)
    expect(prompts()).toEqual(['one'])
    await program.run('COMMIT; PRAGMA wal_checkpoint(TRUNCATE)')
    await catchUpLive(following)
    expect(prompts()).toEqual(['one', 'two'])
  })

  it('is read right when its program starts in the middle of a read', async () => {
    const { following, write, prompts } = scratchDatabase()
    write(says('ses_a', numbered(300), Date.now() - 1000) + says('ses_b', ['newest']))
    const onProgress = () =>
      prompts().length === 1 &&
      write(`DELETE FROM session_message WHERE session_id = 'ses_a'; ${says('ses_a', numbered(3, 'fresh'))}`)
    expect(await catchUpAll(following, { onProgress })).toEqual(CLEAN)
    expect(prompts()).toEqual(['newest', ...numbered(3, 'fresh')])
  })

  it('leaves the answer incomplete while it is locked, and is read afterwards', async () => {
    const { following, path, prompts } = scratchDatabase()
    const program = await holder(path, `PRAGMA journal_mode = DELETE; BEGIN EXCLUSIVE; ${says('ses_a', ['one'])}`)
    const problems = [{ participant: 'opencode', path, message: 'database is locked' }]
    expect(await catchUpLive(following)).toMatchObject({ complete: false, problems })
    await program.run('COMMIT')
    expect(await catchUpLive(following)).toMatchObject(CLEAN)
    expect(prompts()).toEqual(['one'])
  })

  it.each<[string, (path: string) => void, string?]>([
    ['missing', () => {}],
    ['an empty file', (path) => writeFileSync(path, '')],
    ['without tables yet', (path) => write(path, 'PRAGMA user_version = 1;')],
    ['a folder', (path) => mkdirSync(path), 'it is not a file'],
    ['not a database', (path) => writeFileSync(path, 'hello '.repeat(999)), 'file is not a database'],
    [
      "another program's",
      (path) => write(path, 'CREATE TABLE session (id);'),
      'it has no tables with sessions of OpenCode',
    ],
    [
      'of another shape',
      (path) => write(path, 'CREATE TABLE session_v2 (id); CREATE TABLE session_message (id);'),
      'no such column',
    ],
  ])('is at most one problem when it is %s', async (_, make, message) => {
    const { following, path, write } = scratchDatabase()
    write(says('ses_a', ['one']) + says('ses_b', ['two']))
    await catchUpAll(following)
    rmSync(path)
    make(path)
    const problems = message ? [{ participant: 'opencode', path, message: expect.stringContaining(message) }] : []
    expect(await catchUpAll(following)).toEqual({ complete: true, problems })
    expect(await catchUpLive(following)).toMatchObject({ complete: true, problems })
  })

  it('is read again when it is replaced, and a copy beside it is read once', async () => {
    const { following, path, write: writeHere, prompts, parsed } = scratchDatabase()
    writeHere(says('ses_a', ['one']))
    await catchUpAll(following)
    copyFileSync(path, `${path}.new`)
    write(`${path}.new`, `UPDATE session_message SET data = '{"text":"one, elsewhere"}';`)
    renameSync(`${path}.new`, path)
    await catchUpAll(following)
    expect(prompts()).toEqual(['one, elsewhere'])

    copyFileSync(path, join(dirname(path), 'opencode-beta.db'))
    await catchUpAll(following)
    parsed.length = 0
    await catchUpAll(following)
    expect(parsed).toEqual([])
  })

  it.each([
    { env: { XDG_DATA_HOME: '数据 #1 100%' }, folder: '数据 #1 100%/opencode' },
    { env: { OPENCODE_DB: '../mine.sqlite' }, folder: '.local/share', name: 'mine.sqlite' },
    { name: 'opencode-local.db' },
  ])('is found with %j', async (place) => {
    const { following, write, prompts } = scratchDatabase(place)
    write(says('ses_a', ['hello']))
    await catchUpLive(following)
    expect(prompts()).toEqual(['hello'])
  })

  it.skipIf(process.platform === 'win32')('is read with its log through a link', async () => {
    const { following, path, home, prompts } = scratchDatabase()
    renameSync(path, join(home, 'real.db'))
    symlinkSync(join(home, 'real.db'), path)
    await holder(path, says('ses_a', ['hello']))
    await catchUpLive(following)
    expect(prompts()).toEqual(['hello'])
  })

  it('is told by its tables under any name, and lists its sessions like a folder', async () => {
    const { path, write: writeHere, home } = scratchDatabase({ name: 'sent to me' })
    expect(() => sessionsIn([opencode], path)).toThrow('holds no session')
    writeHere(says('ses_old', ['one'], 1000) + says('ses_new', ['two'], 2000) + says('ses_sub', ['three'], 3000))
    writeHere("UPDATE session_v2 SET parent_id = 'ses_new' WHERE id = 'ses_sub';")
    expect(await detectAdapter([codex, opencode], path)).toBe(opencode)
    expect(findFiles(opencode, path)).toEqual(['ses_sub', 'ses_new', 'ses_old'].map((id) => join(path, id)))
    expect(sessionsIn([opencode], path)).toEqual([join(path, 'ses_new'), join(path, 'ses_old')])
    expect(() => sessionsIn([opencode], join(path, 'ses_none'))).toThrow('holds no session with that id')
    write(join(home, 'other.db'), 'CREATE TABLE notes (text);')
    await expect(detectAdapter([codex, opencode], join(home, 'other.db'))).rejects.toThrow('is a database, but')
  })
})
