import { fork } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, existsSync, mkdirSync, readdirSync, statSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { DATABASE_FILE, removePath, STORE_FORMAT } from '@agent-sync/bus'
import { describe, expect, it, onTestFinished } from 'vitest'
import { open, prompt, scratchFolder, texts } from './scratch.ts'

const modeOf = (path: string) => statSync(path).mode & 0o7777
const withCode = (code: string) => expect.objectContaining({ code }) as Error

function runSql(folder: string, sql: string): void {
  const db = new DatabaseSync(join(folder, DATABASE_FILE))
  db.exec(sql)
  db.close()
}

it('can be opened for the first time by several processes at once', async () => {
  const script = new URL('first-opener.ts', import.meta.url)
  const children = Array.from({ length: 4 }, () => fork(script, { execArgv: ['--conditions=@agent-sync/source'] }))
  onTestFinished(() => children.forEach((child) => child.kill()))
  const failure = Promise.race(children.map((child) => once(child, 'exit'))).then(() => 'a process failed')
  const replies = () => Promise.race([failure, Promise.all(children.map((child) => once(child, 'message')))])

  await replies()
  for (let round = 0; round < 15; round++) {
    const folder = scratchFolder()
    for (const child of children) child.send(folder)
    expect(await replies()).toHaveLength(4)
    expect(texts(open(folder))).toHaveLength(4)
  }
})

describe.skipIf(process.platform === 'win32')('file modes', () => {
  it.each([false, true])('are 0700 and 0600, with the folder already there: %s', (exists) => {
    const folder = scratchFolder()
    if (exists) mkdirSync(folder, { mode: 0o755 })
    open(folder).append([prompt('text')])
    expect(modeOf(folder)).toBe(0o700)
    expect(readdirSync(folder).map((name) => modeOf(join(folder, name)))).toEqual([0o600, 0o600, 0o600])
  })

  it('leave a folder that all users share open to them', () => {
    const folder = scratchFolder()
    mkdirSync(folder)
    chmodSync(folder, 0o1777)
    expect([modeOf(open(folder).path), modeOf(folder)]).toEqual([0o600, 0o1777])
  })
})

describe('builds of different ages', () => {
  const newer = `PRAGMA user_version = ${STORE_FORMAT + 1};
    CREATE TABLE later (x); ALTER TABLE events ADD later; ALTER TABLE sessions ADD later`

  it('share a store to which a newer one has added', () => {
    const folder = scratchFolder()
    open(folder).close()
    runSql(folder, newer)
    const bus = open(folder)
    bus.append([prompt('still works')])
    expect(texts(bus, { text: 'works' })).toEqual(['still works'])
  })

  it('refuse a store whose stated minimum is above them, even one that they have open', () => {
    const folder = scratchFolder()
    const running = open(folder)
    runSql(folder, `${newer}; UPDATE meta SET value = '${STORE_FORMAT + 1}' WHERE name = 'oldestReader'`)
    expect(() => open(folder)).toThrow(/needs store format \d.*Upgrade/)
    expect(() => open(folder, { readOnly: true })).toThrow(withCode('store-too-new'))
    expect(() => running.write(() => {})).toThrow(withCode('store-too-new'))
  })
})

describe('opened to be read', () => {
  it('creates nothing', () => {
    const folder = scratchFolder()
    expect(texts(open(folder, { readOnly: true }))).toEqual([])
    expect(existsSync(folder)).toBe(false)
  })

  it('answers beside a writer and after it, in a folder of any name, and refuses to write', () => {
    const folder = `${scratchFolder()} 数据 #1 100%`
    const writer = open(folder)
    writer.append([prompt('text')])
    const beside = open(folder, { readOnly: true })
    expect(texts(beside)).toEqual(['text'])
    beside.close()
    writer.close()

    const after = open(folder, { readOnly: true })
    expect(texts(after, { text: 'text' })).toEqual(['text'])
    expect(() => after.append([prompt('more')])).toThrow(withCode('store-read-only'))
    expect(readdirSync(folder)).toEqual([DATABASE_FILE])
  })
})

it('reads beside a writer, and gives up waiting to write at the deadline', () => {
  const folder = scratchFolder()
  const [holder, waiter] = [open(folder), open(folder, { waitMs: 3_600_000 })]
  holder.append([prompt('text')])
  holder.write(() => {
    expect(texts(waiter)).toEqual(['text'])
    expect(() => waiter.write(() => {}, Date.now() + 20)).toThrow(withCode('store-busy'))
  })
})

it('removes a folder of any name, and nothing that a link in it leads to', () => {
  const [folder, kept] = [`${scratchFolder()} 张三`, scratchFolder()]
  for (const path of [join(folder, '项目'), join(kept, 'inner')]) mkdirSync(path, { recursive: true })
  writeFileSync(join(folder, '项目', '页.md'), '')
  symlinkSync(kept, join(folder, 'link'), 'junction')
  removePath(folder)
  removePath(folder)
  expect([existsSync(folder), readdirSync(kept)]).toEqual([false, ['inner']])
})

it('names the cause when the data folder is a file', () => {
  const folder = scratchFolder()
  writeFileSync(folder, '')
  expect(() => open(folder)).toThrow(/Cannot write .*AGENT_SYNC_HOME/)
})
