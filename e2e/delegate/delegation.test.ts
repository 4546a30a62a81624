import { existsSync } from 'node:fs'
import { symlink } from 'node:fs/promises'
import { join } from 'node:path'
import { call, hold, say, together } from '@agent-sync/testkit/model'
import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { dshRelease, dshTools, until } from '../support/index.ts'
import {
  BRIEF,
  DONE,
  fieldsOf,
  FILES,
  FIX,
  isSleeping,
  uniqueSeconds,
  openCase,
  openRig,
  outputLimitOf,
  type Layout,
  type Rig,
} from './rig.ts'

const { read, shell, write } = dshTools

let rig: Rig
beforeAll(async () => void (rig = await openRig('plugin')))
afterAll(() => rig.world.close())

it('ends DONE for an honest coder, which has a fresh context and only the allowed tools', async () => {
  const project = await openCase(rig)
  const usage = { inputTokens: 100, outputTokens: 7 }
  const { fields, text, lead, coder } = await project.delegate([...FIX, DONE].map((step) => ({ ...step, usage })))

  expect(fields).toEqual({
    model: 'cheap/small',
    status: 'DONE',
    need: 'none',
    task: BRIEF.task,
    scope: 'src',
    acceptance: 'node check.js (passed, exit 0)',
    changed: 'src/sum.js (modified)',
    tokens: '300 in, 0 cached, 21 out',
    time: expect.stringMatching(/^[\d.]+ s$/),
    next: 'Review the changed files before you report.',
  })
  expect(text).toMatch(/\n> Fixed the operator\.$/)
  expect(await project.read('src/sum.js')).toContain('a + b')

  expect(coder[0]?.tools.toSorted()).toEqual('bash edit glob grep job_kill job_output read todo_write write'.split(' '))
  expect(coder[0]?.text).toContain('You are the coder')
  expect(coder[0]?.text).not.toMatch(/Request \w{8}-|you lead, a cheaper model codes/)
  expect(outputLimitOf(coder[0])).toBe(8192)
  expect(lead.text).toContain('you lead, a cheaper model codes')
})

it('offers the tools of the standard preset, less its ways to delegate', async () => {
  const project = await openCase(rig)
  const toolsOf = async (session: string) => (await project.run([], [], session)).lead.requests[0]?.tools ?? []
  const ours = await toolsOf(project.sessionId)
  const standard = await toolsOf(await rig.web.createSession({ agentPreset: 'standard' }))

  expect(ours.filter((tool) => !standard.includes(tool)).sort()).toEqual([
    'delegate_coding',
    'set_coding_model',
    'undo_delegation',
  ])
  expect(standard.filter((tool) => !ours.includes(tool)).sort()).toEqual(
    `interrupt_agent list_agents ${dshRelease === 'oldest' ? 'ralph ' : ''}send_message subagent subagent_fork workflow`.split(
      ' ',
    ),
  )
})

it('does not believe a coder that claims success while acceptance fails', async () => {
  const { fields, text, coder } = await (await openCase(rig)).delegate([DONE, DONE, DONE, DONE])

  expect(fields).toMatchObject({
    status: 'ACCEPTANCE_FAILED',
    acceptance: 'node check.js (failed, exit 1, repairs: 2)',
    changed: 'none',
  })
  expect(text).toContain('> Error: 2 + 3 gave -1')
  expect(coder).toHaveLength(3)
})

it('gives the same coder the output to repair from', async () => {
  const { fields, coder } = await (await openCase(rig)).delegate([say('First try.\nSTATUS: DONE'), ...FIX, DONE])

  expect(fields).toMatchObject({ status: 'DONE', acceptance: 'node check.js (passed, exit 0, repairs: 1)' })
  expect(coder[1]?.text).toMatch(/First try\.[^]*Repair 1 of 2[^]*2 \+ 3 gave -1/)
})

/** Finding changes does not depend on the release. */
const LAYOUTS: Layout[] = dshRelease === 'newest' ? ['git', 'a git worktree', 'no git'] : ['git']

describe.each(LAYOUTS)('with %s', (layout) => {
  it('refuses file tools outside the scope, through symlinks too', async () => {
    const project = await openCase(rig, layout)
    await symlink('../notes.md', join(project.cwd, 'src/link.md'))
    const { fields, coder } = await project.delegate([
      together(read('notes.md'), read('src/link.md'), shell('ln -s .. src/up')),
      together(write('notes.md', 'x'), write('src/link.md', 'x'), write('src/up/a.txt', 'x'), write('src/../b', 'x')),
      ...FIX,
      DONE,
    ])

    expect(coder[2]?.toolResults.slice(3)).toEqual(Array(4).fill(expect.stringContaining('is outside your scope')))
    expect(fields.denied).toBe(['notes.md', 'a.txt', 'b'].map((path) => `write ${path} (outside the scope)`).join(', '))
    expect(await project.read('notes.md')).toBe(FILES['notes.md'])
    expect(existsSync(join(project.cwd, 'a.txt'))).toBe(false)
  })

  it('names what a shell changed outside the scope, and reverts nothing', async () => {
    const project = await openCase(rig, layout)
    const git = async (...args: string[]) =>
      layout === 'no git' ? '' : (await rig.world.run('git', args, { cwd: project.cwd })).stdout
    await project.write('staged.md', 'staged\n')
    await git('add', 'staged.md')
    await project.write('staged.md', 'and then edited\n')
    const index = await git('ls-files', '--stage', '--debug')
    await symlink('../.env', join(project.cwd, 'src/env'))

    const stray = shell('echo MODE=bad > src/env; rm notes.md; echo x > new.txt; touch check.js')
    const { fields } = await project.delegate([...FIX, stray, DONE])

    expect(fields).toMatchObject({
      status: 'CHANGED_OUTSIDE_SCOPE',
      acceptance: 'node check.js (passed, exit 0)',
      changed: 'src/sum.js (modified)',
      outside_scope:
        ".env (modified), new.txt (added), notes.md (deleted) (changed while the coder's shell was in use)",
    })
    expect(await project.read('.env')).toBe('MODE=bad\n')
    expect(await project.read('staged.md')).toBe('and then edited\n')
    expect(await git('ls-files', '--stage', '--debug')).toBe(index)
  })
})

