import { readFileSync, statSync, symlinkSync, utimesSync } from 'node:fs'
import { expect, it } from 'vitest'
import { watchChanges } from '../src/changes.ts'
import { createSession, names } from './session.ts'

const FILES = { 'src/a.ts': 'a\n', 'notes.md': 'notes\n', '.gitignore': '.env\ndist\n', '.env': 'A=1' }

it.each([true, false])('sorts changes into the scope and outside it (git: %s)', async (git) => {
  const { changed, outside, unchecked } = await createSession(FILES, { git }).delegate({}, ({ shell }) =>
    shell('mv src/a.ts src/b.ts; mkdir -p dist/deep; touch dist/deep/x.js; rm notes.md'),
  )
  expect(names(changed)).toEqual(['deleted src/a.ts', 'added src/b.ts'])
  expect(names(outside)).toEqual(['deleted notes.md', 'added dist/deep/x.js'])
  expect(unchecked?.items).toEqual([])
})

it('sees a change that keeps the size and puts the time back, and shows nothing of a secret', async () => {
  const { delegate, write, at } = createSession(FILES)
  const { outside, text } = await delegate({}, async ({ shell }) => {
    await shell('ls')
    const { atime, mtime } = statSync(at('.env'))
    write('.env', 'A=2')
    utimesSync(at('.env'), atime, mtime)
  })
  expect(names(outside)).toEqual(['modified .env'])
  expect(text).toMatch(/^cannot_undo: \.env \(/m)
  expect(text).not.toContain('A=')
})

it('says NO_CHANGES for the same content written again, and for a change that was taken back', async () => {
  const { status, outside } = await createSession(FILES).delegate({}, async ({ shell, write }) => {
    await write('src/a.ts', 'changed')
    await shell('echo a > src/a.ts; echo notes > notes.md')
  })
  expect([status, names(outside)]).toEqual(['NO_CHANGES', []])
})

it('says NO_CHANGES when only the acceptance command wrote in the scope', async () => {
  const { status, changed } = await createSession(FILES).delegate({ acceptance: 'echo > src/built.js' }, async () => {})
  expect([status, names(changed)]).toEqual(['NO_CHANGES', ['added src/built.js']])
})

it("leaves out someone else's edits from before the coder's first command", async () => {
  const { delegate, write } = createSession(FILES)
  const { changed, outside } = await delegate({}, async ({ tool, shell }) => {
    await tool('read', { file_path: 'notes.md' })
    for (const path of ['notes.md', 'src/a.ts']) write(path, 'by the user')
    await shell('ls')
  })
  expect([names(changed), names(outside)]).toEqual([[], []])
})

it('watches a tool that it does not know as it does the shell', async () => {
  const { delegate, write } = createSession(FILES)
  const { outside } = await delegate({}, ({ tool }) => tool('format', {}, () => write('notes.md', '')))
  expect(names(outside)).toEqual(['modified notes.md'])
})

it.each([
  ['ls 2>&1 && ls &> /dev/null', 'byAcceptance'],
  ['(sleep 0; echo) &', 'outside'],
] as const)('after `%s`, a change during acceptance counts as %s', async (command, list) => {
  const result = await createSession(FILES).delegate({ acceptance: 'touch out.js' }, ({ shell }) => shell(command))
  expect(names(result[list])).toEqual(['added out.js'])
  expect([names(result.outside), names(result.byAcceptance)].flat()).toHaveLength(1)
})

it("watches dependencies and git's hooks, but not caches or git's own files", async () => {
  const { delegate, write } = createSession(FILES)
  const quiet = ['x/__pycache__/a.pyc', 'node_modules/.vite/a', '.git/FETCH_HEAD']
  const loud = ['.git/hooks/pre-push', 'node_modules/left-pad/index.js']
  const { outside } = await delegate({}, async ({ shell }) => {
    await shell('ls')
    for (const path of [...quiet, ...loud]) write(path, '')
  })
  expect(outside?.items.map(({ path }) => path)).toEqual(loud)
})

it('follows symlinks out of the workspace, and survives loops', async () => {
  const { delegate, at } = createSession({ ...FILES, '../shared/a': 'a' })
  const link = (target: string, path: string) => symlinkSync(at(target), at(path), 'junction')
  link('../shared', 'src/shared')
  link('../shared', '../shared/again')
  link('.', 'src/loop')
  link('..', 'src/parent')
  const { outside, unchecked } = await delegate({}, ({ shell }) => shell('echo changed > src/shared/a'))
  expect([names(outside), unchecked?.items]).toEqual([['modified ../shared/a'], ['..']])
})

it("names what its budget did not reach, and still lists a file tool's write there", async () => {
  const dependencies = Object.fromEntries([1, 2, 3, 4].map((name) => [`node_modules/${name}/index.js`, '']))
  const { store, at, write } = createSession({ ...dependencies, ...FILES }, { git: false })
  const watch = await watchChanges({ root: at('.'), store: store.versions, maxFiles: 4, save: () => {} })
  await watch.beforeCommand(false)
  const finishWrite = watch.beforeWrite('node_modules/4/index.js')
  for (const path of ['node_modules/3/index.js', 'node_modules/4/index.js']) write(path, 'changed')
  finishWrite()
  await watch.finish()
  expect(watch.journal).toMatchObject({ unread: ['node_modules'], entries: [{ path: 'node_modules/4/index.js' }] })
})

it('keeps every file tool in the scope', async () => {
  const refusals: unknown[] = []
  const patch = (path: string) => ({
    input: `*** Begin Patch\n*** Update File: src/a.ts\n*** Move to: ${path}\n*** End Patch`,
  })
  await createSession(FILES).delegate({}, async ({ tool }) => {
    refusals.push(
      await tool('str_replace_editor', { command: 'view', path: 'notes.md' }),
      await tool('apply_patch', patch('src/b.ts')),
      await tool('str_replace_editor', { command: 'create', path: 'notes.md' }),
      await tool('apply_patch', patch('notes.md')),
      await tool('write', { file_path: ['notes.md'] }),
    )
  })
  const outside = expect.stringContaining('notes.md is outside your scope')
  expect(refusals).toEqual([undefined, undefined, outside, outside, 'file_path must be a path.'])
})

it.each([
  ['git checkout -- . && git clean -fd', true],
  ['git checkout -- src', true],
  ['git add -A', true],
  ['cd src && bash -c "git -C .. stash"', true],
  ['git commit -am x', true],
  ['git switch -c other', true],
  ['git reset --hard', true],
  ['git status && git diff && git stash list && echo "git add"', false],
])("keeps the user's uncommitted work through `%s`", async (command, isRefused) => {
  const { delegate, write, git } = createSession(FILES)
  for (const path of ['src/a.ts', 'new.md']) write(path, 'mine')
  const before = git('status', '--short', '--branch')
  const { denied } = await delegate({}, ({ shell }) => shell(command))
  expect(denied?.items).toEqual(isRefused ? [{ call: `bash ${command}`, by: 'git' }] : [])
  expect(git('status', '--short', '--branch')).toBe(before)
})

it('puts the altered test first among 202 files, and says where the rest is', async () => {
  const { text, diff } = await createSession({ ...FILES, 'z/z/a.test.js': 'expect(5)\n' }).delegate(
    { scope: '.' },
    ({ shell }) =>
      shell(
        'mkdir dist; for n in $(seq 40); do echo > dist/$n.js; done; for n in $(seq 161); do seq 50 > $n.js; done; echo "expect(-1)" > z/z/a.test.js',
      ),
  )
  expect(text).toMatch(/^changed: z\/z\/a\.test\.js \(modified\), 1\.js .* and 172 more$/m)
  expect(diff?.text).toMatch(/^--- a\/z\/z\/a\.test\.js\n.*\n.*\n-expect\(5\)\n\+expect\(-1\)\n/)
  expect(text.length).toBeLessThan(24_000)
  expect(text).toContain(`read ${diff?.rest?.path}]`)
  expect(readFileSync(diff?.rest?.path ?? '', 'utf8')).toMatch(/^added dist\/9\.js$[^]*^\+\+\+ b\/99\.js$/m)
})

it('says so when even the file with the rest lacks some diffs', async () => {
  const { delegate, read } = createSession({}, { git: false })
  const text = `${'word '.repeat(199)}\n`.repeat(900)
  const { diff } = await delegate({}, async ({ write }) => {
    for (let n = 0; n < 8; n++) await write(`src/${n}.txt`, text)
  })
  expect(read(diff!.rest!.path).slice(-200)).toMatch(/\[\d files have no diff here.*\]\n$/)
})
