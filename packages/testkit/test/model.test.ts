import { call, cutOff, fail, hold, say, startModel, together } from '@agent-sync/testkit/model'
import { expect, it, onTestFinished } from 'vitest'

const ask = { role: 'user', content: 'List the files' }
const conversations = {
  responses: {
    instructions: 'Be brief',
    input: [
      ask,
      { type: 'function_call', name: 'ls' },
      { type: 'function_call_output', output: [{ text: '文章.md' }] },
    ],
    tools: [{ name: 'ls' }],
  },
  'chat/completions': {
    messages: [
      { role: 'system', content: 'Be brief' },
      ask,
      { role: 'assistant', content: null },
      { role: 'tool', content: '文章.md' },
    ],
    tools: [{ function: { name: 'ls' } }],
  },
  messages: {
    system: [{ text: 'Be brief' }],
    messages: [ask, { role: 'user', content: [{ type: 'tool_result', content: '文章.md' }] }],
    tools: [{ name: 'ls' }],
  },
}

async function openModel() {
  const model = await startModel()
  onTestFinished(model.close)
  return model
}

function post(url: string, body: object = { messages: [ask] }, path = 'chat/completions'): Promise<Response> {
  return fetch(`${url}/v1/${path}`, { method: 'POST', body: JSON.stringify({ model: 'm', ...body }) })
}

async function answer(...args: Parameters<typeof post>): Promise<string> {
  return (await post(...args)).text()
}

it.for(Object.entries(conversations))('reads and answers a request to %s', async ([path, body]) => {
  const model = await openModel()
  const script = model.script([together(call('first'), call('second')), cutOff('Half'), fail(429)])

  expect(await answer(model.url(), body, path)).toMatch(/"name":"first".*"name":"second"/s)
  expect(await answer(model.url(), body, path)).toMatch(/Half.*"(max_output_tokens|length|max_tokens)"/s)
  expect((await post(model.url(), body, path)).status).toBe(429)
  expect(script.requests[0]).toMatchObject({
    tools: ['ls'],
    toolResults: ['文章.md'],
    messages: [
      { role: 'system', text: 'Be brief' },
      { role: 'user', text: 'List the files' },
      { role: 'tool', text: '文章.md' },
    ],
  })
})

it('picks a script by its condition, then by route, and refuses a request that has none', async () => {
  const model = await openModel()
  model.script([say('picked')], { when: ({ text }) => text.includes('files') })
  model.script([say('lead')], { route: 'main' })
  model.script([say('coder')], { route: 'cheap' })

  expect(await answer(model.url('main'))).toContain('picked')
  expect(await answer(model.url('main'))).toContain('lead')
  expect((await post(model.url('main'))).status).toBe(400)
  expect(await answer(model.url('cheap'))).toContain('coder')
  expect(model.requests).toHaveLength(4)
})

it('answers a request for a title without spending a step', async () => {
  const model = await openModel()
  const script = model.script([say('Hello')])

  expect(await answer(model.url(), { messages: [{ role: 'system', content: 'Write a title' }, ask] })).toContain(
    'Scripted session',
  )
  expect(script.remaining).toHaveLength(1)
})

it('holds a response open until it is released', async () => {
  const model = await openModel()
  const held = hold('Thinking', call('ls'))
  model.script([held])
  const stream = (await post(model.url())).body!.pipeThrough(new TextDecoderStream())
  const reader = stream.getReader()

  await held.reached
  expect((await reader.read()).value).toMatch(/^data: .*Thinking.*\n\n$/)
  held.release()
  expect((await reader.read()).value).toContain('"name":"ls"')
})

it('reports on closing the error that a step threw', async () => {
  const model = await startModel()
  model.script([() => Promise.reject(new Error('Wrong request'))])

  expect((await post(model.url())).status).toBe(400)
  await expect(model.close()).rejects.toThrow('Wrong request')
})
