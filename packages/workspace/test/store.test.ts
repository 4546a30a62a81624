import * as fs from 'node:fs'
import { idsOf } from '@agent-sync/workspace'
import { expect, it, onTestFinished, vi } from 'vitest'
import { contentsOf, createFolder, isWindows } from './project.ts'

const DAY_MS = 86_400_000

function passTime(ms: number): void {
  vi.setSystemTime(Date.now() + ms)
  onTestFinished(() => void vi.useRealTimers())
}

it.skipIf(isWindows)('is readable by its owner alone', () => {
  const project = createFolder()
  project.during({ 'a.txt': 'a' })
  const { folder } = project.store
  const paths = ['.', ...fs.readdirSync(folder, { recursive: true, encoding: 'utf8' })]
  expect(paths.filter((path) => fs.statSync(`${folder}/${path}`).mode & 0o077)).toEqual([])
})

it('erases some copies, or all but some, and copies again what a later look may keep', () => {
  const project = createFolder()
  const [a, b] = project.during({ a: 'FIRST', b: 'SECOND', c: 'THIRD' }).changes
  const kept = () =>
    project
      .stored()
      .match(/FIRST|SECOND|THIRD/g)
      ?.sort()
  project.store.erase(idsOf([a!]))
  expect(kept()).toEqual(['SECOND', 'THIRD'])
  project.store.keepOnly(idsOf([b!]))
  expect(kept()).toEqual(['SECOND'])
  project.undo(project.during({ a: null }).changes)
  expect(project.read('a')).toBe('FIRST')
})

it('drops a copy seven days after a look last saw it', () => {
  const project = createFolder({ a: 'REPLACED', b: 'STILL THERE' })
  project.during({ a: '' })
  passTime(6 * DAY_MS)
  project.during({})
  expect(project.stored()).toContain('REPLACED')
  passTime(2 * DAY_MS)
  project.store.prune()
  expect(project.stored().match(/REPLACED|STILL THERE/g)).toEqual(['STILL THERE'])
})

it('never grows past its limit, and makes room from old copies only', () => {
  const project = createFolder({}, { maxBytes: 100_000 })
  const big = (letter: string) => letter.repeat(40_000)
  const found = project.during({ a: big('a'), b: big('b'), c: big('c') })
  expect(project.summary(found)).toEqual(['added a +1 -0', 'added b +1 -0', 'added c budget'])

  project.write({ a: null, b: null, c: null })
  passTime(DAY_MS / 2)
  expect(project.summary(project.during({ d: big('d') }))).toEqual(['added d +1 -0'])
  expect(Object.values(contentsOf(project.store.folder)).join('').length).toBeLessThan(100_000)
})

it('still finds changes when it cannot be written', () => {
  const project = createFolder({ a: 'a' })
  fs.writeFileSync(project.store.folder, 'a file in the way')
  expect(project.summary(project.during({ a: 'b' }))).toEqual(['modified a budget'])
})

it('reads nothing outside its folder, whatever the id', () => {
  const project = createFolder()
  project.during({ a: 'a' })
  expect([project.store.has('../usage'), project.store.read('../usage')]).toEqual([false, undefined])
})
