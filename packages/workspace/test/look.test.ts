import { execFileSync } from 'node:child_process'
import * as fs from 'node:fs'
import { delimiter } from 'node:path'
import { changesSince, diffOf, look, openStore } from '@agent-sync/workspace'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { contentsOf, createFolder, createRepository, isWindows, lines, tempFolder } from './project.ts'

const many = (folder: string, count: number) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`${folder}/${index}.txt`, `${index}\n`]))

describe.for([
  ['in a checkout', createRepository],
  ['without git', createFolder],
] as const)('%s', ([, create]) => {
  it('finds what was added, modified and deleted, and takes it back', () => {
    const project = create({ 'a.txt': lines(), 'src/b.txt': 'b\n', 'same.txt': 'same\n' })
    const found = project.during({ 'a.txt': lines({ 3: 'three' }), src: null, 'new/c.txt': 'c', 'same.txt': 'same\n' })
    expect(project.summary(found)).toEqual(['modified a.txt +1 -1', 'added new/c.txt +1 -0', 'deleted src/b.txt +0 -1'])
    expect(found).toMatchObject({ partial: false, moves: [] })

    project.undo(found.changes)
    expect(['a.txt', 'src/b.txt', 'new/c.txt'].map(project.read)).toEqual([lines(), 'b\n', null])
  })

  it('counts only what the call did to a file that was already modified', () => {
    const project = create({ 'a.txt': lines() })
    project.write({ 'a.txt': lines({ 1: 'earlier' }), 'draft.txt': 'draft\n' })
    expect(project.summary(project.during({ 'a.txt': lines({ 1: 'earlier', 9: 'now' }) }))).toEqual([
      'modified a.txt +1 -1',
    ])
  })

  it('sees a write that keeps the size and sets the time back', () => {
    const project = create()
    project.write({ 'a.txt': 'one\n' })
    const { atime, mtime } = fs.statSync(project.at('a.txt'))
    const found = project.during(() => {
      project.write({ 'a.txt': 'two\n' })
      fs.utimesSync(project.at('a.txt'), atime, mtime)
    })
    expect(project.summary(found)).toEqual(['modified a.txt +1 -1'])
  })

  it('copies nothing ignored, secret, refused, binary or large', () => {
    const project = create({ '.gitignore': 'out/\n', 'prod.env': 'MARKER 0\n', 'private.md': 'MARKER 0\n' })
    const paths = ['out/named.txt']
    const written = { 'out/a.txt': 'MARKER', 'out/named.txt': 'MARKER', 'prod.env': 'MARKER', 'private.md': 'MARKER' }
    const found = project.during(
      { ...written, 'a.png': 'MARKER\0', 'big.csv': 'MARKER\n'.repeat(200_000) },
      { paths, mayKeep: (file) => file !== project.at('private.md') },
    )
    expect(project.summary(found)).toEqual([
      'added a.png binary',
      'added big.csv large',
      'modified private.md refused',
      'modified prod.env credential',
      'added out/named.txt ignored',
    ])
    expect(project.stored()).not.toMatch(/MARKER|private/)
  })

  it('does not take a file that is no longer ignored for a new one', () => {
    const project = create({ '.gitignore': 'results/\n*.log\n', 'results/run.csv': '1\n', 'a.log': 'log\n' })
    expect(project.summary(project.during({ '.gitignore': null }))).toEqual(['deleted .gitignore +0 -2'])
  })

  it('does not take a file that is now ignored for a deleted one', () => {
    const project = create()
    project.write({ 'a.log': 'log\n' })
    expect(project.summary(project.during({ '.gitignore': '*.log\n' }))).toEqual(['added .gitignore +1 -0'])
  })

  it.skipIf(isWindows)('handles odd names', () => {
    const names = ['中文 名.txt', ' lead', 'new\nline', '-rf', ':(top)x', '[id]*.ts', '__proto__', 'a"b\\c', '...']
    const all = (text: string) => Object.fromEntries(names.map((name) => [name, text + name]))
    const project = create(all('old'))
    const found = project.during(all('new'))
    expect(project.undo(found.changes).changes).toHaveLength(names.length)
    expect(names.map(project.read)).toEqual(Object.values(all('old')))
  })

  it.skipIf(isWindows)('waits for no FIFO, and follows no symlink', () => {
    const outside = createFolder({ 'secret.txt': 'MARKER' })
    const project = create({ 'a.txt': 'a\n' })
    const found = project.during(() => {
      project.write({ 'a.txt': null })
      execFileSync('mkfifo', [project.at('a.txt')])
      fs.symlinkSync(outside.root, project.at('folder'))
      fs.symlinkSync(outside.at('secret.txt'), project.at('link'))
    })
    expect(project.summary(found)).toEqual(['modified a.txt special', 'added folder link', 'added link link'])
    expect(project.stored()).not.toContain('MARKER')
  })

  it.runIf(process.platform === 'linux')('says that it is partial when a name is not UTF-8', () => {
    const project = create()
    const name = Buffer.concat([Buffer.from(project.at('x')), Buffer.from([0xd6, 0xd0, 0xff])])
    expect(project.during(() => fs.writeFileSync(name, 'a'))).toMatchObject({ changes: [], partial: true })
  })

  it('covers only the given paths when there is no time, and says so', () => {
    const project = create({ 'a.txt': 'a\n', 'b.txt': 'b\n' })
    const found = project.during({ 'a.txt': 'A\n', 'b.txt': 'B\n' }, { paths: ['a.txt'], deadline: 0 })
    expect(found).toMatchObject({ partial: true, changes: [{ path: 'a.txt', kind: 'modified' }] })
  })

  it('invents no deletion when only the second look is past its budget', () => {
    const project = create({ 'a.txt': 'a\n' })
    project.write({ 'draft.txt': 'draft\n' })
    const found = project.during(() => project.write({ ...many('data', 30), 'draft.txt': 'new\n' }), { maxFiles: 10 })
    expect([found.partial, project.summary(found)]).toEqual([true, ['modified draft.txt +1 -1']])
  })

  it('looks at named paths alone', () => {
    const project = create({ 'a.txt': 'a\n', 'b.txt': 'b\n' })
    const found = project.during(
      { 'a.txt': 'A\n', 'b.txt': 'B\n', 'c.txt': 'C\n' },
      { only: true, paths: ['a.txt', project.at('c.txt')] },
    )
    expect([found.partial, project.summary(found)]).toEqual([false, ['modified a.txt +1 -1', 'added c.txt +1 -0']])
  })

  it('finds changes with no store', () => {
    const project = create({ 'a.txt': 'a\n', 'b.txt': 'b\n' })
    const found = project.during({ 'a.txt': 'changed\n' }, { store: undefined })
    expect([project.summary(found), project.stored()]).toEqual([['modified a.txt off'], ''])
  })

  it('leaves out its own store', () => {
    const project = create({ 'a.txt': 'a\n' })
    const store = openStore(project.at('data'))
    project.during({ 'a.txt': 'b\n' }, { store })
    expect(project.during({ 'a.txt': 'c\n' }, { store }).changes.map(({ path }) => path)).toEqual(['a.txt'])
  })

  it('lists and copies nothing in a home folder', () => {
    const project = create({ '.bashrc': 'MARKER' })
    const found = project.during(
      { '.bashrc': 'MARKER 2', 'b.txt': 'MARKER' },
      { home: project.root, paths: ['.bashrc'] },
    )
    expect([found.partial, project.summary(found), project.stored()]).toEqual([true, ['modified .bashrc outside'], ''])
  })

  it('takes the second look as the next first one', () => {
    const project = create({ 'a.txt': 'a\n' })
    const first = project.during({ 'a.txt': 'b\n', 'c.txt': 'c\n' })
    project.write({ 'a.txt': 'a\n' })
    const { changes } = changesSince(first.look, { store: project.store, deadline: Infinity })
    expect(changes.map((change) => diffOf(change, project.store)?.patch)).toEqual([
      '--- a/a.txt\n+++ b/a.txt\n@@ -1,1 +1,1 @@\n-b\n+a\n',
    ])
  })
})

