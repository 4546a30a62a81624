// A chat over its life: its mode, its forks and sub-agents, a restart and the plugin's removal.
import { call, say } from '@agent-sync/testkit/model'
import { expect, it } from 'vitest'
import { createWorld, installCli, removeDshPlugin, setUpCodex, startDshWeb, until } from '../support/index.ts'
import { installPlugin, itOnNewest, PACKAGE, STOPPED } from './rig.ts'

const DONE = say('Done.')

it('keeps one chat off, across a restart, and leaves another alone', async () => {
  const world = await createWorld()
  await installPlugin(world, 'web')
  const codex = await setUpCodex(world)
  const web = await startDshWeb(world)
  const [quiet, open] = [await web.createSession(), await web.createSession()]
  await web.run(quiet, "Don't sync this chat", [call('sync_mode', { mode: 'off' }), DONE])
  await web.run(open, 'Say hello', [DONE])
  await web.restart()
  await codex.run('Retitle the blog', [codex.edit('README.md', '# Blog', '# Journal'), say('Retitled.')])

  const inQuiet = await web.run(quiet, 'Plan the surprise party', [web.shell('echo party >> README.md'), DONE])
  const inOpen = await web.run(open, 'Look around', [
    call('agent_chat', { all: true }),
    web.shell('echo open >> README.md'),
    DONE,
  ])

  expect(inQuiet.text).not.toContain('Retitle the blog')
  expect(await world.read('README.md')).toBe('# Journal\nparty\n')
  expect(inOpen.requests[0]?.text).toContain('Retitle the blog')
  expect(inOpen.toolResults[1]).toContain(STOPPED)
  expect(inOpen.text).not.toMatch(/party|sync this chat/)
  expect(JSON.stringify(await web.command(quiet, '/sync'))).toContain('Mode: off')
})

it('keeps the fork of a private chat private, and shares that of an open one', async () => {
  const world = await createWorld()
  await installPlugin(world, 'web')
  const web = await startDshWeb(world)
  const chat = await web.createSession()
  const fork = async () => (await web.rpc<{ sessionId: string }>('session.fork', { sessionId: chat })).sessionId
  await web.run(chat, 'Say hello', [DONE])
  await web.run(await fork(), 'Try the open way', [DONE])
  await web.command(chat, '/sync off')
  const secret = await fork()
  await web.restart()
  await web.run(secret, 'Plan the surprise party', [DONE])

  const { text } = await web.run(await web.createSession(), 'Look around', [call('agent_chat'), DONE])

  expect(text).toContain('Try the open way')
  expect(text).not.toContain('party')
})

it('keeps a title from a private stretch out of a later fork', async () => {
  const world = await createWorld()
  await installPlugin(world, 'web')
  const cli = await installCli(world)
  const web = await startDshWeb(world)
  const chat = await web.createSession()
  await web.command(chat, '/sync off')
  await web.run(chat, 'Plan the surprise party', [DONE])
  await web.rpc('session.rename', { sessionId: chat, title: 'Surprise party' })
  await web.command(chat, '/sync both')

  // The page's Branch button makes these two calls.
  const { sessionId: fork } = await web.rpc<{ sessionId: string }>('session.fork', { sessionId: chat })
  await web.rpc('session.rename', { sessionId: fork, title: 'Surprise party (1)' })
  await web.run(fork, 'Fix the footer', [web.write('footer.md', 'fixed\n'), DONE])
  const { text } = await web.run(await web.createSession(), 'Look around', [
    call('agent_target'),
    call('agent_chat'),
    DONE,
  ])

  expect(text).toContain('Fix the footer')
  expect(text + JSON.stringify(await cli.json(['export']))).not.toMatch(/party/i)
})

itOnNewest("records what a parent tells its sub-agent, without DSH's words around it", async () => {
  const world = await createWorld()
  await installPlugin(world, 'web')
  const cli = await installCli(world)
  const web = await startDshWeb(world)
  const chat = await web.createSession()
  const sent = Promise.withResolvers<void>()
  const report = call('send_message', { agent_id: chat, message: 'Nothing up north' })
  const scout = world.model.script([() => sent.promise.then(() => report), say('Scouted.')], {
    when: ({ messages }) => messages.some(({ role, text }) => role === 'user' && text.startsWith('You are the scout')),
  })

  await web.run(chat, 'Send a scout', [
    call('subagent', { description: 'Scout', prompt: 'You are the scout' }),
    ({ toolResults: [started = ''] }) =>
      call('send_message', { agent_id: /[\da-f-]{36}/.exec(started)?.[0], message: 'Look north' }),
    async () => {
      sent.resolve()
      await until('the scout', () => scout.remaining.length === 0)
      return web.shell('true')
    },
    DONE,
  ])
  await web.stop()

  const events = await cli.json<{ kind: string; text?: string; delegated?: true }>(['export'])
  expect(events.filter(({ kind }) => kind === 'prompt').map(({ text, delegated }) => [text, delegated])).toEqual([
    ['Send a scout', undefined],
    ['You are the scout', true],
    ['Look north', true],
  ])
})

it('resumes a chat with digests and stopped calls after the plugin is removed', async () => {
  const world = await createWorld()
  await installPlugin(world, 'web')
  const codex = await setUpCodex(world)
  await codex.run('Retitle the blog', [codex.edit('README.md', '# Blog', '# Journal'), say('Retitled.')])
  const web = await startDshWeb(world)
  const chat = await web.createSession()
  await web.run(chat, 'Append a line', [web.shell('echo x >> README.md'), call('agent_watch'), DONE])
  await web.command(chat, '/sync read')
  expect((await web.stop()).exitCode).toBe(0)

  await removeDshPlugin(world, 'web', PACKAGE)
  await web.restart()
  const { requests, events, text } = await web.run(chat, 'Go on', [DONE])

  expect(events.at(-1)?.data.reason).toEqual({ kind: 'completed' })
  expect(requests[0]?.tools).not.toContain('agent_watch')
  for (const earlier of ['Retitle the blog', STOPPED]) expect(text).toContain(earlier)
})
