import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { call, cutOff, fail, say } from '@agent-sync/testkit/model'
import { expect, it } from 'vitest'
import { createMachine, startHost } from './host.ts'
import { DONE, READ, WATCH, WRITE } from './steps.ts'

it("records a turn's work, and nothing that the plugin itself said", async () => {
  const machine = createMachine()
  machine.codex()((codex) => codex.prompt('Tune the window').conclude('Tuned.'))
  const host = await startHost(machine)
  const chat = await host.openChat()
  const paths = [join(machine.project, 'post.md')]

  const { told } = await chat.run('Publish the post', [
    { ...READ, text: 'Reading it first.' },
    call('todo_write', { todos: [{ content: 'Publish', status: 'in_progress' }] }),
    WATCH,
    WRITE,
    call('edit', { file_path: 'post.md', old_string: 'absent', new_string: 'x' }),
    say('Published.'),
  ])
  await host.unload()

  expect(told[0]).toContain('Tuned.')
  const stored = await machine.stored()
  expect(stored.filter(({ kind }) => kind !== 'session' && kind !== 'heartbeat')).toMatchObject([
    { kind: 'turn', phase: 'started', sessionId: chat.id, cwd: machine.project },
    { kind: 'prompt', text: 'Publish the post' },
    { kind: 'answer', text: 'Reading it first.', final: false },
    { kind: 'read', status: 'done', paths },
    { kind: 'plan', items: [{ text: 'Publish', status: 'in_progress' }] },
    { kind: 'edit', status: 'done', paths },
    { kind: 'change', path: paths[0], certain: true },
    { kind: 'edit', status: 'failed', paths },
    { kind: 'answer', text: 'Published.', final: true },
    { kind: 'turn', phase: 'completed' },
  ])
  expect(stored.filter(({ kind }) => kind === 'heartbeat')).toHaveLength(1)
})

it('records a turn that failed or was cut off as failed, with no conclusion', async () => {
  const machine = createMachine()
  const host = await startHost(machine)
  const chat = await host.openChat()
  await chat.run('One', [fail(500, 'The provider is down')])
  await chat.run('Two', [cutOff('Half an ans')])
  await host.unload()

  const stored = await machine.stored()
  expect(stored.flatMap((event) => (event.kind === 'turn' && event.phase === 'failed' ? event.text : []))).toEqual([
    expect.stringContaining('The provider is down'),
    'max-tokens',
  ])
  expect(stored.find(({ kind }) => kind === 'answer')).not.toHaveProperty('final', true)
})

it("records a sub-agent's work as its parent's, and its task as no person's prompt", async () => {
  const machine = createMachine()
  const host = await startHost(machine)
  const parent = await host.openChat()
  await parent.run('Have it published', [DONE])
  const child = await host.openChat({ origin: 'subagent', parentSession: parent.id, delegationDepth: 1 })
  await child.run('Publish the post', [WRITE, DONE])
  await host.unload()

  expect((await machine.stored()).filter(({ sessionId }) => sessionId === child.id)).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ kind: 'session', parentSessionId: parent.id }),
      expect.objectContaining({ kind: 'prompt', delegated: true }),
      expect.objectContaining({ kind: 'edit', status: 'done' }),
    ]),
  )
})

it('stores nothing of a chat that starts in mode off, nor of its fork, and still beats', async () => {
  const machine = createMachine()
  const host = await startHost(machine, { defaultMode: 'off' })
  const chat = await host.openChat()
  await chat.run('A private matter', [WRITE, DONE])
  const fork = await host.openChat({ parentSession: chat.id })
  await chat.command('/sync both')
  await fork.run('A private sequel', [DONE])
  await chat.run('A public matter', [DONE])
  await host.unload()

  const stored = await machine.stored()
  expect(stored.flatMap((event) => (event.kind === 'prompt' ? event.text : []))).toEqual(['A public matter'])
  expect(stored.map(({ kind }) => kind)).toContain('heartbeat')
  expect(readFileSync(join(machine.folder, 'bus.sqlite'), 'latin1')).not.toContain('private')
})

it('shares a fork that does not name its origin only if no chat of the project was private when it was made', async () => {
  const machine = createMachine()
  const host = await startHost(machine)
  const chat = await host.openChat()
  /** This DSH always names the origin, so the later releases' header is put on a chat of its own. */
  async function fork() {
    const stop = host.ctx.on(
      'session/created',
      (session) => void Object.assign(session, { header: { ...session.header, isSeeded: true } }),
      { prepend: true },
    )
    return host.openChat().finally(stop)
  }

  await (await fork()).run('An open sequel', [DONE])
  await chat.command('/sync off')
  const secret = await fork()
  await chat.command('/sync both')
  await secret.run('A private sequel', [DONE])
  expect((await secret.command('/sync'))?.text).toContain('Mode: read')
  await secret.command('/sync both')
  await secret.run('Shared by choice', [DONE])
  await host.unload()

  const prompts = (await machine.stored()).flatMap((event) => (event.kind === 'prompt' ? event.text : []))
  expect(prompts).toEqual(['An open sequel', 'Shared by choice'])
})

it('keeps the inbox fresh while DSH runs', async () => {
  const machine = createMachine()
  const chat = await (await startHost(machine, { pushMs: 20 })).openChat()
  await chat.run('Publish the post', [WRITE, DONE])

  const inbox = join(machine.folder, 'inbox')
  const page = () =>
    readFileSync(
      join(
        inbox,
        readdirSync(inbox).find((name) => name.startsWith('blog-'))!,
        'codex.md',
      ),
      'utf8',
    )
  await expect.poll(page, { timeout: 30_000 }).toContain('post.md')
})