it('still covers a checkout beside an untracked data set', () => {
  const project = createRepository({ 'a.txt': 'a\n' })
  project.write(many('data', 30))
  const found = project.during({ 'a.txt': 'b\n', 'data/1.txt': '' }, { maxFiles: 10 })
  expect([found.partial, found.look.unread, project.summary(found)]).toEqual([true, ['data'], ['modified a.txt +1 -1']])
})

it('lists only what is uncommitted', () => {
  const project = createRepository(many('src', 50))
  expect(look(project.at('src'), { deadline: Infinity })).toMatchObject({
    root: project.root,
    files: [],
    partial: false,
  })
})

it.skipIf(isWindows)('writes nothing in .git, and runs no program of the repository', () => {
  const project = createRepository({ 'a.txt': 'a\n', 'b.txt': 'b\n' })
  const ran = `${tempFolder()}/ran`
  for (const path of ['bin/git', 'git', '.git/monitor', '.git/hooks/post-index-change']) {
    project.write({ [path]: `#!/bin/sh\necho > ${ran}\n` })
    fs.chmodSync(project.at(path), 0o755)
  }
  project.git(`config core.fsmonitor ${project.at('.git/monitor')}`)
  vi.stubEnv('PATH', ['.', project.at('bin'), process.env.PATH].join(delimiter))
  vi.stubEnv('GIT_DIR', tempFolder())
  onTestFinished(() => void vi.unstubAllEnvs())
  const before = contentsOf(project.at('.git'))

  const found = project.during({ 'a.txt': 'changed\n', 'b.txt': 'b\n' })
  expect([found.look.kind, project.summary(found)]).toEqual(['git', ['modified a.txt +1 -1']])
  expect([contentsOf(project.at('.git')), fs.existsSync(ran)]).toEqual([before, false])
})

it('walks the tree when git is not installed', () => {
  const project = createRepository({ 'a.txt': 'a\n' })
  vi.stubEnv('PATH', '')
  onTestFinished(() => void vi.unstubAllEnvs())
  expect(project.summary(project.during({ 'a.txt': 'b\n' }))).toEqual(['modified a.txt +1 -1'])
})

it.for([
  ...['.env', 'app/.env.local', '.npmrc', 'id_ed25519', 'tls/server.key', 'secrets.yaml', 'aws_credentials'].map(
    (name) => [name, false] as const,
  ),
  ...['.aws/config', 'client_secret_12.json', 'prod.tfvars', 'token.txt', '数据库密码.txt', '.env.bak'].map(
    (name) => [name, false] as const,
  ),
  ...['.env.example', 'secrets.ts', 'token.py', 'src/env.ts', 'keys.md', 'tokenizer.json', 'secret/a.ts'].map(
    (name) => [name, true] as const,
  ),
])('%s is copied: %s', ([name, isCopied]) => {
  const project = createFolder()
  project.during({ [name]: 'MARKER' })
  expect(project.stored().includes('MARKER')).toBe(isCopied)
})
