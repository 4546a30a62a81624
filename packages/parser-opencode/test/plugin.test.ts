// What the end-to-end tests cannot show: older releases, and several sessions in one process.
import type { PluginEvent, PluginLink } from '@agent-sync/contract/host'
import { expect, it } from 'vitest'
import { version1 } from '../src/plugin-1.ts'
import { version2 } from '../src/plugin-2.ts'
import { plugin } from '../src/plugin.ts'

const parameters = { type: 'object', properties: { query: { type: 'string' } } }

async function load() {
  const told: PluginEvent[] = []
  const link: PluginLink = {
    tools: [{ name: 'agent_chat', description: 'Searches.', parameters }],
    tell: async (event) => (told.push(event), {}),
    callTool: async () => '',
    guard: (handler) => handler,
    close: async () => {},
  }
  const session = { get: async () => ({}), promptAsync: async () => {} }
  const hooks = await plugin(() => link, version1, version2).server({ directory: '/blog', client: { session } })
  return { hooks, told }
}

it('keeps JSON Schema out of `args`, and describes the arguments where it cannot give a schema', async () => {
  const { hooks } = await load()
  const [older, newer] = [{ description: 'Searches.' }, { description: 'Searches.', jsonSchema: {} }]
  for (const definition of [older, newer]) await hooks['tool.definition']({ toolID: 'agent_chat' }, definition)

  expect(hooks.tool.agent_chat!.args).toEqual({})
  expect(older.description).toContain('"query"')
  expect(newer).toEqual({ description: 'Searches.', jsonSchema: parameters })
})

it('tells of the right failure when two sessions use one call id', async () => {
  const { hooks, told } = await load()
  for (const sessionID of ['a', 'b']) {
    const info = { id: `msg_${sessionID}`, sessionID, role: 'assistant' }
    await hooks.event({ event: { type: 'message.updated', properties: { info } } })
    await hooks['tool.execute.before']({ tool: 'bash', sessionID, callID: 'bash:0' }, { args: { command: sessionID } })
  }
  const part = { type: 'tool', sessionID: 'a', callID: 'bash:0', state: { status: 'error' } }
  await hooks.event({ event: { type: 'message.part.updated', properties: { part } } })

  expect(told.at(-1)).toMatchObject({
    moment: 'after-failure',
    sessionId: 'a',
    messageId: 'msg_a',
    input: { command: 'a' },
  })
})
