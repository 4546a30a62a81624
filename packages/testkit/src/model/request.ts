import type { IncomingHttpHeaders } from 'node:http'

export type Protocol = 'responses' | 'chat' | 'messages'

/** Developer messages count as `system`, and each tool result is a `tool` message. */
export interface Message {
  role: 'system' | 'user' | 'assistant' | 'tool'
  text: string
}

export interface ModelRequest {
  protocol: Protocol
  /** The name given to `model.url()`. */
  route: string
  model: string
  /** From the program's own header, where it sends one. */
  sessionId: string | undefined
  messages: Message[]
  /** Every message, joined: all that the model was told. */
  text: string
  /** The text of each tool result, oldest first. */
  toolResults: string[]
  /** The names of the tools on offer. */
  tools: string[]
  headers: IncomingHttpHeaders
  body: Record<string, unknown>
}

/** The fields that we read from a message, item or content block of any of the protocols. */
interface WirePart {
  type?: string
  role?: string
  text?: string
  content?: WireContent
  output?: WireContent
  tools?: WireTool[]
}
type WireContent = string | WirePart[] | null
type WireTool = { name?: string; function?: { name: string }; tools?: WireTool[] }
type WireBody = {
  model: string
  instructions?: string
  system?: WireContent
  input?: WirePart[]
  messages?: WirePart[]
  tools?: WireTool[]
}

const SESSION_HEADERS = [
  'x-deepseek-harness-session-id',
  'x-claude-code-session-id',
  'x-conversation-id',
  'thread-id',
  'x-opencode-session-id',
]

export function readRequest(
  protocol: Protocol,
  route: string,
  headers: IncomingHttpHeaders,
  json: string,
): ModelRequest {
  const body = JSON.parse(json) as WireBody
  const parts = body.input ?? body.messages ?? []
  const system: Message = { role: 'system', text: textOf(body.instructions ?? body.system) }
  const messages = [system, ...parts.flatMap(messagesOf)].filter(({ role, text }) => role === 'tool' || text !== '')
  return {
    protocol,
    route,
    model: body.model,
    sessionId: SESSION_HEADERS.map((name) => headers[name]?.toString()).find(Boolean),
    messages,
    text: messages.map(({ text }) => text).join('\n'),
    toolResults: messages.filter(({ role }) => role === 'tool').map(({ text }) => text),
    // Codex declares tools in an input item for some models.
    tools: [body, ...parts].flatMap(({ tools = [] }) => tools.flatMap(namesOf)),
    headers,
    body,
  }
}

/** Programs ask for a title on the side, racing the conversation's first step. */
export function asksForTitle({ tools, messages }: ModelRequest): boolean {
  // A request for a summary has no tools either, but it holds the conversation so far.
  const isFresh = tools.length === 0 && messages.every(({ role }) => role !== 'assistant' && role !== 'tool')
  return isFresh && messages.some(({ role, text }) => role === 'system' && /\btitle\b/i.test(text))
}

function messagesOf(part: WirePart): Message[] {
  if (part.output !== undefined) return [{ role: 'tool', text: textOf(part.output) }]
  const blocks = Array.isArray(part.content) ? part.content : []
  const results = blocks.filter(({ type }) => type === 'tool_result')
  return [
    ...results.map(({ content }): Message => ({ role: 'tool', text: textOf(content) })),
    { role: roleOf(part), text: textOf(part.content) },
  ]
}

function roleOf({ role }: WirePart): Message['role'] {
  if (role === 'system' || role === 'developer') return 'system'
  return role === 'user' || role === 'tool' ? role : 'assistant'
}

function textOf(content: WireContent | undefined): string {
  return typeof content === 'string' ? content : (content ?? []).flatMap(({ text }) => text ?? []).join('\n')
}

function namesOf(tool: WireTool): string[] {
  return tool.tools?.flatMap(namesOf) ?? [tool.function?.name ?? tool.name ?? []].flat()
}
