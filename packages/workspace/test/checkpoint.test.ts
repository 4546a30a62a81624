import * as fs from 'node:fs'
import { checkpoint, compareCheckpoints, covers, relativePath, type CheckpointOptions } from '@agent-sync/workspace'
import { expect, it } from 'vitest'
import { createFolder, createRepository, isWindows, lines, type Files, type Project } from './project.ts'

async function across(
  project: Project,
  call: Files | (() => unknown),
  options: CheckpointOptions = {},
  folder = project.root,
) {
  const all = { store: project.store, ...options }
  const before = JSON.parse(JSON.stringify(await checkpoint(folder, all)))
  if (typeof call === 'function') call()
  else project.write(call)
  return { changes: await compareCheckpoints(before, await checkpoint(folder, { ...all, previous: before }), all) }
}

it('copies uncommitted files and those in scope, and takes the rest from git', async () => {
  const project = createRepository({ 'src/a.txt': 'SCOPE\n', 'clean.txt': 'CLEAN\n', 'notes.md': 'old\n' })
  project.write({ 'notes.md': 'UNCOMMITTED\n', 'draft.md': 'DRAFT\n' })
  const before = contents(project)
  const found = await across(
    project,
    () => {
      expect(
        project
          .stored()
          .match(/SCOPE|CLEAN|UNCOMMITTED|DRAFT/g)
          ?.sort(),
      ).toEqual(['DRAFT', 'SCOPE', 'UNCOMMITTED'])
      project.write({ 'src/a.txt': '', 'clean.txt': null, 'notes.md': 'old\n', 'draft.md': null })
    },
    { inScope: (path) => path.startsWith('src/') },
  )
  expect(project.undo(found.changes).leftAlone).toEqual([])
  expect(contents(project)).toEqual(before)
})

const contents = (project: Project) => ['src/a.txt', 'clean.txt', 'notes.md', 'draft.md'].map(project.read)

it.for([createRepository, createFolder])('sees ignored files change without copying them', async (create) => {
  const files = {
    '.gitignore': 'dist\nnode_modules\n',
    'dist/a.js': 'MARKER',
    'dist/same.js': 'MARKER',
    'node_modules/x/a.js': 'MARKER',
  }
  const project = create(files)
  const written = { ...files, 'dist/a.js': 'MARKER 2', 'node_modules/x/a.js': 'MARKER 2', '__pycache__/a.pyc': '' }
  const found = await across(project, written, { inScope: () => true })
  expect(project.summary(found)).toEqual(['modified dist/a.js ignored', 'modified node_modules/x/a.js ignored'])
  expect(project.stored()).not.toContain('MARKER')
})

it("watches git's hooks and branches, but not its index", async () => {
  const project = createRepository({ 'a.txt': 'a\n' })
  const { changes } = await across(project, () => {
    project.commit({ '.git/hooks/pre-push': 'x' })
  })
  expect(changes.map(({ path }) => path)).toEqual(['.git/hooks/pre-push', '.git/refs/heads/main'])
})

it.skipIf(isWindows)('watches where symlinks lead, and copies nothing there', async () => {
  const [project, outside] = [createFolder(), createFolder({ 'a.txt': 'MARKER' })]
  fs.symlinkSync(outside.root, project.at('link'))
  fs.symlinkSync('loop', project.at('loop'))
  const found = await across(project, { 'link/a.txt': 'MARKER 2' })
  expect(project.summary(found)).toEqual([`modified ${relativePath(project.root, outside.at('a.txt'))} outside`])
})

it('works in a folder inside a checkout', async () => {
  const project = createRepository({ 'app/a.txt': lines(), 'other.txt': 'o\n' })
  const found = await across(project, { 'app/a.txt': lines({ 1: 'one' }), 'other.txt': '' }, {}, project.at('app'))
  expect(project.summary(found)).toEqual(['modified a.txt +1 -1'])
})

it("does not pass off git's version as that of a file whose changes git overlooks", async () => {
  const project = createRepository({ 'a.txt': 'committed\n' })
  project.git('update-index --assume-unchanged a.txt')
  project.write({ 'a.txt': 'local\n' })
  const { changes } = await across(project, { 'a.txt': 'overwritten\n' })
  expect(project.undo(changes).leftAlone).toMatchObject([{ reason: 'unavailable' }])
})

it('restores a small binary file when the store takes those', async () => {
  const project = createFolder({ 'a.png': '\0image' }, { binaries: true })
  project.undo((await across(project, { 'a.png': null })).changes)
  expect(project.read('a.png')).toBe('\0image')
})

it('names what was past its budget, and compares none of it', async () => {
  const project = createFolder({ 'a.txt': '', 'b.txt': '', 'deep/c.txt': '' })
  const look = await checkpoint(project.root, { maxFiles: 2 })
  expect([look.partial, look.unread, covers(look, 'a.txt'), covers(look, 'deep/c.txt')]).toEqual([
    true,
    ['deep'],
    true,
    false,
  ])
  expect(await compareCheckpoints(look, await checkpoint(project.root))).toEqual([])
})

it('restores the line endings that a clean file had, not those that git would give it', async () => {
  const project = createRepository()
  project.git('config core.autocrlf true')
  project.commit({ 'a.txt': lines() })
  project.undo((await across(project, { 'a.txt': null })).changes)
  expect(project.read('a.txt')).toBe(lines())
})
