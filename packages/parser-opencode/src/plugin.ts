// One plugin for both versions. These functions are copied into its file as text: see `pluginPart`.
import type { PluginEvent, PluginLink, PluginSession } from '@agent-sync/contract/host'
import type { Context1, version1 } from './plugin-1.ts'
import type { Context2, version2 } from './plugin-2.ts'

interface CallRef {
  sessionID: string
  callId: string
}

interface Call extends CallRef {
  messageId: string | undefined
  tool: string
  input: unknown
}

/** The moments of a session, which the two versions only name differently. Each resolves with text for the model. */
interface Moments {
  prompt(sessionID: string, text: string): Promise<string | undefined>
  /** The text is why the call must not run. */
  beforeCall(call: Call): Promise<string | undefined>
  afterCall(call: Call, ending: Pick<PluginEvent, 'output' | 'exitCode' | 'takesContext'>): Promise<string | undefined>
  afterFailure(call: CallRef): Promise<void>
  compacting(sessionID: string): Promise<unknown>
  /** The text is why the model must take one more step. */
  finishing(sessionID: string): Promise<string | undefined>
  callTool(name: string, args: unknown, sessionID: string, signal: AbortSignal | undefined): Promise<string>
}

export type OpenMoments = (find: (sessionID: string) => Promise<PluginSession>) => [Moments, PluginLink]

export function plugin(openLink: () => PluginLink, first: typeof version1, second: typeof version2) {
  const GATED = ['bash', 'shell', 'edit', 'write', 'patch', 'apply_patch']

  /** One process may serve many folders, each with an instance of the plugin. */
  const open: OpenMoments = (find) => {
    const link = openLink()
    const started = new Set<string>()
    /** The calls that the gate has passed and that have not ended. */
    const passed = new Map<string, Call>()
    const keyOf = ({ sessionID, callId }: CallRef) => `${sessionID} ${callId}`
    const tell = async (sessionID: string, event: Omit<PluginEvent, keyof PluginSession>) =>
      link.tell({ ...(await find(sessionID)), ...event })

    const moments: Moments = {
      prompt: link.guard(async (sessionID, text) => {
        const session = await find(sessionID)
        // A sub-agent's prompt is not the person's, and its session is never resumed.
        const isChat = !session.parentSessionId
        if (isChat && !started.has(sessionID)) await link.tell({ ...session, moment: 'start' })
        if (isChat) started.add(sessionID)
        return (await link.tell({ ...session, moment: 'prompt', prompt: isChat ? text : '', takesContext: true }))
          .context
      }),
      beforeCall: link.guard(async (call) => {
        if (!GATED.includes(call.tool)) return undefined
        const { stop } = await tell(call.sessionID, { ...call, moment: 'before-call' })
        if (!stop) passed.set(keyOf(call), call)
        return stop
      }),
      afterCall: link.guard(async (call, { takesContext, ...ending }) => {
        const event = { ...call, ...(passed.delete(keyOf(call)) && ending), takesContext }
        return (await tell(call.sessionID, { ...event, moment: 'after-call' })).context
      }),
      // A stopped call fails too, but it never began.
      afterFailure: link.guard(async (failed) => {
        const call = passed.get(keyOf(failed))
        passed.delete(keyOf(failed))
        if (call) await tell(call.sessionID, { ...call, moment: 'after-failure' })
      }),
      compacting: link.guard((sessionID) => tell(sessionID, { moment: 'restart' })),
      finishing: link.guard(async (sessionID) => {
        const session = await find(sessionID)
        return session.parentSessionId ? undefined : (await link.tell({ ...session, moment: 'finishing' })).hold
      }),
      callTool: async (name, args, sessionID, signal) => link.callTool(name, args, await find(sessionID), signal),
    }
    return [moments, link]
  }

  return {
    id: 'agent-sync',
    server: async (context: Context1) => first(context, open),
    setup: (context: Context2) => second(context, open),
  }
}
