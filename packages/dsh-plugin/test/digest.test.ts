import { expect, it } from 'vitest'
import { createMachine, startHost } from './host.ts'
import { DONE, READ } from './steps.ts'

it('appends news to the very next request, once, with no extra model call', async () => {
  const machine = createMachine()
  const codex = machine.codex()
  const chat = await (await startHost(machine)).openChat()

  const { requests, told } = await chat.run('Review the post', [
    () => {
      codex((session) => session.at(Date.now()).prompt('Shorten it').conclude('Cut {{.Names}} to 200 words.'))
      return READ
    },
    READ,
    DONE,
  ])

  expect(told).toEqual(['Review the post', expect.stringContaining('to 200 words'), ''])
  expect(requests[2]?.messages.slice(0, requests[1]?.messages.length)).toEqual(requests[1]?.messages)
  expect(requests[1]?.messages.at(-1)?.source).toEqual({
    kind: 'plugin',
    plugin: 'agent-sync',
    form: 'notice',
    summary: expect.any(String),
  })
})

it('tells it again when the step that carried it was cancelled', async () => {
  const machine = createMachine()
  machine.codex()((codex) => codex.prompt('Shorten it').conclude('Cut to 200 words.'))
  const host = await startHost(machine)
  const chat = await host.openChat()
  const stopRejecting = host.ctx.on(
    'agent/pre-step',
    async (_step, next) => {
      await next()
      return { kind: 'reject' }
    },
    { prepend: true },
  )

  expect((await chat.run('One', [DONE])).requests).toEqual([])
  stopRejecting()
  expect((await chat.run('Two', [DONE])).told[0]).toContain('200 words')
  expect((await chat.run('Three', [DONE])).told).toEqual(['Three'])
})

it('gives a sub-agent neither the digest nor the prompt section', async () => {
  const machine = createMachine()
  machine.codex()((codex) => codex.prompt('Shorten it').conclude('Cut to 200 words.'))
  const host = await startHost(machine)
  const parent = await host.openChat()
  const child = await host.openChat({ origin: 'subagent', parentSession: parent.id, delegationDepth: 1 })

  const { told, requests } = await child.run('Look around', [DONE])
  expect(told).toEqual(['Look around'])
  expect(requests[0]?.system ?? '').not.toContain('agent-sync')
})

it('tells it again after a compaction', async () => {
  const machine = createMachine()
  machine.codex()((codex) => codex.prompt('Shorten it').conclude('Cut to 200 words.'))
  const chat = await (await startHost(machine)).openChat()
  expect((await chat.run('One', [DONE])).told[0]).toContain('200 words')
  expect((await chat.run('Two', [DONE])).told).toEqual(['Two'])

  // What DSH's compaction logs. The event's type comes with that package.
  const session = chat.agent.session as unknown as { append: (type: string, data: object) => void }
  session.append('compaction/summary', { compactionId: 'c1' })

  expect((await chat.run('Three', [DONE])).told[0]).toContain('200 words')
  expect((await chat.run('Four', [DONE])).told).toEqual(['Four'])
})
