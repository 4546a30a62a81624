// Only the two agents are scripted. They write real session files, and all that is shown comes from reading those.
import { join } from 'node:path'
import type { Draft } from '@agent-sync/contract'
import { MINUTE_MS } from '@agent-sync/contract/internal'
import { type Caller, claim, gate, handoff, search, status, takeDigest, USER } from '@agent-sync/core'
import { renderBrief } from '@agent-sync/handoff'
import { codexSession, workbuddySession } from '@agent-sync/testkit/sessions'
import { print } from '../terminal/output.ts'
import { hitsView } from '../views/events.ts'
import { statusView } from '../views/sessions.ts'
import { showOverwrite } from './overwrite.ts'
import { onStage, scene, type Stage } from './stage.ts'

export function runDemo(): Promise<void> {
  return onStage(async (stage) => {
    const { sync, project, save } = stage
    const user: Caller = { participant: USER, cwd: project }
    const { codex, workbuddy, codexCaller, workbuddyCaller } = startAgents(stage)
    await save(codex, workbuddy)

    const now = status(sync, user, { limit: 10 })
    scene(
      'Codex and WorkBuddy are at work on one project.',
      'agent-sync status',
      statusView(now, { nowMs: sync.now() }),
    )
    const { hits } = await search(sync, user, { query: 'window' })
    scene('Find what was said.', 'agent-sync search window', hitsView(hits))

    await showOverwrite(stage, codexCaller, workbuddyCaller)
    await save(codex.at(sync.now()).start('python sweep.py --windows 10,20,40'))

    const attempt = (call: Draft) => {
      const verdict = gate(sync, workbuddyCaller, call)
      return verdict.action === 'pass' ? 'The call passed.' : verdict.message
    }
    const call = { ts: sync.now(), status: 'running' } as const
    const edit: Draft = { ...call, kind: 'edit', key: 'edit', paths: [join(project, 'strategy.py')] }
    scene('WorkBuddy is about to edit a file that Codex has just changed. Its model is told:', undefined, attempt(edit))
    const sweep: Draft = { ...call, kind: 'command', key: 'sweep', command: 'python sweep.py --windows 10,20,40' }
    scene('It is about to start the experiment that Codex is running:', undefined, attempt(sweep))

    takeDigest(sync, codexCaller, { atPrompt: true })
    claim(sync, codexCaller, { paths: ['results/'], text: 'the sweep writes here' })
    const brief = handoff(sync, workbuddyCaller, { session: codex.sessionId, takeOver: true })
    scene(
      '"It is too slow, you carry on." WorkBuddy takes over, with this brief:',
      'agent-sync handoff codex --take-over',
      renderBrief(brief),
    )
    scene('At its next step, Codex is told:', undefined, takeDigest(sync, codexCaller) ?? '')
    print('The scratch folder is gone now. Run agent-sync in a project of your own.')
  })
}

function startAgents({ sync, project: cwd }: Stage) {
  const ago = (minutes: number) => sync.now() - minutes * MINUTE_MS
  const codex = codexSession({ cwd, startMs: ago(9), dialect: 'direct' })
    .prompt('Make the moving-average window configurable, then find the best one')
    .plan([
      ['Make the window a parameter', 'completed'],
      ['Sweep windows 10, 20 and 40', 'in_progress'],
      ['Update test_signal for the new default', 'pending'],
    ])
    .read('strategy.py')
    .at(ago(6))
    .edit('strategy.py', { before: 'def signal(prices):', after: 'def signal(prices, window=20):' })
    .run('pytest -q', {
      exitCode: 1,
      output: 'FAILED test_strategy.py::test_signal - assert 20 == 10',
      durationMs: 4000,
    })
    .say('The window is now a parameter, 20 by default. Next comes the sweep.')
  const workbuddy = workbuddySession({ cwd, startMs: ago(8) })
    .prompt('Add trading fees to the backtest')
    .read('strategy.py')
    .at(ago(0.5))
    .edit('fees.py')

  const codexCaller: Caller = { participant: 'codex', sessionId: codex.sessionId, cwd }
  const workbuddyCaller: Caller = { participant: 'workbuddy', sessionId: workbuddy.sessionId, cwd }
  return { codex, workbuddy, codexCaller, workbuddyCaller }
}
