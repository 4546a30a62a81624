import { existsSync, readdirSync, statSync } from 'node:fs'
import { expect, it, onTestFinished, vi } from 'vitest'
import { settle } from '../src/runs.ts'
import { redoRun } from '../src/undo.ts'
import { createSession, type Coder } from './session.ts'

const lines = (first: string, last: string) => `${first}\n2\n3\n4\n5\n6\n${last}\n`
const FILES = { 'src/a.ts': lines('1', '7'), 'src/b.ts': 'b\n', 'notes.md': 'notes\n' }

it.each([true, false])('takes a run back, and keeps the work before and since (git: %s)', async (git) => {
  const { delegate, undo, read, write, at, store } = createSession(FILES, { git })
  write('src/b.ts', 'uncommitted\n')
  write('src/logo.png', '\0binary')
  const { id = '' } = await delegate({}, async (coder) => {
    await coder.write('src/a.ts', lines('coder', '7'))
    await coder.shell('rm src/b.ts src/logo.png; echo new > src/c.ts')
  })
  write('src/a.ts', lines('coder', 'since'))

  expect(await undo()).toBe(`delegation: ${id}\nrestored: src/a.ts, src/b.ts, src/logo.png, src/c.ts`)
  expect(['a.ts', 'b.ts', 'logo.png'].map((name) => read(`src/${name}`))).toEqual([
    lines('1', 'since'),
    'uncommitted\n',
    '\0binary',
  ])
  expect(existsSync(at('src/c.ts'))).toBe(false)
  expect(await undo()).toContain('restored: none\nalready_undone: src/a.ts')

  redoRun(store, store.byId(id)!)
  expect([read('src/a.ts'), readdirSync(at('src'))]).toEqual([lines('coder', 'since'), ['a.ts', 'c.ts']])
})

it('keeps what the user saved in the same file while the coder worked', async () => {
  const { delegate, undo, read, write } = createSession(FILES)
  await delegate({}, async (coder) => {
    await coder.write('src/a.ts', lines('once', '7'))
    write('src/a.ts', lines('once', 'user'))
    await coder.write('src/a.ts', lines('twice', 'user'))
  })
  await undo()
  expect(read('src/a.ts')).toBe(lines('1', 'user'))
})

