import type { Disk, GitState } from '@agent-sync/ledger'
import { describe, expect, it } from 'vitest'
import { claimed, edit, event, HOUR, judge, MINUTE, NOW, ran, read, SECOND } from './events.ts'

const CART = 'src/cart.ts'

/** The repository `/p`, with the submodule `lib` and the worktree `/w`, in which these files are uncommitted. */
function checkout(files: Record<string, GitState> = { [CART]: 'modified' }, more: Disk = {}): Disk {
  const all = Object.entries(files).map(([path, state]) => ({
    path: path.startsWith('/') ? path : `/p/${path}`,
    state,
  }))
  const uncommittedIn = (folder: string) => all.filter(({ path }) => `${path}/`.startsWith(`${folder}/`))
  return {
    uncommittedIn,
    gitState: (path) => uncommittedIn(path)[0]?.state ?? 'committed',
    worktreeOf: (folder) => ['/p/lib', '/p', '/w'].find((root) => `${folder}/`.startsWith(`${root}/`)),
    exists: (path) => ['/p/src', '/p/docs'].includes(path),
    ...more,
  }
}

const disk = checkout()
const rules = (conflicts: string[]) => [...new Set(conflicts.map((conflict) => conflict.split(' ')[0]))].join()

describe("beside a peer's uncommitted edit", () => {
  it.each([
    ['git add -A && git commit -m x', 'staged'],
    ['git add .', 'staged'],
    ['git commit -s -am "Fix it"', 'staged'],
    ['git commit -m x src', 'staged'],
    ['cd docs && git add -u', 'staged'],
    ['git switch main', 'switched'],
    ['git checkout release/1.2', 'switched'],
    ['git switch -c fix origin/main', 'switched'],
    ['git checkout -f main', 'discarded'],
    ['git checkout src', 'discarded'],
    ['cd docs && git restore :/src', 'discarded'],
    ["git restore ':(top)src/*.ts'", 'discarded'],
    ['git checkout docs', ''],
    ['git restore :/docs', ''],
    ['git switch -c fix', ''],
    ['git add mine.ts && git commit -m "src/cart.ts"', ''],
    [`git add -A -- . ':!${CART}'`, ''],
    ['cd docs && git add .', ''],
    ['git add -n .; git commit --dry-run -a', ''],
    ['git -C /w commit -am x', ''],
  ])('`%s` gives "%s"', (command, expected) => {
    expect(rules(judge(command, [edit(MINUTE, CART)], { disk }))).toBe(expected)
  })

  it('staging and switching are stopped only while the peer lives, and a discard always', () => {
    const after = (agoMs: number, isLive: boolean | undefined) =>
      ['git add -A', 'git switch main', 'git stash'].map((command) =>
        rules(judge(command, [edit(agoMs, CART)], { disk, processes: { isLive: () => isLive } })),
      )
    expect(after(9 * HOUR, true)).toEqual(['staged', 'switched', 'discarded'])
    expect(after(MINUTE, false)).toEqual(['', '', 'discarded'])
    expect(after(9 * HOUR, undefined)).toEqual(['', '', 'discarded'])
    expect(rules(judge('git add -A', [edit(HOUR, CART), read(MINUTE, 'b')], { disk }))).toBe('staged')
  })

  it('a bare commit is stopped when the peer has staged its edit', () => {
    const peers = [edit(2 * MINUTE, CART), ran(MINUTE, `git add ${CART}`)]
    expect(judge('git commit -m x', peers, { disk })).toEqual([`staged /p/${CART}`])
  })

  it('`commit -a` leaves a new file out', () => {
    expect(judge('git commit -am x', [edit(MINUTE, CART)], { disk: checkout({ [CART]: 'untracked' }) })).toEqual([])
  })

  it('a file that was read since may be staged by name', () => {
    const situation = { disk, own: [read(SECOND, CART)] }
    expect(judge(`git add ${CART}`, [edit(MINUTE, CART)], situation)).toEqual([])
    expect(judge('git add .', [edit(MINUTE, CART)], situation)).toHaveLength(1)
  })

  it('an earlier chat of the same program binds by its claims and against discards only', () => {
    const situation = { disk, predecessors: [edit(MINUTE, CART), claimed('docs')] }
    const commands = [`rm ${CART}`, 'git commit -am x', 'git reset --hard', 'rm docs/a.md']
    expect(commands.map((command) => rules(judge(command, [], situation)))).toEqual(['', '', 'discarded', 'claimed'])
  })
})

