import { spawnSync } from 'node:child_process'
import * as fs from 'node:fs'
import { applyUndo, idsOf, planUndo, whyNotUndoable, type Change } from '@agent-sync/workspace'
import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { contentsOf, createFolder, createRepository, isWindows, lines } from './project.ts'

const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le')
/** With 中 as GBK has it. */
const gbk = (text: string) => Buffer.from(text.replaceAll('line', '\xd6\xd0'), 'latin1')
const FORMS: Record<string, (text: string) => Buffer> = {
  plain: (text) => Buffer.from(text),
  CRLF: (text) => Buffer.from(text.replaceAll('\n', '\r\n')),
  'a BOM': (text) => Buffer.from(`\uFEFF${text}`),
  'no final newline': (text) => Buffer.from(text.trimEnd()),
  GBK: gbk,
  'UTF-16': (text) => utf16(text.replaceAll('line', '上')),
  'big-endian UTF-16': (text) => utf16(text).swap16(),
}

it.for(Object.keys(FORMS))('keeps later work in a file with %s', (name) => {
  const form = FORMS[name]!
  const project = createFolder({ 'a.txt': form(lines()) })
  const found = project.during({ 'a.txt': form(lines({ 1: 'bad', 20: 'bad' })) })
  expect(project.summary(found)).toEqual(['modified a.txt +2 -2'])
  project.write({ 'a.txt': form(lines({ 1: 'bad', 9: 'later', 20: 'bad' })) })
  project.undo(found.changes)
  expect(fs.readFileSync(project.at('a.txt'))).toEqual(form(lines({ 9: 'later' })))
})

it('keeps a later conversion of line endings', () => {
  const project = createFolder({ 'a.txt': lines() })
  const { changes } = project.during({ 'a.txt': lines({ 1: 'bad' }) })
  project.write({ 'a.txt': FORMS.CRLF!(lines({ 1: 'bad' })) })
  project.undo(changes)
  expect(project.read('a.txt')).toBe(lines().replaceAll('\n', '\r\n'))
})

it('leaves a file alone on a clash, and undoes the others', () => {
  const project = createFolder({ edited: lines(), deleted: 'old\n', gone: 'old\n', fine: 'old\n' })
  const { changes } = project.during({
    edited: lines({ 3: 'bad' }),
    deleted: null,
    created: 'new\n',
    gone: '',
    fine: '',
  })
  const later = { edited: lines({ 3: 'later' }), deleted: 'later\n', created: 'new\nlater\n', gone: null }
  project.write(later)
  const { leftAlone } = project.undo(changes)
  expect(leftAlone.map(({ path, reason }) => `${path} ${reason}`)).toEqual([
    'created clash',
    'deleted clash',
    'edited clash',
    'gone clash',
  ])
  expect([...Object.keys(later), 'fine'].map(project.read)).toEqual([...Object.values(later), 'old\n'])
})

it('undoes several changes of one file, round one that stays, and only once', () => {
  const project = createFolder({ 'a.txt': lines() })
  const first = project.during({ 'a.txt': lines({ 1: 'bad' }) })
  project.write({ 'a.txt': lines({ 1: 'bad', 9: 'peer' }) })
  const changes = [...first.changes, ...project.during({ 'a.txt': lines({ 1: 'worse', 9: 'peer' }) }).changes]
  project.undo(changes)
  expect(project.read('a.txt')).toBe(lines({ 9: 'peer' }))
  expect(project.undo(changes)).toMatchObject({ changes: [], leftAlone: [], alreadyUndone: [{ path: 'a.txt' }] })
})

it.skipIf(isWindows)('restores modes', () => {
  const project = createRepository({ 'run.sh': 'run\n', 'edited.sh': 'a\n' })
  project.write({ 'mine.txt': 'mine\n' })
  const modes = { 'run.sh': 0o755, 'edited.sh': 0o750, 'mine.txt': 0o600 }
  for (const [path, mode] of Object.entries(modes)) fs.chmodSync(project.at(path), mode)
  project.git('commit -qam modes')
  const found = project.during(() => {
    fs.chmodSync(project.at('run.sh'), 0o644)
    project.write({ 'mine.txt': null, 'edited.sh': 'b\n' })
  })
  project.undo(found.changes)
  expect(Object.keys(modes).map((path) => fs.statSync(project.at(path)).mode & 0o777)).toEqual(Object.values(modes))
})

