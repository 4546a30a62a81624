import { posix, win32 } from 'node:path'
import { displayPath, fileName, isWithin, patchPaths, pathKey, resolvePath } from '@agent-sync/contract'
import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'

it.each([
  ['/shop', 'src/../a.js', '/shop/a.js'],
  ['/shop', '/c/a.js', '/c/a.js'],
  ['', 'a.js', 'a.js'],
  ['C:\\Shop', 'src/A.js', 'C:\\Shop\\src\\A.js'],
  ['C:\\Shop', '/d/x', 'D:\\x'],
  ['C:\\Shop', '/mnt/c/x', 'C:\\x'],
  ['\\\\?\\C:\\Shop', 'a.js', 'C:\\Shop\\a.js'],
  ['/shop', '\\\\?\\UNC\\nas\\share\\x', '\\\\nas\\share\\x'],
  ['', 'C:', 'C:\\'],
])('resolves in %s the path %s', (cwd, path, expected) => {
  expect(resolvePath(cwd, path)).toBe(expected)
})

it('gives every spelling of a Windows file one key', () => {
  const spellings = [
    'C:\\X\\博客',
    'c:/x/博客/',
    '\\\\?\\C:\\x\\博客',
    'C:\\x\\y\\..\\博客',
    resolvePath('C:\\', '/c/X/博客'),
  ]
  expect(new Set(spellings.map(pathKey))).toEqual(new Set(['c:/x/博客']))
})

it('keeps letter case in a POSIX key', () => {
  expect(['/a//B/', '/a/./b', '/'].map(pathKey)).toEqual(['/a/B', '/a/b', '/'])
})

it.each([
  ['/shop', '/shop', true],
  ['/shop', '/shop/a', true],
  ['/shop', '/shop-2/a', false],
  ['/', '/shop', true],
  ['C:\\', 'c:/shop', true],
])('knows whether %s holds %s', (folder, path, expected) => {
  expect(isWithin(pathKey(folder), pathKey(path))).toBe(expected)
})

it('shows a path relative to its folder only', () => {
  expect(displayPath('/shop', '/shop/src/a.js')).toBe('src/a.js')
  expect(displayPath('/shop', '/shop')).toBe('.')
  expect(displayPath('/shop', '/blog/a.js')).toBe('/blog/a.js')
  expect(displayPath('c:\\shop', 'C:\\Shop\\Src\\a.js')).toBe('Src\\a.js')
})

it('names a file under either separator', () => {
  expect(['/a/b.js', 'C:\\a\\b.js'].map(fileName)).toEqual(['b.js', 'b.js'])
})

describe('a patch', () => {
  const lines = [
    '*** Begin Patch',
    '*** Add File: docs/折扣 说明.md',
    '+*** Delete File: only-mentioned.js',
    '*** Update File: old.js',
    '*** Move to: /lib/new.js',
    ' *** Add File: context.js',
    '*** Delete File: gone.js',
    '*** End Patch',
  ]

  it.each(['\n', '\r\n'])('names its files, with both ends of a move (%j)', (newline) => {
    expect(patchPaths(lines.join(newline), '/shop')).toEqual({
      paths: ['/shop/docs/折扣 说明.md', '/shop/old.js', '/lib/new.js', '/shop/gone.js'],
      removed: ['/shop/old.js', '/shop/gone.js'],
    })
  })

  it('removes nothing when a file moves onto itself', () => {
    expect(patchPaths('*** Update File: a\n*** Move to: ./a', '/shop').removed).toBeUndefined()
  })

  it('finds no header after a line separator inside its content', () => {
    expect(patchPaths('*** Add File: a\n+x\u2028*** Delete File: b', '/shop')).toEqual({ paths: ['/shop/a'] })
  })
})

it.each([
  [posix, '/'],
  [win32, 'C:\\'],
])('resolves and shortens a path as Node does, whether or not it needs it (%#)', async (system, root) => {
  const piece = fc.constantFrom('a', 'b', '.', '..', '...', '.a', 'a.', ' ', '\n', '博', system.sep, system.sep, '/')
  const path = fc.array(piece, { maxLength: 8 }).map((pieces) => `${root}x${pieces.join('')}`)
  await fc.assert(
    fc.property(path, path, (folder, file) => {
      expect(resolvePath('', file)).toBe(system.resolve(file))
      expect(pathKey(file)).toBe(pathKey(`${file}${system.sep}.`))
      const isInside = isWithin(pathKey(folder), pathKey(file))
      expect(displayPath(folder, file)).toBe(isInside ? system.relative(folder, file) || '.' : file)
    }),
    { seed: 1, numRuns: 2000 },
  )
})
