import { createInterface } from 'node:readline'
import { execa } from 'execa'
import type { Interface } from './calls.ts'
import type { Home } from './home.ts'
import { inside } from './measure.ts'

/** Starts the server as Codex does, and resolves when it has listed its tools. */
export async function startMcp(cli: string, home: Home, threadId: string) {
  const server = execa(cli, ['mcp', 'codex'], { ...inside(home), buffer: false, stderr: 'inherit' })
  const replies = createInterface({ input: server.stdout })[Symbol.asyncIterator]()
  const send = (message: object) => server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
  let lastId = 0

  async function request(method: string, params: object) {
    const start = performance.now()
    send({ id: ++lastId, method, params })
    const reply = await replies.next()
    return { ms: performance.now() - start, text: String(reply.value) }
  }

  await request('initialize', {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'bench', version: '1' },
  })
  send({ method: 'notifications/initialized' })
  await request('tools/list', {})

  const ask: Interface = (name, args) => request('tools/call', { name, arguments: args, _meta: { threadId } })
  async function close(): Promise<void> {
    server.stdin.end()
    await server
  }
  return { ask, close, pid: server.pid! }
}
