import { symlinkSync } from 'node:fs'
import { expect, it } from 'vitest'
import { readPaths } from '../src/brief.ts'
import { createWorkspace } from './workspace.ts'

it.each([
  [['src'], ['src/a.ts', 'src/deep/.env'], ['src2/a.ts', 'a.ts']],
  [['./src/'], ['src/a.ts'], ['a.ts']],
  [['src\\新 模块'], ['src/新 模块/a.ts'], ['src/a.ts']],
  [['a.ts'], ['a.ts'], ['a.tsx', 'aats', 'src/a.ts']],
  [['*.ts'], ['a.ts'], ['src/a.ts']],
  [['src/**'], ['src/a.ts', 'src/x/y.ts'], ['a.ts']],
  [['**/*.{ts,tsx}'], ['a.ts', 'src/x/b.tsx'], ['a.js']],
  [['packages/*/src'], ['packages/a/src/x.ts'], ['packages/a/test/x.ts']],
  [['app/(shop)/[id]'], ['app/(shop)/[id]/page.tsx'], ['app/shop/i/page.tsx', 'app/(shop)/i/page.tsx']],
  [['app/*/[...slug]/+page.ts'], ['app/x/[...slug]/+page.ts'], ['app/x/s/+page.ts']],
  [['c++/@x/$a/{b}'], ['c++/@x/$a/{b}/f'], ['c/@x/$a/b/f']],
  [['src', '!src/**/*.test.ts', '!src/gen'], ['src/a.ts'], ['src/a.test.ts', 'src/gen/b.ts']],
  [['.'], ['a', '.env', '.github/ci.yml', '..notes'], ['../a', '.git/hooks/pre-commit', 'sub/.git', 'D:/a']],
])('%j covers %j and not %j', async (entries, inside, outside) => {
  const scope = await createWorkspace().scope(...entries)
  expect([...inside, ...outside].filter((path) => scope.covers(path))).toEqual(inside)
})

it('takes an absolute entry', async () => {
  const { scope, at } = createWorkspace()
  expect((await scope(`${at('src')}/*.ts`)).covers('src/a.ts')).toBe(true)
})

it('follows an entry that is a symlink only as it was at the start', async () => {
  const { scope, at } = createWorkspace({ 'real/a': '', 'other/a': '' })
  symlinkSync(at('real'), at('alias'), 'junction')
  const resolved = await scope('alias', 'later')
  symlinkSync(at('other'), at('later'), 'junction')
  expect(['real/a', 'other/a'].filter((path) => resolved.covers(path))).toEqual(['real/a'])
})

it.each(['..', '../*.ts', 'src/*/../../..', '/', 'link'])('refuses %s, which leaves the workspace', async (entry) => {
  const { scope, at } = createWorkspace({ '../shared/a': '' })
  symlinkSync(at('../shared'), at('link'), 'junction')
  await expect(scope(entry)).rejects.toThrow('outside the workspace')
})

it.each([[['!test']], [['src', '!src']], [['.git']]])('refuses %j, which covers nothing', async (entries) => {
  await expect(createWorkspace().scope(...entries)).rejects.toThrow(/only excludes|nothing to change/)
})

it.each([
  ['a.js, b.js', ['a.js', 'b.js']],
  [
    ['a.js，b.js', 'src'],
    ['a.js', 'b.js', 'src'],
  ],
  ['a.js new.js', ['a.js', 'new.js']],
  ['a.js\nnew file.js', ['a.js', 'new file.js']],
  ['["src"]', ['src']],
  ["['src', '!src/*.{a,b}']", ['src', '!src/*.{a,b}']],
  ['["src\\\\a.js"]', ['src\\a.js']],
  ['[]', []],
  ['[id]', ['[id]']],
  ['one, two.md', ['one, two.md']],
])('reads the scope %j', (written, entries) => {
  expect(readPaths(written, (path) => ['a.js', 'b.js', 'one, two.md'].includes(path))).toEqual(entries)
})