it('writes nothing in a dry run, and nothing over a save that came after the plan', () => {
  const project = createFolder({ 'a.txt': lines() })
  const { store } = project
  const { changes } = project.during({ 'a.txt': lines({ 1: 'bad' }) })
  project.write({ 'a.txt': lines({ 1: 'bad', 9: 'later' }) })
  const before = [contentsOf(project.root), project.stored()]
  expect(planUndo(changes, { store, dryRun: true }).changes).toMatchObject([{ path: 'a.txt', kind: 'modified' }])
  expect([contentsOf(project.root), project.stored()]).toEqual(before)

  const plan = planUndo(changes, { store })
  project.write({ 'a.txt': 'saved\n' })
  expect([applyUndo(plan, store).leftAlone[0]?.reason, project.read('a.txt')]).toEqual(['busy', 'saved\n'])
})

it.skipIf(isWindows)('never writes through a symlink', () => {
  const outside = createFolder({ 'a.txt': 'new\n', 'made.txt': 'new\n' })
  const project = createFolder({ 'a.txt': 'old\n', 'src/a.txt': 'old\n', 'src/gone.txt': 'old\n' })
  const { changes } = project.during({
    'a.txt': 'new\n',
    'src/a.txt': 'new\n',
    'src/gone.txt': null,
    'src/made.txt': 'new\n',
  })
  const plan = planUndo(changes, { store: project.store })
  project.write({ 'a.txt': null, src: null })
  fs.symlinkSync(outside.root, project.at('src'))
  fs.symlinkSync(outside.at('a.txt'), project.at('a.txt'))
  const before = contentsOf(outside.root)
  expect(project.undo(changes).leftAlone.map(({ reason }) => reason)).toEqual([
    'link',
    'redirected',
    'redirected',
    'redirected',
  ])
  expect([applyUndo(plan, project.store).changes, contentsOf(outside.root)]).toEqual([[], before])
})

it('says why a change cannot be undone', () => {
  const project = createFolder({ 'a.txt': 'a\n', 'b.txt': 'b\n' })
  const { store } = project
  const [erased, damaged] = project.during({ 'a.txt': 'A\n', 'b.txt': 'B\n' }).changes as [Change, Change]
  store.erase(idsOf([erased]))
  fs.writeFileSync(`${store.folder}/copies/${damaged.before!.id}`, '\0\0')
  expect([whyNotUndoable(erased, store), whyNotUndoable(erased, undefined)]).toEqual(['expired', 'off'])
  expect(project.undo([erased, damaged]).leftAlone).toMatchObject([{ reason: 'expired' }, { reason: 'expired' }])
})

it('does nothing when the present version cannot be kept', () => {
  const project = createFolder({ 'a.txt': lines() }, { maxBytes: 2 * 4096 })
  const { changes } = project.during({ 'a.txt': lines({ 1: 'bad' }) })
  project.write({ 'a.txt': lines({ 1: 'bad', 9: 'later' }) })
  expect(project.undo(changes)).toMatchObject({ changes: [], leftAlone: [{ reason: 'budget' }] })
  expect(planUndo(changes, { store: project.store, mayKeep: () => false }).leftAlone).toMatchObject([
    { reason: 'refused' },
  ])
})

it.skipIf(isWindows).for([
  ['runs out of room', 'ulimit -f 8', ''],
  ['is killed', ':', "fs.chmodSync = () => process.kill(process.pid, 'SIGKILL'); syncBuiltinESMExports()"],
])('loses no byte when it %s, and finishes the next time', ([, limit, sabotage]) => {
  const old = lines().repeat(200)
  const project = createFolder({ 'a.txt': old })
  const { changes } = project.during({ 'a.txt': 'new\n' })
  const program = `
    import fs from 'node:fs'
    import { syncBuiltinESMExports } from 'node:module'
    import { applyUndo, openStore } from '${new URL('../src/index.ts', import.meta.url).href}'
    ${sabotage}
    const { leftAlone } = applyUndo(JSON.parse(process.argv[1]), openStore(process.argv[2]))
    console.log(leftAlone[0].reason)`
  const plan = JSON.stringify(planUndo(changes, { store: project.store }))
  const command = [
    process.execPath,
    '--conditions=@agent-sync/source',
    '--input-type=module',
    '-e',
    program,
    plan,
    project.store.folder,
  ]
  const { stdout, signal } = spawnSync('sh', ['-c', `${limit}; exec "$@"`, 'sh', ...command], { encoding: 'utf8' })
  expect([signal ?? stdout, project.read('a.txt')]).toEqual([sabotage ? 'SIGKILL' : 'unwritable\n', 'new\n'])

  project.undo(changes)
  expect([fs.readdirSync(project.root), project.read('a.txt')]).toEqual([['a.txt'], old])
})

