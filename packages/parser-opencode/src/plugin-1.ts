// OpenCode 1's side of the plugin. The types are the parts of its API that we use.
import type { JsonObject } from '@agent-sync/contract'
import type { OpenMoments } from './plugin.ts'

interface Part {
  id?: string
  sessionID?: string
  messageID?: string
  type: string
  text?: string
  synthetic?: boolean
  callID?: string
  state?: { status: string }
}

interface Message {
  id: string
  agent?: string
  model?: unknown
}

interface ToolUse {
  tool: string
  sessionID: string
  callID: string
  args?: unknown
}

/** An MCP tool gives `content`, and the others `output`. */
interface ToolResult {
  output?: string
  content?: Part[]
  metadata?: { exit?: number | null }
}

interface Definition {
  description: string
  jsonSchema?: JsonObject
}

interface Event {
  type: string
  properties: {
    sessionID?: string
    part?: Part
    info?: { id: string; sessionID?: string; role?: string; time?: { completed?: number } }
  }
}

export interface Context1 {
  directory: string
  client: {
    session: {
      get(request: { path: { id: string } }): Promise<{ data?: { parentID?: string; directory: string } }>
      promptAsync(request: { path: { id: string }; body: Omit<Message, 'id'> & { parts: Part[] } }): Promise<unknown>
    }
  }
}

export function version1({ client, directory }: Context1, open: OpenMoments) {
  const [moments, link] = open(async (id) => {
    const { data } = await client.session.get({ path: { id } })
    return { sessionId: id, parentSessionId: data?.parentID, cwd: data?.directory ?? directory }
  })
  /** The agent and the model of each turn that is going well. A hold that named none would switch to the default. */
  const turns = new Map<string, Omit<Message, 'id'>>()
  /** The message that the model is writing in each session. The hooks of its calls do not name it. */
  const steps = new Map<string, string>()
  const callOf = ({ tool, sessionID, callID }: ToolUse, input: unknown) => ({
    sessionID,
    messageId: steps.get(sessionID),
    callId: callID,
    tool,
    input,
  })

  async function finish(id: string): Promise<void> {
    const turn = turns.get(id)
    const text = turn && (await moments.finishing(id))
    if (!text || turns.get(id) !== turn) return
    await client.session.promptAsync({
      path: { id },
      body: { ...turn, parts: [{ type: 'text', synthetic: true, text }] },
    })
  }

  const tools = link.tools.map(({ name, description }) => {
    const execute = (args: unknown, { sessionID, abort }: { sessionID: string; abort: AbortSignal }) =>
      moments.callTool(name, args, sessionID, abort)
    return [name, { description, args: {}, execute }] as const
  })

  return {
    tool: Object.fromEntries(tools),
    // JSON Schema in `args` makes every argument required, and before 1.15 it fails every turn.
    'tool.definition': link.guard(async ({ toolID }: { toolID: string }, definition: Definition) => {
      const tool = link.tools.find(({ name }) => name === toolID)
      if (!tool) return
      if ('jsonSchema' in definition) definition.jsonSchema = tool.parameters
      else definition.description += `\nArguments: ${JSON.stringify(tool.parameters)}`
    }),

    'chat.message': link.guard(
      async ({ sessionID }: { sessionID: string }, { message, parts }: { message: Message; parts: Part[] }) => {
        turns.set(sessionID, { agent: message.agent, model: message.model })
        const typed = parts.filter(({ synthetic }) => !synthetic)
        if (typed.length === 0) return
        const text = await moments.prompt(sessionID, typed.flatMap((part) => part.text ?? []).join('\n'))
        // Parts are sorted by id, and this one comes last.
        const id = `${parts.at(-1)?.id ?? message.id.replace('msg', 'prt')}0`
        if (text) parts.push({ id, sessionID, messageID: message.id, type: 'text', synthetic: true, text })
      },
    ),

    async 'tool.execute.before'(use: ToolUse, { args }: { args: unknown }) {
      const stop = await moments.beforeCall(callOf(use, args))
      if (stop) throw new Error(stop)
    },

    'tool.execute.after': link.guard(async (use: ToolUse, result: ToolResult = {}) => {
      const { output, content, metadata } = result
      const takesContext = typeof output === 'string' || Array.isArray(content)
      const call = callOf(use, use.args)
      const text = await moments.afterCall(call, { output, exitCode: metadata?.exit ?? undefined, takesContext })
      if (text && content) content.push({ type: 'text', text })
      else if (text) result.output = `${output}\n\n${text}`
    }),

    'shell.env': link.guard(async ({ sessionID }: { sessionID?: string }, { env }: { env: Record<string, string> }) => {
      if (sessionID) env.OPENCODE_SESSION_ID = sessionID
    }),

    'experimental.session.compacting': link.guard(({ sessionID }: { sessionID: string }) =>
      moments.compacting(sessionID),
    ),

    event: link.guard(async ({ event: { type, properties } }: { event: Event }) => {
      const { sessionID = '', part, info } = properties
      if (info?.role === 'assistant' && !info.time?.completed) steps.set(info.sessionID ?? sessionID, info.id)
      else if (type === 'session.idle') await finish(sessionID)
      // A turn that failed, or that the person broke off, is not held.
      else if (type === 'session.error' || type === 'session.deleted') turns.delete(sessionID)
      // No hook follows a call that fails.
      else if (part?.callID && part.state?.status === 'error')
        await moments.afterFailure({ sessionID: part.sessionID ?? sessionID, callId: part.callID })
    }),

    dispose() {
      turns.clear()
      return link.close()
    },
  }
}
