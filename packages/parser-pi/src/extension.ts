// Runs inside pi. `extension` is copied into its file as text: see `pluginPart`. The types are the parts of pi's API that we use.
import type { JsonObject } from '@agent-sync/contract'
import type { PluginEvent, PluginLink, PluginSession } from '@agent-sync/contract/host'

interface Context {
  cwd: string
  sessionManager: { getSessionId(): string; getSessionFile(): string | undefined }
}

interface Block {
  type: string
  text?: string
}

interface ToolUse {
  toolName: string
  toolCallId: string
  /** For a call that a script made. */
  parentToolCallId?: string
  input: unknown
}

interface Events {
  session_start: { reason?: string }
  session_compact: object
  session_tree: object
  session_shutdown: object
  before_agent_start: { prompt?: string }
  message_end: { message: { role: string; timestamp: number } }
  tool_call: ToolUse
  tool_result: ToolUse & { content: Block[]; isError: boolean; structuredContent?: { exit_code?: number } }
  agent_before_settle: { entries: object[]; outcome: string }
}

type Handler<Name extends keyof Events> = (event: Events[Name], context: Context) => Promise<object | undefined | void>

export interface ExtensionApi {
  on<Name extends keyof Events>(name: Name, handler: Handler<Name>): void
  registerTool(tool: {
    name: string
    label: string
    description: string
    parameters: JsonObject
    execute(
      callId: string,
      args: unknown,
      signal: AbortSignal | undefined,
      onUpdate: unknown,
      context: Context,
    ): Promise<{ content: Block[]; details: object }>
  }): void
}

export function extension(openLink: () => PluginLink) {
  const GATED = ['bash', 'powershell', 'edit', 'write']
  const callerOf = ({ cwd, sessionManager }: Context) => ({ sessionId: sessionManager.getSessionId(), cwd })
  const messageOf = (content: string) => ({ customType: 'agent-sync', content, display: false })

  return (pi: ExtensionApi) => {
    const link = openLink()
    let messageId: string | undefined
    const callOf = ({ toolName, toolCallId, input }: ToolUse) => ({
      tool: toolName,
      callId: toolCallId,
      messageId,
      input,
    })
    const on: ExtensionApi['on'] = (name, handler) => pi.on(name, link.guard(handler))
    const tell = (context: Context, event: Omit<PluginEvent, keyof PluginSession>) =>
      link.tell({ ...callerOf(context), transcriptPath: context.sessionManager.getSessionFile(), ...event })

    on('session_start', async ({ reason }, context) => {
      const isReplacement = reason === 'new' || reason === 'fork' || undefined
      await tell(context, { moment: 'start', isReplacement })
    })
    // Going back in the tree loses context as a compaction does.
    for (const name of ['session_compact', 'session_tree'] as const)
      on(name, (_event, context) => tell(context, { moment: 'restart' }))
    on('session_shutdown', () => link.close())

    on('before_agent_start', async ({ prompt }, context) => {
      const { context: news } = await tell(context, { moment: 'prompt', prompt, takesContext: true })
      return news ? { message: messageOf(news) } : undefined
    })

    on('message_end', async ({ message }) => {
      if (message.role === 'assistant') messageId = String(message.timestamp)
    })

    on('tool_call', async (use, context) => {
      if (!GATED.includes(use.toolName)) return undefined
      const { stop } = await tell(context, { moment: 'before-call', ...callOf(use) })
      return stop ? { block: true, reason: stop } : undefined
    })

    on('tool_result', async ({ content, isError, structuredContent, ...use }, context) => {
      const { context: text } = await tell(context, {
        moment: isError ? 'after-failure' : 'after-call',
        ...callOf(use),
        ...(GATED.includes(use.toolName) && { output: content[0]?.text, exitCode: structuredContent?.exit_code }),
        // A script's results go to the script, and the model may never see them.
        takesContext: !use.parentToolCallId,
      })
      // pi drops the structured content unless it is given again.
      return text ? { content: [...content, { type: 'text', text }], structuredContent } : undefined
    })

    on('agent_before_settle', async ({ entries, outcome }, context) => {
      const { hold } = outcome === 'completed' ? await tell(context, { moment: 'finishing' }) : {}
      return hold
        ? { entries: [...entries, { type: 'custom_message', ...messageOf(hold) }], continue: true }
        : undefined
    })

    for (const tool of link.tools) {
      pi.registerTool({
        ...tool,
        label: tool.name,
        async execute(_callId, args, signal, _onUpdate, context) {
          const text = await link.callTool(tool.name, args, callerOf(context), signal)
          return { content: [{ type: 'text', text }], details: {} }
        },
      })
    }
  }
}
