import { join } from 'node:path'
import { say } from '@agent-sync/testkit/model'
import { expect, it } from 'vitest'
import { type Agent, createWorld, installCli, setUpCodeBuddy, setUpCodex, until, type World } from './support/index.ts'

const programs: [string, string, (world: World) => Promise<Agent>][] = [
  ['Codex', 'codex', setUpCodex],
  ['Codex in code mode', 'codex', (world) => setUpCodex(world, { codeMode: true })],
  ['CodeBuddy', 'workbuddy', setUpCodeBuddy],
]

const WAIT = 'until [ -e go ]; do sleep 0.1; done'
const FAIL = 'sh test.sh'

it.for(programs)('follows, searches and hands over what %s does', async ([, participant, setUp]) => {
  const world = await createWorld({
    files: { 'strategy.py': 'WINDOW = 10\n', 'test.sh': 'echo latency 42ms; exit 3\n' },
  })
  const agent = await setUp(world)
  const cli = await installCli(world)
  const tail = cli.start(['tail'])

  const running = agent.start('把窗口改成20', [
    agent.read('strategy.py'),
    agent.edit('strategy.py', 'WINDOW = 10', 'WINDOW = 20'),
    agent.shell(WAIT),
    agent.shell(FAIL),
    say('窗口已改为 20，但测试失败。'),
  ])

  // The command waits for the test, so both lines came while the agent was at work.
  await tail.waitForOutput(new RegExp(`${participant} .* edit +strategy\\.py`))
  await tail.waitForOutput(/\[running\].*until \[ -e go \]/)
  const [during] = await cli.json(['handoff'])
  expect(during).toMatchObject({ activity: 'working', unfinished: [{ kind: 'running' }] })

  await world.write('go', '')
  const { sessionId } = await running.finished()
  await until('the end in tail', () => /\[exit 3\][^]*窗口已改为 20/.test(tail.stdout()))
  expect(await tail.stop('SIGINT')).toMatchObject({ exitCode: 0 })

  expect(await cli.json(['search', '窗口', '--exact', '--kind', 'prompt,answer'])).toMatchObject([
    { participant, sessionId, kind: 'answer' },
    { participant, sessionId, kind: 'prompt', text: '把窗口改成20' },
  ])
  expect(await cli.json(['search', 'WINDOW = 10', '--deep'])).toContainEqual(
    expect.objectContaining({ kind: 'output' }),
  )

  const [brief] = await cli.json<{ commands: unknown[] }>(['handoff', sessionId])
  expect(brief).toMatchObject({
    activity: 'idle',
    userMessages: ['把窗口改成20'],
    filesChanged: [join(world.project, 'strategy.py')],
    lastAssistantMessage: '窗口已改为 20，但测试失败。',
    unfinished: [{ kind: 'failed-command', command: FAIL, output: expect.stringContaining('latency 42ms') }],
  })
  expect(brief!.commands.slice(-2)).toEqual([
    { command: WAIT, exitCode: 0 },
    { command: FAIL, exitCode: 3 },
  ])
})
