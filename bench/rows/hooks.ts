import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { BARE_NODE } from '../support/baselines.ts'
import { type Bench, type Group, indexedHomes, prints } from '../support/bench.ts'
import { type Home, unindexed } from '../support/home.ts'
import { compare, type Job, measure, warmUp } from '../support/measure.ts'
import { startSession } from '../support/peer.ts'
import { type Figure, ratio } from '../support/report.ts'

/** More would use up the session's budget for digests. */
const CALLS_PER_SESSION = 24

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
  const peer = startSession(home)
  let own = startSession(home)
  let edited = ''
  let calls = 0

  function hook(event: () => object, check: (output: string) => void): Job {
    return {
      command: [bench.cli, 'hook', 'codex'],
      prepare() {
        if (calls % CALLS_PER_SESSION === CALLS_PER_SESSION - 1) own = startSession(home)
        own.does((steps) => steps.say('Working on it.'))
        edited = peer.works()
        const common = { session_id: own.sessionId, transcript_path: own.path, cwd: home.project }
        return JSON.stringify({ ...common, tool_use_id: `call_${calls++}`, ...event() })
      },
      check(output) {
        check(output)
        // A hook that fails lets the call pass, and leaves only this.
        assert.ok(!existsSync(join(home.dataFolder, 'health/codex.fault.json')))
      },
    }
  }
  const call = (hook_event_name: string, tool_name: string, command: string) => ({
    hook_event_name,
    tool_name,
    tool_input: { command },
  })
  const patch = () => `*** Begin Patch\n*** Update File: ${edited}\n@@\n-a\n+b\n*** End Patch`
  const passes = (output: string) => assert.equal(output, '{}')

  const jobs = {
    'Before an edit, which it stops': hook(() => call('PreToolUse', 'apply_patch', patch()), prints('"deny"')),
    'Before a command, which passes': hook(() => call('PreToolUse', 'Bash', `npm run lint -- src/${calls}`), passes),
    'After a command': hook(() => call('PostToolUse', 'Bash', `npm run lint -- src/${calls}`), prints('{')),
    'At a prompt, with a digest': hook(() => ({ hook_event_name: 'UserPromptSubmit' }), prints('src/news-')),
  }
  const first = await measure(home, jobs['Before an edit, which it stops'])
  await warmUp(home, Object.values(jobs))
  const [n, ...costs] = await compare(home, 7 * bench.runs, [BARE_NODE, ...Object.values(jobs)])
  if (corpus !== home.name) yield { work: 'The first ever', corpus, quantities: [ratio(first, n, 'N')], cost: first }
  for (const [index, work] of Object.keys(jobs).entries())
    yield { work, corpus, quantities: [ratio(costs[index]!, n, 'N', 1.5)], cost: costs[index] }
}
