import { branchOf, commitOf, diffOf, findCheckout, linkedWorktrees, uncommitted } from '@agent-sync/workspace'
import { describe, expect, it } from 'vitest'
import { createFolder, createRepository, hasReftable, isWindows, lines, tempFolder, type Project } from './project.ts'

const FORMATS = [['files', ''], ...(hasReftable ? [['reftable', '--ref-format=reftable']] : [])]

describe.for(FORMATS)('with refs in %s', ([, flags]) => {
  /** On `main`, one commit behind `other`. */
  function withBranch(): Project {
    const project = createRepository({ 'a.txt': lines(), 'b.txt': lines() }, flags)
    project.git('switch -qc other')
    project.commit({ 'a.txt': lines({ 1: 'theirs' }), 'theirs.txt': 'theirs\n' })
    project.git('switch -q main')
    return project
  }

  it('counts edits that the call also committed, and not those that it only committed', () => {
    const project = createRepository({ 'a.txt': lines(), 'b.txt': lines(), 'gone.txt': 'x\n' }, flags)
    project.write({ 'b.txt': lines({ 2: 'peer' }), 'peer.txt': 'peer\n' })
    const found = project.during(() =>
      project.commit({ 'a.txt': lines({ 5: 'mine' }), 'gone.txt': null, 'new.txt': 'n\n' }),
    )
    expect(project.summary(found)).toEqual(['modified a.txt +1 -1', 'deleted gone.txt +0 -1', 'added new.txt +1 -0'])
    expect(found.moves).toEqual([])
  })

  it.for([
    ['switch -q other', 'switch'],
    ['merge -q other', 'merge'],
    ['merge -q --no-ff -m merged other', 'merge'],
    ['merge -q --no-ff --no-commit other', 'merge'],
    ['merge -q --squash other', 'merge'],
    ['pull -q . other', 'pull'],
    ['rebase -q other', 'rebase'],
    ['reset -q --hard other', 'reset'],
    ['reset -q --soft other', 'reset'],
  ])('takes git %s for one move', ([command, kind]) => {
    const project = withBranch()
    const found = project.during(() => project.git(command!))
    expect(found).toMatchObject({ changes: [], moves: [{ kind, files: 2, from: { branch: 'main' } }], partial: false })
  })

  it.for(['merge other', 'rebase other'])('takes a git %s that stops at a conflict for a move', (command) => {
    const project = withBranch()
    project.commit({ 'a.txt': lines({ 1: 'ours' }) })
    const found = project.during(() => expect(() => project.git(command)).toThrow())
    expect(found).toMatchObject({ changes: [], moves: [{ kind: command.split(' ')[0] }] })
    expect(project.summary(project.during({ 'a.txt': lines({ 1: 'ours' }) }))).toEqual(['modified a.txt +0 -4'])
  })

  it('tells an edit from the move before it', () => {
    const project = withBranch()
    const found = project.during(() => {
      project.git('merge -q other')
      project.write({ 'a.txt': lines({ 1: 'theirs', 9: 'mine' }) })
    })
    expect(project.summary(found)).toEqual(['modified a.txt +1 -1'])
  })

  it('tells a committed edit from the rebase after it', () => {
    const project = withBranch()
    const found = project.during(() => {
      project.commit({ 'a.txt': lines({ 9: 'mine' }), 'b.txt': lines({ 9: 'mine' }) })
      project.git('pull -q --rebase . other')
    })
    expect(project.summary(found)).toEqual(['modified a.txt +1 -1', 'modified b.txt +1 -1'])
    project.undo(found.changes)
    expect(project.read('a.txt')).toBe(lines({ 1: 'theirs' }))
  })

  it.for(['reset -q --hard', 'checkout -q -- .', 'stash -q'])(
    'brings back the lines that git %s removed',
    (command) => {
      const project = withBranch()
      project.write({ 'a.txt': lines({ 9: 'uncommitted' }), 'draft.txt': 'draft\n' })
      const found = project.during(() => [command, 'clean -qfd'].map(project.git))
      expect(project.summary(found)).toEqual(['modified a.txt +1 -1', 'deleted draft.txt +0 -1'])
      project.undo(found.changes)
      expect(['a.txt', 'draft.txt'].map(project.read)).toEqual([lines({ 9: 'uncommitted' }), 'draft\n'])
    },
  )

  it('brings back uncommitted lines without taking back the reset that removed them', () => {
    const project = withBranch()
    project.write({ 'a.txt': lines({ 9: 'uncommitted' }) })
    project.undo(project.during(() => project.git('reset -q --hard other')).changes)
    expect(project.read('a.txt')).toBe(lines({ 1: 'theirs', 9: 'uncommitted' }))
  })

  it('sees no writing when uncommitted lines are carried over a move', () => {
    const project = withBranch()
    project.write({ 'a.txt': lines({ 9: 'uncommitted' }) })
    expect(project.during(() => project.git('rebase -q --autostash other')).changes).toEqual([])
  })

  it.for(['pop', 'apply'])('takes git stash %s for a move', (action) => {
    const project = withBranch()
    project.write({ 'a.txt': lines({ 9: 'stashed' }), 'draft.txt': 'draft\n' })
    project.git('stash -qu')
    expect(project.summary(project.during({ 'a.txt': lines({ 2: 'mine' }) }))).toEqual(['modified a.txt +1 -1'])
    project.git('checkout -q -- .')
    const found = project.during(() => project.git(`stash ${action} -q`))
    expect(found).toMatchObject({ changes: [], moves: [{ kind: 'stash', files: 2 }] })
  })

  it('works before the first commit, and across it', () => {
    const project = createFolder({ 'old.txt': 'old\n' })
    project.git(`init -q -b main ${flags}`.trim())
    const checkout = findCheckout(project.root)!
    expect([branchOf(checkout), commitOf(checkout)]).toEqual(['main', undefined])
    const found = project.during(() => project.commit({ 'a.txt': 'a\n' }))
    expect([project.summary(found), found.moves]).toEqual([['added a.txt +1 -0'], []])
  })

  it('knows the branch, the commit and what is uncommitted', () => {
    const project = createRepository({ 'src/a.txt': 'a\n', '.gitignore': 'out\n' }, flags)
    project.write({ 'src/a.txt': 'b\n', 'new file.txt': '', 'out/x': '' })
    const checkout = findCheckout(project.at('src/not/there'))!
    expect([checkout.root, branchOf(checkout), commitOf(checkout)]).toEqual([
      project.root,
      'main',
      project.git('rev-parse HEAD'),
    ])
    expect(uncommitted(checkout, { deadline: Infinity })).toEqual([
      { path: project.at('src/a.txt'), state: 'modified' },
      { path: project.at('new file.txt'), state: 'untracked' },
      { path: project.at('out'), state: 'ignored' },
    ])
    project.git('switch -q --detach')
    expect(branchOf(checkout)).toBeUndefined()
  })
})

