import { renameSync, rmSync, statSync, symlinkSync, utimesSync } from 'node:fs'
import { expect, it } from 'vitest'
import { watchChanges, type WatchOptions } from '../src/changes.ts'
import { createGuard } from '../src/guard.ts'
import type { Bounded, Change } from '../src/outcome.ts'
import { createWorkspace } from './workspace.ts'

const FILES = { 'src/a.ts': 'a', 'notes.md': 'notes', '.env': 'A=1' }
const names = ({ items }: Bounded<Change>) => items.map(({ path, kind }) => `${kind} ${path}`)

async function watched(workspace = createWorkspace(FILES), options: Partial<WatchOptions> = {}) {
  const scope = await workspace.scope('src')
  const watch = await watchChanges(scope, { sandboxed: true, ...options })
  const guard = createGuard(scope, workspace.realPath, watch)
  const tool = (name: string, args: Record<string, unknown>) => guard.beforeTool({ id: '1', name, args })
  return { ...workspace, watch, guard, tool, shell: (command = 'make') => tool('bash', { command }) }
}

it('sorts changes into the scope and outside it', async () => {
  const { watch, shell, write, at } = await watched()
  await shell()
  renameSync(at('src/a.ts'), at('src/b.ts'))
  write('dist/deep/x.js', '')
  rmSync(at('notes.md'))

  const report = await watch.finish()
  expect(names(report.changed)).toEqual(['deleted src/a.ts', 'added src/b.ts'])
  expect(names(report.outside)).toEqual(['deleted notes.md', 'added dist/deep/x.js'])
  expect(report.unchecked.items).toEqual([])
})

it('sees a change that keeps the size and puts the time back', async () => {
  const { watch, shell, write, at } = await watched()
  await shell()
  const { atime, mtime } = statSync(at('.env'))
  write('.env', 'A=2')
  utimesSync(at('.env'), atime, mtime)
  expect(names((await watch.finish()).outside)).toEqual(['modified .env'])
})

it('does not count the same content written again, or a change that was undone', async () => {
  const { watch, shell, write } = await watched()
  await shell()
  write('src/a.ts', 'a')
  write('notes.md', 'changed')
  await watch.duringAcceptance(async () => {})
  write('notes.md', 'notes')
  expect(await watch.finish()).toMatchObject({ changed: { items: [] }, outside: { items: [] } })
})

it("leaves out someone else's edits from before the coder's first command", async () => {
  const { watch, shell, tool, write } = await watched()
  await tool('read', { file_path: 'notes.md' })
  write('notes.md', 'by the user')
  await shell()
  expect(names((await watch.finish()).outside)).toEqual([])
})

it('watches a tool that it does not know as it does the shell', async () => {
  const { watch, tool, write } = await watched()
  await tool('apply_patch', { input: '' })
  write('notes.md', 'patched')
  expect(names((await watch.finish()).outside)).toEqual(['modified notes.md'])
})

it.each([
  ['make 2>&1 && ls &> log', 'byAcceptance'],
  ['(sleep 1; make) &', 'outside'],
  ['Start-Process make', 'outside'],
] as const)('after `%s`, a change during acceptance counts as %s', async (command, list) => {
  const { watch, shell, write } = await watched()
  await shell(command)
  await watch.duringAcceptance(async () => write('out.js', ''))
  const report = await watch.finish()
  expect(names(report[list])).toEqual(['added out.js'])
  expect(report.outside.items.length + report.byAcceptance.items.length).toBe(1)
})

it("watches dependencies and git's hooks, but not caches, git's index or the host's own data", async () => {
  const workspace = createWorkspace(FILES)
  const { watch, shell, write } = await watched(workspace, { skip: workspace.at('.dsh') })
  await shell()
  const quiet = ['x/__pycache__/a.pyc', 'node_modules/.vite/a', '.git/index', '.git/refs/remotes/o/main', '.dsh/log']
  const loud = ['.git/hooks/pre-push', 'node_modules/left-pad/index.js', '.git/refs/heads/main']
  for (const path of [...quiet, ...loud]) write(path, '')
  expect((await watch.finish()).outside.items.map(({ path }) => path)).toEqual(loud)
})

it('follows symlinks out of the workspace, and survives loops', async () => {
  const workspace = createWorkspace({ ...FILES, '../shared/a': 'a' })
  const link = (target: string, path: string) => symlinkSync(workspace.at(target), workspace.at(path), 'junction')
  link('../shared', 'src/shared')
  link('../shared', '../shared/again')
  link('.', 'src/loop')
  link('..', 'src/parent')
  const { watch, shell, write } = await watched(workspace)
  await shell()
  write('src/shared/a', 'changed')

  const report = await watch.finish()
  expect(names(report.outside)).toEqual(['modified ../shared/a'])
  expect(report.unchecked.items).toEqual(['..'])
})

it('spends its budget on own files first, names the rest, and invents no change there', async () => {
  const dependencies = Object.fromEntries([1, 2, 3, 4, 5, 6, 7, 8].map((name) => [`node_modules/${name}/index.js`, '']))
  const { watch, shell, write } = await watched(createWorkspace({ ...dependencies, ...FILES }), { maxFiles: 6 })
  await shell()
  write('new.md', '')

  const report = await watch.finish()
  expect(names(report.outside)).toEqual(['added new.md'])
  expect(report.unchecked.items).toEqual(['node_modules'])
})

it("lists a file tool's write where the budget did not reach", async () => {
  const { watch, guard, write } = await watched(createWorkspace(FILES), { maxFiles: 1 })
  const call = { id: '1', name: 'write', args: { file_path: 'src/b.ts' } }
  await guard.beforeTool(call)
  write('src/b.ts', '')
  guard.afterTool(call, { failed: false, created: true, lacksPermission: false })
  expect(names((await watch.finish()).changed)).toEqual(['added src/b.ts'])
})

it('lets str_replace_editor view anything, and change only the scope', async () => {
  const { tool } = await watched()
  expect(await tool('str_replace_editor', { command: 'view', path: 'notes.md' })).toBeUndefined()
  expect(await tool('str_replace_editor', { command: 'create', path: 'notes.md' })).toContain('outside your scope')
  expect(await tool('write', { file_path: ['notes.md'] })).toBe('file_path must be a path.')
})
