// One reply as the server-sent events of each protocol.
import { randomUUID } from 'node:crypto'
import type { Protocol } from './request.ts'
import type { Reply, ToolCall } from './steps.ts'

/** `opening` ends with the reply's text, so a response can be held open between the two. */
interface Events {
  opening: string[]
  closing: string[]
}
type FullReply = Required<Pick<Reply, 'text' | 'calls' | 'cutOff' | 'usage'>> & Pick<Reply, 'reasoning'>

export function encodeReply(protocol: Protocol, model: string, reply: Reply): Events {
  const { text = '', calls = [], cutOff = false, usage = { inputTokens: 100, outputTokens: 10 } } = reply
  return { responses, chat, messages }[protocol]({ reasoning: reply.reasoning, text, calls, cutOff, usage }, model)
}

function responses({ text, calls, cutOff, usage }: FullReply): Events {
  const id = newId('resp')
  const message = { type: 'message', id: newId('msg'), role: 'assistant', content: [] }
  const streamed = [
    event('response.output_item.added', { item: message }),
    event('response.output_text.delta', { item_id: message.id, delta: text }),
  ]
  const said = text ? [{ ...message, content: [{ type: 'output_text', text }] }] : []
  const called = calls.map(({ name, args, namespace }) => ({
    call_id: newId('call'),
    name,
    namespace,
    ...(typeof args === 'string'
      ? { type: 'custom_tool_call', input: args }
      : { type: 'function_call', arguments: JSON.stringify(args) }),
  }))
  const { inputTokens: input_tokens, outputTokens: output_tokens } = usage
  const response = { id, usage: { input_tokens, output_tokens, total_tokens: input_tokens + output_tokens } }
  return {
    opening: [event('response.created', { response: { id } }), ...(text ? streamed : [])],
    closing: [
      ...[...said, ...called].map((item) => event('response.output_item.done', { item })),
      cutOff
        ? event('response.incomplete', {
            response: { ...response, incomplete_details: { reason: 'max_output_tokens' } },
          })
        : event('response.completed', { response }),
    ],
  }
}

function chat({ reasoning, text, calls, cutOff, usage }: FullReply, model: string): Events {
  const head = { id: newId('chatcmpl'), object: 'chat.completion.chunk', model }
  const chunk = (choice: object, rest?: object) =>
    `data: ${JSON.stringify({ ...head, choices: [{ index: 0, ...choice }], ...rest })}\n\n`
  const called = calls.map((call, index) => ({
    index,
    id: call.id ?? newId('call'),
    type: 'function',
    function: { name: call.name, arguments: argumentsOf(call) },
  }))
  const { inputTokens: prompt_tokens, outputTokens: completion_tokens } = usage
  const finished = calls.length > 0 ? 'tool_calls' : 'stop'
  return {
    opening: [chunk({ delta: { role: 'assistant', reasoning_content: reasoning, content: text } })],
    closing: [
      ...called.map((call) => chunk({ delta: { tool_calls: [call] } })),
      chunk(
        { delta: {}, finish_reason: cutOff ? 'length' : finished },
        { usage: { prompt_tokens, completion_tokens, total_tokens: prompt_tokens + completion_tokens } },
      ),
      'data: [DONE]\n\n',
    ],
  }
}

function messages({ reasoning, text, calls, cutOff, usage }: FullReply, model: string): Events {
  const block = (index: number, content_block: object, delta: object) => [
    event('content_block_start', { index, content_block }),
    event('content_block_delta', { index, delta }),
    event('content_block_stop', { index }),
  ]
  const message = { id: newId('msg'), type: 'message', role: 'assistant', model, content: [] }
  const textIndex = reasoning ? 1 : 0
  const finished = calls.length > 0 ? 'tool_use' : 'end_turn'
  return {
    opening: [
      event('message_start', { message: { ...message, usage: { input_tokens: usage.inputTokens, output_tokens: 0 } } }),
      ...(reasoning
        ? block(0, { type: 'thinking', thinking: '' }, { type: 'thinking_delta', thinking: reasoning })
        : []),
      ...(text ? block(textIndex, { type: 'text', text: '' }, { type: 'text_delta', text }) : []),
    ],
    closing: [
      ...calls.flatMap((call, index) =>
        block(
          textIndex + (text ? 1 : 0) + index,
          { type: 'tool_use', id: newId('toolu'), name: call.name, input: {} },
          { type: 'input_json_delta', partial_json: argumentsOf(call) },
        ),
      ),
      event('message_delta', {
        delta: { stop_reason: cutOff ? 'max_tokens' : finished },
        usage: { output_tokens: usage.outputTokens },
      }),
      event('message_stop', {}),
    ],
  }
}

function event(type: string, fields: object): string {
  return `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`
}

function argumentsOf({ args }: ToolCall): string {
  return typeof args === 'string' ? args : JSON.stringify(args)
}

function newId(prefix: string): string {
  return `${prefix}_${randomUUID().replaceAll('-', '')}`
}
