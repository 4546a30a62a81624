// The rows of the other groups that must stay within their targets.
import { BARE_NODE } from '../support/baselines.ts'
import { type Group, indexedHomes } from '../support/bench.ts'
import { compare } from '../support/measure.ts'
import { timeDigests, timeExcluding } from './age.ts'
import { timeCommands, timeSearches } from './commands.ts'
import { countPassesInCrowd } from './hooks.ts'
import { timeLargestFile } from './large-file.ts'
import { timeTools } from './mcp.ts'

export const musts: Group = {
  title: 'Limits that must hold',
  async *figures(bench) {
    for await (const home of indexedHomes(bench, 'real')) yield* timeSearches(bench, home)
    for await (const home of indexedHomes(bench, 'year')) {
      yield* timeSearches(bench, home)
      // Before the commands' notes fill every digest.
      yield* timeDigests(bench, home)
      yield* timeCommands(bench, home)
      const [n] = await compare(home, 3 * bench.runs, [BARE_NODE])
      yield* timeTools(bench, home, Math.round(3 * n.cpuMs))
      yield await countPassesInCrowd(bench, home)
      yield* timeExcluding(bench, home)
    }
    for await (const home of indexedHomes(bench, 'large')) yield* timeLargestFile(bench, home)
  },
}
