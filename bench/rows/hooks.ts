import assert from 'node:assert/strict'
import { BARE_NODE } from '../support/baselines.ts'
import { type Bench, type Group, indexedHomes, prints } from '../support/bench.ts'
import { type Home, unindexed } from '../support/home.ts'
import { compare, type Job, measure } from '../support/measure.ts'
import { startSession } from '../support/peer.ts'
import { type Figure, ratio } from '../support/report.ts'

export const hooks: Group = {
  title: 'A hook with news to catch up on',
  async *figures(bench) {
    for await (const home of indexedHomes(bench, 'small', 'code-mode', 'crowded'))
      yield* timeHooks(bench, home, home.name)
    for (const home of bench.homes('tenfold')) yield* timeHooks(bench, unindexed(home), 'tenfold, not indexed')
  },
}

/** Before each run, a peer tests and edits. The hook has to read that to give the right answer. */
async function* timeHooks(bench: Bench, home: Home, corpus: string): AsyncGenerator<Figure> {
  const [own, peer] = [startSession(home), startSession(home)]
  let edited = ''
  let calls = 0

  function hook(event: () => object, check: (output: string) => void): Job {
    const common = { session_id: own.sessionId, transcript_path: own.path, cwd: home.project }
    return {
      command: [bench.cli, 'hook', 'codex'],
      prepare() {
        edited = peer.works()
        return JSON.stringify({ ...common, tool_use_id: `call_${calls++}`, ...event() })
      },
      check,
    }
  }
  const call = (hook_event_name: string, tool_name: string, command: string) => ({
    hook_event_name,
    tool_name,
    tool_input: { command },
  })
  const patch = () => `*** Begin Patch\n*** Update File: ${edited}\n@@\n-a\n+b\n*** End Patch`
  const passes = (output: string) => assert.equal(output, '{}')
  const withNews = (event: object) => () => {
    own.does((steps) => steps.read(`src/shared-${calls}.ts`))
    peer.does((steps) => steps.at(Date.now()).edit(`src/shared-${calls}.ts`))
    return event
  }

  const jobs = {
    'Before an edit, which it stops': hook(() => call('PreToolUse', 'apply_patch', patch()), prints('"deny"')),
    'Before a command, which passes': hook(() => call('PreToolUse', 'Bash', `npm run lint -- src/${calls}`), passes),
    'At a prompt, with a digest': hook(withNews({ hook_event_name: 'UserPromptSubmit' }), prints('additionalContext')),
  }
  const first = await measure(home, jobs['Before an edit, which it stops'])
  const [n, ...costs] = await compare(home, 7 * bench.runs, [BARE_NODE, ...Object.values(jobs)])
  if (corpus !== home.name) yield { work: 'The first ever', corpus, quantities: [ratio(first, n, 'N')], cost: first }
  for (const [index, work] of Object.keys(jobs).entries())
    yield { work, corpus, quantities: [ratio(costs[index]!, n, 'N', 1.5)], cost: costs[index] }
}