it('leaves a clash alone, and restores a file outside the scope only when it is named', async () => {
  const { delegate, undo, read, write, at } = createSession(FILES)
  write('notes.md', 'uncommitted notes\n')
  await delegate({}, ({ shell }) => shell('echo coder > src/b.ts; echo > notes.md'))
  write('src/b.ts', 'user\n')

  expect(await undo()).toMatch(/left_alone: src\/b\.ts \(later changes .* clash.*\nnot_restored: notes\.md\n/)
  expect([read('src/b.ts'), read('notes.md')]).toEqual(['user\n', '\n'])
  await expect(undo({ paths: ['note.md'] })).rejects.toThrow('did not change "note.md"')
  await undo({ paths: at('notes.md') })
  expect(read('notes.md')).toBe('uncommitted notes\n')
})

it('names what it could not keep', async () => {
  const { delegate, undo } = createSession({ ...FILES, 'src/big.txt': 'x'.repeat(2_000_000) }, { git: false })
  const { text } = await delegate({}, ({ shell }) => shell('echo > src/big.txt'))
  expect(text).toContain('cannot_undo: src/big.txt (the file is larger than 1 MB)')
  expect(await undo()).toContain('left_alone: src/big.txt (the file is larger than 1 MB)')
})

it('is refused in plan mode and in a read-only session, and never reaches further back unasked', async () => {
  const { delegate, undo, read } = createSession(FILES)
  const { id } = await delegate({}, ({ write }) => write('src/b.ts', 'coder\n'))
  await expect(undo({}, { inPlanMode: true })).rejects.toThrow('plan mode')
  await expect(undo({}, { isReadOnly: true })).rejects.toThrow('read-only')
  await expect(undo({ id }, { sessionId: 'another' })).rejects.toThrow('has no delegation')
  await delegate({}, async () => {})
  expect(await undo()).toContain(`nothing was undone. Delegations with changes, oldest first: ${id}.`)
  expect(read('src/b.ts')).toBe('coder\n')
})

it.each([
  [{ id: 12345678 }, 'has no delegation "12345678"'],
  [{ path: 'src/a.ts' }, 'the only arguments are id and paths'],
  ['{"paths": ["src/a', 'the only arguments are id and paths'],
])('does not take %j for a request to undo all of the last run', async (args, message) => {
  const { delegate, undo, read } = createSession(FILES, { git: false })
  await delegate({}, ({ write }) => write('src/b.ts', 'coder\n'))
  await expect(undo(args)).rejects.toThrow(message)
  expect(read('src/b.ts')).toBe('coder\n')
})

it('does not say that nothing changed when DSH fails in the middle of a run', async () => {
  const { delegate, undo, read } = createSession(FILES, { git: false })
  const { text } = await delegate({}, async ({ write }) => {
    await write('src/b.ts', 'coder\n')
    throw new Error('DSH failed')
  })
  expect(text).toMatch(/^status: HOST_ERROR$[^]*^changed: not known$/m)
  await undo()
  expect(read('src/b.ts')).toBe('b\n')
})

it('keeps its copies private, and for a week', async () => {
  const { delegate, undo, store } = createSession(FILES)
  const { id } = await delegate({}, ({ write }) => write('src/b.ts', 'coder\n'))
  const modes = readdirSync(store.folder, { recursive: true }).map(
    (path) => statSync(`${store.folder}/${String(path)}`).mode & 0o077,
  )
  if (process.platform !== 'win32') expect(new Set(modes)).toEqual(new Set([0]))

  vi.setSystemTime(Date.now() + 8 * 24 * 3_600_000)
  onTestFinished(() => void vi.useRealTimers())
  await expect(undo({ id })).rejects.toThrow('from the last 7 days')
  await store.removeExpired()
  expect(['runs', 'versions/copies'].flatMap((name) => readdirSync(`${store.folder}/${name}`))).toEqual([])
})

it('finishes a run whose DSH is gone, and holds nothing written since against it', async () => {
  const { delegate, undo, read, write, store, at } = createSession(FILES)
  const reached = Promise.withResolvers<void>()
  const released = Promise.withResolvers<void>()
  const running = delegate({}, async (coder: Coder) => {
    await coder.write('src/a.ts', lines('coder', '7'))
    await coder.shell('echo new > src/c.ts')
    reached.resolve()
    await released.promise
  })
  await reached.promise
  await expect(undo()).rejects.toThrow('still at work')

  const run = store.ofSession(at('.'))[0]!
  store.update(run, { owner: { pid: process.pid, startedAt: 0 } })
  const list = store.pathOf(run, 'processes.txt')
  write(list, '')
  await vi.waitFor(() => {
    write('src/b.ts', 'user\n')
    expect(statSync(at('src/b.ts')).ctimeMs).toBeGreaterThan(statSync(list).mtimeMs)
  })
  write('src/a.ts', lines('coder', 'user'))

  expect((await settle(store, run)).phase).toBe('interrupted')
  expect(store.takeNews(run.sessionId)).toMatch(
    /changed: src\/a\.ts \(modified\), src\/c\.ts \(added\)\nchanged_since: src\/b\.ts/,
  )
  await undo()
  expect([read('src/a.ts'), read('src/b.ts'), existsSync(at('src/c.ts'))]).toEqual([
    lines('1', 'user'),
    'user\n',
    false,
  ])
  released.resolve()
  await running
})

it("keeps the file tools' writes of a run whose checkpoint is damaged, and says that there may be more", async () => {
  const { delegate, undo, read, write, store, at } = createSession(FILES, { git: false })
  await delegate({}, async (coder) => {
    await coder.shell('true')
    await coder.write('src/b.ts', 'coder\n')
    const run = store.ofSession(at('.'))[0]!
    store.update(run, { owner: undefined })
    write(store.pathOf(run, 'checkpoint.json'), '\0\0')

    await undo()
  })
  expect(store.takeNews(at('.'))).toMatch(/^changed: src\/b\.ts \(modified\)\nunchecked: .*commands/m)
  expect(read('src/b.ts')).toBe('b\n')
})