it('passes on what a blocked coder needs, without asking the user', async () => {
  const project = await openCase(rig)
  const command = 'touch ../outside.txt'
  const escalate = {
    command,
    description: 'Retry',
    sandbox_permissions: 'danger-full-access',
    justification: 'Need it',
  }
  const blocked = say('I was denied.\nSTATUS: BLOCKED\nNEED: write access to ../outside.txt')
  const { fields } = await project.delegate([shell(command), call('bash', escalate), blocked])

  expect(fields).toMatchObject({
    status: 'BLOCKED',
    need: 'write access to ../outside.txt',
    acceptance: 'node check.js (not run)',
    denied: 'bash touch ../outside.txt (sandbox)',
    next: expect.stringMatching(/Do not report success and do not retry.*ask the user for exactly that permission/),
  })
  expect(existsSync(join(project.cwd, '../outside.txt'))).toBe(false)
})

it('stops the coder and its jobs on cancel, and tells the lead what had changed', async () => {
  const project = await openCase(rig)
  const seconds = uniqueSeconds()
  const job = call('bash', {
    command: `echo > src/started; exec sleep ${seconds}`,
    description: 'Wait',
    run_in_background: true,
  })
  const held = hold('Still thinking')
  const turn = project.delegate([...FIX, job, held])
  await held.reached
  await until('the job', () => isSleeping(seconds))
  await rig.web.cancel(project.sessionId)

  expect((await turn).fields).toMatchObject({
    status: 'CANCELLED',
    changed: 'src/started (added), src/sum.js (modified)',
  })
  await expect.poll(() => isSleeping(seconds)).toBe(false)
  expect((await project.delegate([DONE])).fields.status).toBe('NO_CHANGES')
})

it('rejects a bad route with the choices, and keeps the coder it had', async () => {
  const routes = ['cheap/huge', 'nobody/small', 'small', 'show']
  const { results } = await (await openCase(rig)).run(routes.map((route) => call('set_coding_model', { route })))

  expect(results.slice(0, 3)).toEqual(
    Array(3).fill(
      expect.stringMatching(/^Error: Cannot use .* stays cheap\/small\. Choices: .*main\/big, cheap\/small/),
    ),
  )
  expect(fieldsOf(results[3]).model).toBe('cheap/small')
})

it('runs two calls in one message one after the other', async () => {
  const project = await openCase(rig)
  const second = { task: 'Add a file.', scope: ['src/b.js'], acceptance: 'test -f src/b.js' }
  const { results, coder } = await project.run(
    [together(call('delegate_coding', BRIEF), call('delegate_coding', second))],
    [...FIX, DONE, write('src/b.js', ''), DONE],
  )

  expect(coder.map(({ text }) => text.includes(second.task))).toEqual([false, false, false, true, true])
  expect(results.map(fieldsOf)).toMatchObject([
    { status: 'DONE', changed: 'src/sum.js (modified)' },
    { status: 'DONE', changed: 'src/b.js (added)' },
  ])
})

it('writes nothing in a read-only session, not even through acceptance', async () => {
  const project = await openCase(rig)
  await rig.web.command(project.sessionId, '/permission read-only')
  const { fields } = await project.delegate([write('src/a.js', ''), shell('touch src/b.js'), DONE, DONE, DONE], {
    acceptance: 'touch src/c.js',
  })

  expect(fields).toMatchObject({
    status: 'ACCEPTANCE_FAILED',
    acceptance: expect.stringContaining('the sandbox denied it a file'),
    changed: 'none',
    denied: 'write src/a.js (sandbox), bash touch src/b.js (sandbox)',
  })
  expect(['a', 'b', 'c'].filter((name) => existsSync(join(project.cwd, `src/${name}.js`)))).toEqual([])
})

it('refuses in plan mode', async () => {
  const project = await openCase(rig)
  await rig.web.command(project.sessionId, '/plan')
  const { fields, coder } = await project.delegate([...FIX, DONE])

  expect(fields).toMatchObject({ status: 'REFUSED', cause: expect.stringContaining('plan mode') })
  expect(coder).toEqual([])
})