const line = fc.constantFrom('a\n', 'b\n', 'c\r\n', '\n', '}\n', '\xd6\xd0\n', '\xff\xfe', 'end', 'd\n', 'e\n')
const edit = fc.record({
  path: fc.constantFrom('a.txt', 'b.txt', 'src/c.txt'),
  at: fc.nat(20),
  remove: fc.nat(2),
  insert: fc.oneof(
    { weight: 5, arbitrary: fc.array(line, { maxLength: 3 }) },
    { weight: 1, arbitrary: fc.constant(null) },
  ),
})

it.for([
  ['without git', createFolder, 80],
  ['in a checkout', createRepository, 15],
] as const)('restores every byte by undoing an undo, and by undoing everything, %s', async ([, create, numRuns]) => {
  const property = fc.property(fc.array(fc.tuple(edit, fc.boolean()), { minLength: 1, maxLength: 6 }), (calls) => {
    const project = create({ 'a.txt': lines(), 'src/c.txt': lines() })
    const state = () => Object.entries(contentsOf(project.root)).filter(([path]) => !path.includes('.git'))
    const first = state()
    const history = calls.map(([{ path, at, remove, insert }, isChosen]) => {
      const text = project.read(path) === null ? '' : fs.readFileSync(project.at(path), 'latin1')
      const edited =
        insert &&
        Buffer.from(
          text
            .split(/(?<=\n)/)
            .toSpliced(at, remove, ...insert)
            .join(''),
          'latin1',
        )
      return { changes: project.during({ [path]: edited }).changes, isChosen }
    })
    const last = state()

    const undo = project.undo(history.flatMap(({ changes, isChosen }) => (isChosen ? changes : [])))
    expect(project.undo(undo.changes).leftAlone).toEqual([])
    expect(state()).toEqual(last)
    expect(project.undo(history.flatMap(({ changes }) => changes)).leftAlone).toEqual([])
    expect(state()).toEqual(first)
  })
  await fc.assert(property, { seed: 15, numRuns, endOnFailure: true })
})

it.skipIf(isWindows)('does not follow a project folder that has become a symlink', () => {
  const [project, outside] = [createFolder({ 'a.txt': 'old\n' }), createFolder({ 'a.txt': 'new\n' })]
  const { changes } = project.during({ 'a.txt': 'new\n' })
  fs.rmSync(project.root, { recursive: true })
  fs.symlinkSync(outside.root, project.root)
  expect([project.undo(changes).leftAlone[0]?.reason, outside.read('a.txt')]).toEqual(['redirected', 'new\n'])
})

it('does not make a project folder again that has been removed', () => {
  const project = createFolder({ 'a.txt': 'old\n' })
  const { changes } = project.during(() => fs.rmSync(`${project.root}/a.txt`))
  fs.rmSync(project.root, { recursive: true })
  expect([project.undo(changes).leftAlone[0]?.reason, fs.existsSync(project.root)]).toEqual(['unavailable', false])
})

it('turns a folder back into a file and a file into a folder, unless later work is in the way', () => {
  const project = createRepository({ file: 'file\n', 'folder/a': 'a\n', used: 'used\n' })
  const { changes } = project.during(() => {
    project.write({ file: null, folder: null, used: null })
    project.write({ 'file/deep/a': '', folder: '', 'used/a': '' })
  })
  project.write({ 'used/later': 'later\n' })
  expect(project.undo(changes).leftAlone).toMatchObject([{ path: 'used', reason: 'unwritable' }])
  expect(['file', 'folder/a', 'used/later'].map(project.read)).toEqual(['file\n', 'a\n', 'later\n'])
})

it('merges edits at both ends of a long, repetitive file, and gives up on a rewrite of it', () => {
  const rows = Array.from({ length: 60_000 }, (_, index) => `${(index * index) % 7}\n`)
  const project = createFolder({ a: rows.join(''), b: rows.join('') })
  const { changes } = project.during({ a: `bad\n${rows.join('')}`, b: rows.toSorted().join('') })
  for (const path of ['a', 'b']) fs.appendFileSync(project.at(path), 'later\n')
  expect(project.undo(changes).leftAlone).toMatchObject([{ path: 'b', reason: 'clash' }])
  expect(project.read('a')).toBe(`${rows.join('')}later\n`)
})
