// OpenCode 2's side of the plugin. The types are the parts of its API that we use.
import type { JsonObject } from '@agent-sync/contract'
import type { OpenMoments } from './plugin.ts'

interface ToolUse {
  tool: string
  sessionID: string
  messageID?: string
  id: string
  input: unknown
  /** After a call that did not fail. */
  result?: { content?: string | { type: string; text?: string }[]; metadata?: { exit?: number } }
}

interface Tool {
  name: string
  description: string
  input: JsonObject
  options: { codemode: boolean }
  execute(args: unknown, context: { sessionID: string; signal?: AbortSignal }): Promise<{ content: string }>
}

export interface Context2 {
  /** OpenCode 1 calls `setup` too, without this. */
  tool?: {
    hook(name: 'execute.before' | 'execute.after', handler: (use: ToolUse) => Promise<void>): Promise<unknown>
    transform(edit: (tools: { add(tool: Tool): void }) => void): Promise<unknown>
  }
  session: {
    get(request: { sessionID: string }): Promise<{ parentID?: string; location: { directory: string } }>
    synthetic(request: { sessionID: string; text: string; resume?: boolean }): Promise<unknown>
    hook(
      name: 'prompt' | 'compaction' | 'experimental.idle',
      handler: (event: { sessionID: string; prompt?: { text: string } }) => Promise<unknown>,
    ): Promise<unknown>
  }
}

export async function version2({ tool: tools, session }: Context2, open: OpenMoments) {
  if (!tools) return undefined
  const [moments, link] = open(async (sessionID) => {
    const { parentID, location } = await session.get({ sessionID })
    return { sessionId: sessionID, parentSessionId: parentID, cwd: location.directory }
  })
  const callOf = ({ sessionID, messageID, id, tool, input }: ToolUse) => ({
    sessionID,
    messageId: messageID,
    callId: id,
    tool,
    input,
  })

  async function before(use: ToolUse): Promise<void> {
    const stop = await moments.beforeCall(callOf(use))
    if (stop) throw new Error(stop)
  }

  const after = link.guard(async (use: ToolUse) => {
    if (!use.result) return moments.afterFailure(callOf(use))
    const { content = [], metadata } = use.result
    const items = typeof content === 'string' ? [{ type: 'text', text: content }] : content
    const ending = { output: items[0]?.text, exitCode: metadata?.exit, takesContext: true }
    const text = await moments.afterCall(callOf(use), ending)
    if (text) use.result = { ...use.result, content: [...items, { type: 'text', text }] }
  })

  const prompt = link.guard(async ({ sessionID, prompt }: { sessionID: string; prompt?: { text: string } }) => {
    const text = await moments.prompt(sessionID, prompt?.text ?? '')
    if (text) await session.synthetic({ sessionID, text, resume: false })
  })

  const idle = link.guard(async ({ sessionID }: { sessionID: string }) => {
    const text = await moments.finishing(sessionID)
    if (text) await session.synthetic({ sessionID, text })
  })

  function addTools(list: { add(tool: Tool): void }): void {
    for (const { name, description, parameters: input } of link.tools) {
      const execute: Tool['execute'] = async (args, { sessionID, signal }) => ({
        content: await moments.callTool(name, args, sessionID, signal),
      })
      list.add({ name, description, input, options: { codemode: false }, execute })
    }
  }

  // A release that lacks one of these still gets the others.
  await Promise.allSettled([
    tools.hook('execute.before', before),
    tools.hook('execute.after', after),
    tools.transform(addTools),
    session.hook('prompt', prompt),
    session.hook('compaction', ({ sessionID }) => moments.compacting(sessionID)),
    session.hook('experimental.idle', idle),
  ])
  return () => link.close()
}