it('sees no writing in git init and a first commit', () => {
  const project = createFolder({ 'a.txt': 'a\n', 'b.txt': 'b\n' })
  const found = project.during(() => {
    project.git('init -q')
    project.commit({ 'b.txt': 'c\n', 'new.txt': 'n\n' })
  })
  expect(project.summary(found)).toEqual(['modified b.txt +1 -1', 'added new.txt +1 -0'])
})

it('sees no writing in a soft reset when nothing is kept', async () => {
  const project = createRepository({ 'a.txt': 'a\n' })
  project.commit({ 'a.txt': 'b\n' })
  const writtenMs = Date.now()
  await expect.poll(() => Date.now() - writtenMs).toBeGreaterThan(50)
  expect(project.during(() => project.git('reset -q --soft HEAD~'), { store: undefined }).changes).toEqual([])
})

it('works in a worktree of a bare repository, which is named by the folder that hides it', () => {
  const origin = createRepository({ 'a.txt': 'a\n' })
  const top = createFolder()
  top.git(`clone -q --bare ${origin.root} .bare`)
  top.git('-C .bare worktree add -q ../main main')
  const project = createFolder({}, {}, top.at('main'))
  const checkout = findCheckout(project.root)!
  expect([checkout.repository, branchOf(checkout), linkedWorktrees(checkout)]).toEqual([
    top.root,
    'main',
    [project.root],
  ])
  expect(project.summary(project.during(() => project.commit({ 'a.txt': 'b\n' })))).toEqual(['modified a.txt +1 -1'])
})

