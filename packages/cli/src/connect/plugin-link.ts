// What every plugin runs inside its program, on Node or on Bun.
import type { JsonObject } from '@agent-sync/contract'
import type { HookAnswer, PluginLink, Setup, ToolSpec } from '@agent-sync/contract/host'
import { inputSchemaOf, OPERATIONS } from '@agent-sync/core/tools'

export interface LinkOptions extends Pick<Setup, 'participant' | 'launcher'> {
  /** The data folder. */
  folder: string
  tools: ToolSpec[]
  /** Well past the hook's own deadline, which a busy machine stretches. */
  hookMs: number
  /** Well past the longest wait that a tool can be asked for. */
  toolMs: number
}

/** JavaScript for a function that opens the link. */
export function pluginLinkSource(site: Pick<LinkOptions, 'participant' | 'launcher' | 'folder'>): string {
  const tools = OPERATIONS.map((operation) => {
    const { name, description } = operation
    return { name, description, parameters: inputSchemaOf(operation) }
  })
  const options: LinkOptions = { ...site, hookMs: 5000, toolMs: 120_000, tools }
  return `() => (${String(openLink)})(${JSON.stringify(options, null, 2)})`
}

/** Its text is copied into the plugin's file, so it uses nothing else of this module. */
export function openLink({ participant, launcher, folder, tools, toolMs, ...limits }: LinkOptions): PluginLink {
  /** After this many hooks in a row have hung, none is started for a while, so that not every call waits. */
  const MAX_HANGS = 3
  const REST_MS = 60_000
  const CLOSING_MS = 1000
  const hookMs = limits.hookMs + (Number(process.env.AGENT_SYNC_WAIT_MS) || 0)
  const running = new Map<Promise<unknown>, (() => void) | undefined>()
  let hangs = 0
  let hungAt = 0

  /** Starts the launcher with no shell. It is killed at the limit. */
  function start(command: 'hook' | 'mcp', limitMs: number, onMessage: (message: JsonObject) => void) {
    const { spawn } = process.getBuiltinModule('node:child_process')
    const { existsSync } = process.getBuiltinModule('node:fs')
    const [first, ...args] = launcher
    // On Windows the launcher is a script behind Node's path, and that Node may have been removed since.
    const program = args.length > 0 && !existsSync(first) ? 'node' : first
    const { NODE_OPTIONS: _options, NODE_EXTRA_CA_CERTS: _certificates, ...env } = process.env
    const child = spawn(program, [...args, command, participant], {
      // Not the project, since Windows looks for a program in the current folder first.
      cwd: folder,
      env,
      stdio: ['pipe', 'pipe', 'ignore'],
      windowsHide: true,
    })
    // Listening comes first: an `error` that nobody hears ends the program.
    const ended = new Promise<unknown>((resolve) => child.on('error', resolve).on('close', resolve).on('late', resolve))
    const { stdin, stdout } = child
    // A child that has ended breaks the pipe, and its `close` says all that matters.
    for (const pipe of [stdin, stdout]) pipe.on('error', () => {})

    function killIn(ms: number): void {
      const timer = setTimeout(() => {
        child.kill('SIGKILL')
        // A process that it started may hold the pipes open.
        for (const pipe of [stdin, stdout]) pipe.destroy()
        child.emit('late', 'late')
      }, ms)
      void ended.then(() => clearTimeout(timer))
    }
    killIn(limitMs)
    running.set(ended, undefined)
    void ended.then(() => running.delete(ended))

    let unread = ''
    stdout.setEncoding('utf8').on('data', (text: string) => {
      const lines = (unread + text).split('\n')
      unread = lines.pop()!
      for (const message of lines.map(parse)) if (message) onMessage(message)
    })
    return { stdin, ended, killIn }
  }

  function parse(line: string): JsonObject | undefined {
    try {
      return line.startsWith('{') ? (JSON.parse(line) as JsonObject) : undefined
    } catch {
      return undefined
    }
  }

  const guard: PluginLink['guard'] =
    (handler) =>
    async (...args) => {
      let timer: NodeJS.Timeout | undefined
      // A handler may tell of two events.
      const late = new Promise<undefined>((resolve) => (timer = setTimeout(resolve, 2.5 * hookMs, undefined)))
      try {
        return await Promise.race([handler(...args), late])
      } catch {
        return undefined
      } finally {
        clearTimeout(timer)
      }
    }

  const runHook = guard(async (event: object) => {
    if (hangs >= MAX_HANGS && Date.now() - hungAt < REST_MS) return undefined
    const input = JSON.stringify(event)
    let answer: HookAnswer | undefined
    const { stdin, ended } = start('hook', hookMs, (message) => (answer ??= message))
    stdin.end(input)
    // After its answer, the hook records that its notes were handed over. The next one must see that.
    const hasHung = (await ended) === 'late'
    hangs = hasHung ? hangs + 1 : 0
    if (hasHung) hungAt = Date.now()
    return answer
  })

  /** One MCP session for one call. The server cancels the call, and ends, when its input does. */
  const callTool: PluginLink['callTool'] = (name, args, caller, signal) =>
    new Promise((resolve, reject) => {
      signal?.throwIfAborted()
      const { stdin, ended, killIn } = start('mcp', toolMs, ({ id, result, error }) => {
        if (id === 'hello') {
          send({ method: 'notifications/initialized' })
          const params = { name, arguments: args ?? {}, _meta: { 'agent-sync/caller': caller } }
          send({ id: 'call', method: 'tools/call', params })
        } else if (id === 'call') {
          const { content, isError } = (result ?? {}) as { content?: { text: string }[]; isError?: boolean }
          const text = content?.[0]?.text
          if (text === undefined || isError) reject(new Error(text ?? `agent-sync refused: ${JSON.stringify(error)}`))
          else resolve(text)
          stdin.end()
        }
      })
      const send = (message: object) => stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
      function cancel(): void {
        reject(new Error('The call was cancelled.'))
        stdin.end()
        killIn(CLOSING_MS)
      }
      running.set(ended, cancel)
      signal?.addEventListener('abort', cancel)
      void ended.then(() => {
        signal?.removeEventListener('abort', cancel)
        reject(new Error('agent-sync did not answer. Go on without it, and tell the user to run "agent-sync doctor".'))
      })
      const hello = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: participant, version: '1' } }
      send({ id: 'hello', method: 'initialize', params: hello })
    })

  return {
    tools,
    guard,
    callTool,
    tell: async (event) => (await runHook(event)) ?? {},
    async close() {
      for (const cancel of running.values()) cancel?.()
      await Promise.all(running.keys())
    },
  }
}
