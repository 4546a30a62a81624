import { type Bench, type Group, indexedHomes } from '../support/bench.ts'
import { timeCall, toolCalls } from '../support/calls.ts'
import type { Home } from '../support/home.ts'
import { startMcp } from '../support/mcp-client.ts'
import { startSession } from '../support/peer.ts'
import type { Figure } from '../support/report.ts'

export const mcp: Group = {
  title: 'Over MCP',
  async *figures(bench) {
    for await (const home of indexedHomes(bench, 'small', 'year')) yield* timeTools(bench, home)
  },
}

export async function* timeTools(bench: Bench, home: Home, targetMs?: number): AsyncGenerator<Figure> {
  const [own, peer] = [startSession(home), startSession(home)]
  const server = await startMcp(bench.cli, home, own.sessionId)
  try {
    // A server begins with a pass over all files, long before a model calls it.
    for (let call = 0; call < 10; call++) await server.ask('sync_mode', {})
    for (const call of toolCalls(peer)) {
      const quantities = await timeCall(server.ask, { ...call, targetMs }, 7 * bench.runs)
      yield { work: call.work, corpus: home.name, quantities }
    }
  } finally {
    await server.close()
  }
}
