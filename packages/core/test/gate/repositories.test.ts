import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { handoff, refreshInbox, status } from '@agent-sync/core'
import { expect, it } from 'vitest'
import { createWorld } from '../world.ts'

it('names the branch of a reftable repository', async ({ skip }) => {
  const world = await createWorld()
  const cwd = world.addProject('table', { git: false })
  skip(/version 2\.([0-3]?\d|4[0-4])\./.test(world.git(cwd, 'version')), 'Reftables came with git 2.45')
  world.git(cwd, 'init', '--quiet', '--ref-format=reftable', '--initial-branch=tax')
  world.workbuddy({ cwd }).does((s) => s.prompt('Fix the tax'))
  await world.catchUp()
  expect(handoff(world.sync, { ...world.user, cwd }, {}).branch).toBe('tax')
})

it.each([
  ['hidden, with a .git file', 'site/.bare', 'site', true],
  ['hidden', 'site/.bare', 'site', false],
  ['beside them', 'site.git', 'site.git', false],
])('gives the worktrees of a bare repository one project and an inbox: %s', async (_, bare, name, hasPointer) => {
  const world = await createWorld()
  const work = join(world.home, 'work')
  world.git(world.project, 'commit', '--quiet', '--allow-empty', '--message=Start')
  world.git(work, 'clone', '--quiet', '--bare', world.project, bare)
  if (hasPointer) writeFileSync(join(work, name, '.git'), 'gitdir: ./.bare\n')
  const [one, two] = [join(work, 'site', 'one'), join(work, 'site', 'two')]
  for (const tree of [one, two]) world.git(join(work, bare), 'worktree', 'add', '--quiet', '--detach', tree)
  world.codex({ cwd: one }).does((s) => s.prompt('Fix the tax'))
  await world.catchUp()
  refreshInbox(world.sync)

  expect(status(world.sync, { ...world.user, cwd: two }, { limit: 5 })).toMatchObject({
    project: join(work, name),
    sessions: [{ title: 'Fix the tax' }],
  })
  expect(readFileSync(join(world.folder, 'inbox', 'workbuddy.md'), 'utf8')).toContain(two)
})
