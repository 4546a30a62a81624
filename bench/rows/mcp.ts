import { type Group, indexedHomes } from '../support/bench.ts'
import { timeCall, toolCalls } from '../support/calls.ts'
import { startMcp } from '../support/mcp-client.ts'
import { startSession } from '../support/peer.ts'

export const mcp: Group = {
  title: 'Over MCP',
  async *figures(bench) {
    for await (const home of indexedHomes(bench, 'small', 'crowded')) {
      const corpus = home.name
      const [own, peer] = [startSession(home), startSession(home)]
      const start = performance.now()
      const server = await startMcp(bench.cli, home, own.sessionId)
      try {
        yield {
          work: 'Starting and listing the tools',
          corpus,
          quantities: [{ value: performance.now() - start, unit: 'ms' }],
        }
        for (const call of toolCalls(home, peer))
          yield { work: call.work, corpus, quantities: await timeCall(server.ask, call, 7 * bench.runs) }
      } finally {
        await server.close()
      }
    }
  },
}
