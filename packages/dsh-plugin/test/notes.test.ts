import { expect, it } from 'vitest'
import { createMachine, startHost } from './host.ts'
import { DONE } from './steps.ts'

it('holds a chat for a note, three times at most, and records no prompt for it', async () => {
  const machine = createMachine()
  const host = await startHost(machine)
  const [chat, peer] = [await host.openChat(), await host.openChat()]
  const noteThenFinish = (text: string) => async () => {
    const call = { name: 'agent_write', arguments: { action: 'note', to: chat.id, text }, agent: peer.agent }
    await host.ctx.tools.execute({ ...call, callId: text as never, signal: new AbortController().signal })
    return DONE
  }

  const { told } = await chat.run('One', ['Apple', 'Pear', 'Plum', 'Fig'].map(noteThenFinish))
  expect(told).toHaveLength(4)
  expect(told[3]).toMatch(/A note has arrived[^]*Plum/)
  expect((await chat.run('Two', [DONE])).told).toEqual([expect.stringMatching(/^Two(?![^]*Plum)[^]*Fig/)])
  await expect
    .poll(async () => (await machine.stored()).flatMap((event) => (event.kind === 'prompt' ? event.text : [])))
    .toEqual(['One', 'Two'])
})