it('leaves a worktree inside the project to its own looks', () => {
  const project = createRepository({ 'a.txt': 'a\n' })
  project.git('worktree add -q inner')
  expect(findCheckout(project.at('inner'))).toMatchObject({ root: project.at('inner'), repository: project.root })
  expect(project.during({ 'inner/a.txt': 'b\n' }).changes).toEqual([])
})

it('looks inside submodules', () => {
  const library = createRepository({ 'lib.txt': lines() })
  const project = createRepository({ 'a.txt': 'a\n' })
  project.git(`submodule add -q ${library.root} deps/lib`)
  project.commit()
  const edit = project.during({ 'deps/lib/lib.txt': lines({ 2: 'mine' }) })
  expect(project.summary(edit)).toEqual(['modified deps/lib/lib.txt +1 -1'])
  project.undo(project.during(() => project.git('reset -q --hard --recurse-submodules')).changes)
  expect(project.read('deps/lib/lib.txt')).toBe(lines({ 2: 'mine' }))

  const linked = `${tempFolder()}/linked`
  project.git(`-C deps/lib worktree add -q ${linked}`)
  expect(findCheckout(linked)?.repository).toBe(project.at('deps/lib'))
})

it('takes no file for deleted that a sparse checkout leaves out', () => {
  const project = createRepository({ 'in/a.txt': 'a\n', 'out/b.txt': 'b\n' })
  const found = project.during(() => {
    project.git('sparse-checkout set in')
    project.write({ 'in/a.txt': 'b\n' })
  })
  expect(project.summary(found)).toEqual(['modified in/a.txt +1 -1'])
})

it.skipIf(isWindows)('restores a clean file with its line endings and filters applied', () => {
  const files = { 'a.bat': 'one\r\ntwo\r\n', 'b.up': 'loud\n', 'c.bat': 'three\r\n' }
  const project = createRepository({ '.gitattributes': '*.bat text eol=crlf\n*.up filter=up\n' })
  project.write({
    '.git/config': `${project.read('.git/config')}[filter "up"]\nclean = tr a-z A-Z\nsmudge = tr A-Z a-z\n`,
  })
  project.commit(files)
  project.undo(project.during({ 'a.bat': null, 'b.up': 'other\n', 'c.bat': '' }).changes)
  expect(Object.keys(files).map(project.read)).toEqual(Object.values(files))
})

it('shows one line for an edit to a file that git would have checked out with other endings', () => {
  const project = createRepository()
  project.git('config core.autocrlf true')
  project.commit({ 'a.txt': lines() })
  const { changes } = project.during({ 'a.txt': lines({ 4: 'four' }) })
  expect(diffOf(changes[0]!, project.store)).toMatchObject({ added: 1, removed: 1 })
})

it('tells a commit from a move without a reflog', () => {
  const project = createRepository({ 'a.txt': 'a\n' })
  project.git('config core.logAllRefUpdates false')
  project.write({ '.git/logs': null })
  expect(project.summary(project.during(() => project.commit({ 'a.txt': 'b\n' })))).toEqual(['modified a.txt +1 -1'])
  expect(project.during(() => project.git('reset -q --hard HEAD~'))).toMatchObject({
    changes: [],
    moves: [{ kind: 'other' }],
  })
})
