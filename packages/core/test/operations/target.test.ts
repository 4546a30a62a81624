import { describe, expect, it } from 'vitest'
import { createWorld } from '../world.ts'

async function twoAgents() {
  const world = await createWorld()
  const codex = world.codex().does((session) => session.prompt('修复购物车 total').conclude('Cart fixed'))
  const workbuddy = world.workbuddy().does((session) => session.prompt('Write the docs').start('npm run docs'))
  const target = (args: object) => world.call(world.dsh(), 'agent_target', args)
  return { world, codex, workbuddy, target }
}

describe('agent_target', () => {
  it('lists the other sessions here, latest first, and those of every project on request', async () => {
    const { world, target } = await twoAgents()
    const blog = world.addProject('blog')
    world.codex({ cwd: blog }).does((session) => session.prompt('Blog post').read('README.md'))

    expect((await target({})).text.split('\n').slice(2, -1)).toEqual([
      expect.stringMatching(/^- workbuddy \S+ "Write the docs" \(working, .*"\[running\] npm run docs"$/),
      expect.stringMatching(/^- codex \S+ "修复购物车 total" \(idle, .*last answer: "Cart fixed"$/),
    ])
    expect((await target({ all: true })).text).toContain(`"Blog post" (working, active 0 s ago, in ${blog})`)
  })

  it('binds by id, prefix, shown name, title words, program or file', async () => {
    const { codex, target } = await twoAgents()
    const shownName = /codex \S+/.exec((await target({})).text)![0]
    for (const session of [codex.sessionId, shownName.slice(6), shownName, '购物', 'TOTAL 修复', 'Codex', codex.path]) {
      await target({ action: 'unbind' })
      expect((await target({ session })).data, session).toMatchObject({ binding: { sessionId: codex.sessionId } })
    }
  })

  it('takes a program name for its latest session, though ids start with that word', async () => {
    const { world, codex, target } = await twoAgents()
    await world.call({ participant: 'codex', cwd: world.project }, 'agent_target', { session: 'workbuddy' })
    expect((await target({ session: 'codex' })).data).toMatchObject({ binding: { sessionId: codex.sessionId } })
    expect((await target({ session: 'session' })).text).toContain('No shared session matches')
  })

  it('offers the choices when words fit several sessions, and each choice binds', async () => {
    const { world, target } = await twoAgents()
    world.codex().does((session) => session.prompt('Translate the docs').read('README.md'))
    const { isError, text } = await target({ session: 'docs' })
    const names = [...text.matchAll(/^- (\S+ \S+)/gm)].map(([, name]) => name)
    expect([isError, names.length]).toEqual([true, 2])
    for (const session of names) expect((await target({ session })).text).toContain(`Bound to ${session}`)
  })

  it('keeps a binding over a restart, as the default target of that chat alone', async () => {
    const { world, codex, target } = await twoAgents()
    await target({ action: 'bind', session: codex.sessionId })
    await world.restart()

    expect((await target({ action: 'current' })).text).toContain('Bound to codex')
    expect((await world.call(world.dsh(), 'agent_handoff')).data).toMatchObject({ sessionId: codex.sessionId })
    expect((await world.call(world.dsh(), 'agent_chat')).text).not.toContain('docs')
    expect((await world.call(world.dsh('session-other'), 'agent_chat')).text).toContain('docs')

    await target({ action: 'unbind' })
    expect((await target({ action: 'current' })).data).toEqual({ binding: null })
    expect((await world.call(world.dsh(), 'agent_chat')).text).toContain('docs')
  })

  it.each([{ fileTarget: '*' }, { participants: ['workbuddy'] }, { all: true }])(
    'lets agent_chat look past the binding with %j',
    async (args) => {
      const { world, target } = await twoAgents()
      await target({ session: 'codex' })
      expect((await world.call(world.dsh(), 'agent_chat', args)).text).toContain('Write the docs')
    },
  )

  it('never puts another session in the place of a bound one that stops sharing', async () => {
    const { world, codex, target } = await twoAgents()
    await target({ session: 'codex' })
    await world.call(codex.caller, 'sync_mode', { mode: 'off' })
    const { text } = await world.call(world.dsh(), 'agent_handoff', { takeOver: true })
    expect(text).toMatch(/no longer shared.*"unbind"/)
  })

  it('does not bind a session to itself', async () => {
    const { world, codex } = await twoAgents()
    const { text } = await world.call(codex.caller, 'agent_target', { session: codex.sessionId })
    expect(text).toContain('That is this session')
  })

  it('reaches the sessions that a full list leaves out, as it advises', async () => {
    const { world, target } = await twoAgents()
    for (let index = 0; index < 20; index++)
      world.codex().does((session) => session.prompt(`Task ${index}`).read('README.md'))
    const { text } = await target({})
    expect(text).toContain('Bind one by words of its title')
    expect(text).not.toContain('购物车')
    expect((await target({ session: '购物车' })).text).toContain('Bound to codex')
  })
})
