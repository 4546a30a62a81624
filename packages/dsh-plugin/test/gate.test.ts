import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { call } from '@agent-sync/testkit/model'
import { expect, it } from 'vitest'
import { createMachine, type Machine, startHost } from './host.ts'
import { DONE, READ, STOPPED, WRITE } from './steps.ts'

function afterCodexEdit(): Machine {
  const machine = createMachine()
  machine.codex()((codex) => codex.prompt('Fix the headline').edit('post.md'))
  return machine
}

const post = ({ project }: Machine) => readFileSync(join(project, 'post.md'), 'utf8')

it('stops a write once, with the evidence, and records it as denied', async () => {
  const machine = afterCodexEdit()
  const host = await startHost(machine)
  const chat = await host.openChat()

  const { results } = await chat.run('Publish', [WRITE, DONE])
  expect(results[0]).toMatch(/This call was stopped.*codex \S+ changed post\.md.*Fix the headline/s)
  expect(post(machine)).toBe('draft\n')

  await chat.run('Again', [WRITE, DONE])
  expect(post(machine)).toBe('published\n')
  await host.unload()
  const edits = (await machine.stored()).filter(({ kind }) => kind === 'edit')
  expect(edits).toMatchObject([{ status: 'denied' }, { status: 'done' }])
})

it('lets a write pass when the chat has read the file since', async () => {
  const machine = afterCodexEdit()
  await (await (await startHost(machine)).openChat()).run('Publish', [READ, WRITE, DONE])
  expect(post(machine)).toBe('published\n')
})

it('gates and records the calls of a program in code mode', async () => {
  const machine = afterCodexEdit()
  const host = await startHost(machine, undefined, 'code')
  const program = call('run_code', {
    code: `await tools.write({ file_path: 'post.md', content: 'published\\n' })`,
    description: 'Publish',
  })

  const { results } = await (await host.openChat()).run('Publish', [program, program, DONE])
  await host.unload()

  expect(results[0]).toContain(STOPPED)
  expect(post(machine)).toBe('published\n')
  expect((await machine.stored()).filter((event) => 'status' in event)).toMatchObject([
    { kind: 'tool', name: 'run_code', script: true, status: 'failed' },
    { kind: 'edit', status: 'denied' },
    { kind: 'tool', status: 'done' },
    { kind: 'edit', status: 'done' },
  ])
})

it('with gate: warn, lets the write run and tells the model afterwards', async () => {
  const machine = afterCodexEdit()
  const { told } = await (await (await startHost(machine, { gate: 'warn' })).openChat()).run('Publish', [WRITE, DONE])
  expect(post(machine)).toBe('published\n')
  expect(told[1]).toMatch(/may have collided.*changed post\.md/s)
})

it('keeps its one stop when another plugin refuses the call', async () => {
  const host = await startHost(afterCodexEdit())
  const chat = await host.openChat()
  const allow = host.ctx.on('tools/pre-execute', async () => ({ kind: 'deny', reason: 'Not today' }))

  expect((await chat.run('Publish', [WRITE, DONE])).results).toEqual(['Error: Not today'])
  allow()
  expect((await chat.run('Again', [WRITE, DONE])).results[0]).toContain(STOPPED)
})

it('with watch: false, reads nothing and stops nothing until a tool asks', async () => {
  const machine = afterCodexEdit()
  const chat = await (await startHost(machine, { watch: false })).openChat()
  const { told, results } = await chat.run('Publish', [WRITE, call('agent_chat'), DONE])

  expect(told[0]).toBe('Publish')
  expect(post(machine)).toBe('published\n')
  expect(results[1]).toContain('Fix the headline')
})