describe('a discard', () => {
  it.each([
    ['git reset --hard', false],
    ['git reset --hard --recurse-submodules', true],
    ['git -c submodule.recurse=true checkout .', true],
    ['git submodule update --init --force', true],
    ['git submodule deinit -f lib', true],
    ["git submodule foreach --recursive 'git reset --hard'", true],
    ['git submodule foreach git status', false],
    ['git submodule update', false],
  ])('`%s` reaches into a submodule: %s', (command, expected) => {
    const conflicts = judge(command, [edit(MINUTE, 'lib/a.c')], { disk: checkout({ 'lib/a.c': 'modified' }) })
    expect(conflicts).toEqual(expected ? ['discarded /p/lib/a.c'] : [])
  })

  it("follows git's setting for submodules", () => {
    const recursing = checkout({ 'lib/a.c': 'modified' }, { recursesSubmodules: () => true })
    expect(judge('git reset --hard', [edit(MINUTE, 'lib/a.c')], { disk: recursing })).toHaveLength(1)
  })

  it('in the submodules spares the repository around them', () => {
    expect(judge('git submodule foreach git reset --hard', [edit(MINUTE, CART)], { disk })).toEqual([])
  })

  it('may be the forced removal of a worktree', () => {
    const peers = [edit(MINUTE, '', { paths: ['/w/a.ts'] })]
    const situation = { disk: checkout({ '/w/a.ts': 'untracked' }) }
    expect(judge('git worktree remove --force ../w', peers, situation)).toEqual(['discarded /w/a.ts'])
    expect(judge('git worktree remove ../w', peers, situation)).toEqual([])
  })

  it("passes when the peer's edit was committed, and the file was changed again", () => {
    const restore = `git restore ${CART}`
    const committed = (agoMs: number) => ({ disk: checkout(undefined, { committedAt: () => NOW - agoMs }) })
    const commit = ran(MINUTE, 'git add -A && git commit -m x')
    expect(judge(restore, [edit(HOUR, CART)], committed(MINUTE))).toEqual([])
    expect(judge(restore, [edit(HOUR, CART), commit], { disk })).toEqual([])
    expect(judge(restore, [edit(HOUR, CART), commit], committed(2 * HOUR))).toHaveLength(1)
    expect(judge(restore, [edit(HOUR, CART), { ...commit, exitCode: 1 } as typeof commit], { disk })).toHaveLength(1)
    expect(judge(restore, [edit(HOUR, CART), ran(MINUTE, 'git commit -m x b.ts')], { disk })).toHaveLength(1)
  })

  it('hits what a look saw change', () => {
    const change = event(HOUR, { kind: 'change', path: `/p/${CART}`, added: 1, removed: 0, certain: true })
    expect(judge('git checkout .', [change], { disk })).toEqual([`discarded /p/${CART}`])
  })
})

describe('under a claim', () => {
  it.each([
    ['.', 'git add -A && git commit -m x', true],
    ['.', 'git switch -c fix', true],
    ['src', 'git reset --hard', true],
    ['src', 'git checkout .', true],
    ['src', 'git restore .', true],
    ['src', 'git stash', true],
    ['src', 'git commit -am x', true],
    ['docs', 'git switch main', true],
    ['**/*.ts', 'git add -A', true],
    ['**/*.css', 'git add -A', false],
    ['docs', 'git stash', false],
    ['src', 'git clean -fd', false],
    ['src', 'git add README.md && git commit -m x', false],
    ['src', "git add . ':!src'", false],
    ['src', 'git switch -c fix', false],
    ['.', 'git -C /w switch main', false],
  ])('on %s, with one file in src changed, `%s` is stopped: %s', (path, command, expected) => {
    expect(rules(judge(command, [claimed(path)], { disk }))).toBe(expected ? 'claimed' : '')
  })
})
