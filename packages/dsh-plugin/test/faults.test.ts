import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { call } from '@agent-sync/testkit/model'
import { expect, it, vi } from 'vitest'
import { createMachine, type Machine, startHost } from './host.ts'
import { DONE, STOPPED, WATCH, WRITE } from './steps.ts'

const POLL = { timeout: 30_000 }
const started = (machine: Machine) => expect.poll(() => machine.readJson('boot.json').state, POLL).toBe('running')

function put({ folder }: Machine, name: string, text: string): void {
  mkdirSync(folder, { recursive: true })
  writeFileSync(join(folder, name), text)
}

it('ends a clean start in ready, and removes the last error', async () => {
  const machine = createMachine()
  put(machine, 'last-error.json', '{}')
  await startHost(machine)

  await started(machine)
  expect(machine.readJson('boot.json').stages).toEqual(
    'apply tools command conversation calls digest tab store follower ready'.split(' '),
  )
  expect(existsSync(join(machine.folder, 'last-error.json'))).toBe(false)
})

it.each<[string, (machine: Machine) => unknown, RegExp]>([
  ['a misspelt setting', () => ({ exlude: ['~/blog'] }), /Wrong setting .*exlude/],
  ['a config that is no object', () => 'off', /Wrong setting/],
  ['a broken config.json', (machine) => put(machine, 'config.json', '{ gate: off }'), /config\.json is not valid JSON/],
  ['an unwritable folder', ({ project }) => ({ baseDir: join(project, 'post.md', 'data') }), /Cannot write/],
  ['a damaged database', (machine) => put(machine, 'bus.sqlite', 'not a database'.repeat(99)), /is damaged/],
])('with %s, completes the turn and names the cause', async (_name, spoil, cause) => {
  const machine = createMachine()
  const chat = await (await startHost(machine, spoil(machine))).openChat()

  const { results, requests } = await chat.run('Publish', [WRITE, WATCH, DONE])

  expect(requests).toHaveLength(3)
  expect(readFileSync(join(machine.project, 'post.md'), 'utf8')).toBe('published\n')
  expect(results[1]).toMatch(cause)
  expect(machine.readJson('boot.json').state).toBe('failed')
  expect(machine.readJson('last-error.json')).toMatchObject({
    where: expect.any(String),
    message: expect.stringMatching(cause),
    stack: expect.stringContaining(' at '),
    stages: expect.arrayContaining(['apply', 'tools']),
  })
})

it('works without a restart once config.json is mended', async () => {
  const machine = createMachine()
  put(machine, 'config.json', '{ "gate": "maybe" }')
  machine.codex()((codex) => codex.prompt('Fix the headline').edit('post.md'))
  const chat = await (await startHost(machine)).openChat()
  expect((await chat.run('Look', [WATCH, DONE])).results[0]).toContain('"gate" is "maybe"')

  put(machine, 'config.json', '{}')
  expect((await chat.run('Publish', [WRITE, DONE])).results[0]).toContain(STOPPED)
})

it('lets calls pass while the database is locked, and loses neither events nor the digest', async () => {
  const machine = createMachine()
  const host = await startHost(machine)
  await started(machine)
  const chat = await host.openChat()
  const rival = new DatabaseSync(join(machine.folder, 'bus.sqlite'), { timeout: 30_000 })
  rival.exec('BEGIN IMMEDIATE')
  machine.codex()((codex) => codex.prompt('Fix the headline').edit('other.md').conclude('Headline fixed.'))

  const locked = await chat.run('Publish', [WRITE, DONE])
  expect(readFileSync(join(machine.project, 'post.md'), 'utf8')).toBe('published\n')
  expect(locked.told[0]).toBe('Publish')
  expect(machine.readJson('last-error.json').message).toContain('locked by another process')
  rival.close()

  expect((await chat.run('Go on', [DONE])).told[0]).toContain('Headline fixed.')
  expect(await machine.stored()).toContainEqual(expect.objectContaining({ kind: 'edit', status: 'done' }))
})

it('uses up neither the one stop nor the digest with an answer that came too late', async () => {
  const machine = createMachine({ waitMs: 1 })
  const codex = machine.codex()
  codex((session) => session.prompt('Fix the headline').edit('post.md').conclude('Headline fixed.'))
  const host = await startHost(machine)
  const chat = await host.openChat()
  const fruitless = call('edit', { file_path: 'post.md', old_string: 'absent', new_string: 'x' })
  await chat.command('/sync')

  const hurried = await chat.run('Publish', [fruitless, DONE])
  await host.unload()
  vi.stubEnv('AGENT_SYNC_WAIT_MS', '30000')
  await host.load()
  const patient = await chat.run('Again', [fruitless, DONE])

  // Whichever turn had its answer in time.
  const results = [...hurried.results, ...patient.results]
  expect(results.filter((text) => text.includes(STOPPED))).toHaveLength(1)
  expect([...hurried.told, ...patient.told].filter((text) => text.includes('Headline fixed.'))).toHaveLength(1)
})

it("keeps its tools when DSH refuses the tab's channel, and names the calls", async () => {
  const machine = createMachine()
  const host = await startHost(machine)
  const chat = await host.openChat()
  const rpc = { handle: () => expect.unreachable('Channels are closed to plugins') }
  host.ctx.provide('connection', { rpc })

  await expect.poll(() => machine.readJson('last-error.json').message, POLL).toContain('connection.rpc.handle')
  expect((await chat.run('Look', [WATCH, DONE])).results[0]).toContain('Mode: both')
})

it('names the calls when DSH tells of no job, and leaves no background command running', async () => {
  const machine = createMachine()
  const host = await startHost(machine)
  host.ctx.provide('jobs', {})
  host.ctx.tools.register({
    name: 'bash',
    description: 'Starts a job',
    parameters: { type: 'object' },
    output: { schema: { type: 'object' }, render: () => [] },
    execute: async () => ({ kind: 'background', jobId: 'bash-1' }),
  })
  const chat = await host.openChat()

  const { results } = await chat.run('Serve', [call('bash', { command: 'npm start' }), WATCH, DONE])

  expect(results[1]).toContain('neither jobs.events nor jobs.onJobDone')
  const command = (await machine.stored()).find(({ kind }) => kind === 'command')
  expect(command).toMatchObject({ status: 'done', background: true })
  expect(command).not.toHaveProperty('exitCode')
})

it('leaves no thread, timer or watcher when unloaded', async () => {
  const machine = createMachine()
  machine.codex()((codex) => codex.prompt('Fix the headline'))
  const threads = () => (process.report.getReport() as { workers: unknown[] }).workers.length
  const handles = () => process.getActiveResourcesInfo().filter((kind) => /MessagePort|FSEvent/.test(kind))
  const before = { threads: threads(), handles: handles() }
  const host = await startHost(machine)
  await (await host.openChat()).run('Publish', [WRITE, WATCH, DONE])
  expect(threads()).toBe(before.threads + 3)

  await host.unload()

  expect({ threads: threads(), handles: handles() }).toEqual(before)
  expect(host.ctx.tools.schemas().map(({ name }) => name)).not.toContain('agent_watch')
})
