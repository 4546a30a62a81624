import { call, say } from '@agent-sync/testkit/model'
import { expect, it } from 'vitest'
import { createWorld, installCli, setUpQwenCode, until } from '../support/index.ts'
import { type Event, STOPPED } from '../two-way/rig.ts'
import { describeProgram } from './scenario.ts'

describeProgram('Qwen Code', { setUp: setUpQwenCode })

it('sees and gates the calls of a script', async () => {
  const world = await createWorld()
  world.env.AGENT_SYNC_WAIT_MS = '20000'
  const cli = await installCli(world)
  const qwen = await setUpQwenCode(world, { toolMode: 'code_mode' })
  await cli.run(['connect', 'qwen-code'])
  await cli.json(['claim', 'held.txt'])
  const source = ['exit 3', 'echo x > held.txt'].map(
    (command) => `await tools.run_shell_command({ command: '${command}' })`,
  )

  const { text } = await qwen.run('Write', [call('exec', { source: source.join('\n') }), say('Done.')])

  expect(text).toContain(STOPPED)
  expect((await cli.json<Event>(['export'])).filter(({ kind }) => kind === 'command')).toMatchObject([
    { command: 'exit 3', exitCode: 3 },
    { command: 'echo x > held.txt', status: 'denied' },
  ])
})

it.runIf(process.platform === 'linux')('gates the command of a monitor, and follows it to its end', async () => {
  const world = await createWorld({ files: { 'train.sh': 'echo trained\n', 'rest.sh': 'sleep 1\n' } })
  world.env.AGENT_SYNC_WAIT_MS = '20000'
  const cli = await installCli(world)
  const qwen = await setUpQwenCode(world, { inTerminal: true })
  await cli.run(['connect', 'qwen-code'])
  await cli.json(['claim', '--command', 'sh train.sh'])
  const monitor = (command: string) => call('tool_call', { name: 'monitor', arguments: { command } })
  const commands = async () => (await cli.json<Event>(['export'])).filter(({ kind }) => kind === 'command')

  qwen.start('Train', [
    call('tool_search', { query: 'select:monitor' }),
    monitor('sh train.sh'),
    monitor('sh rest.sh'),
    say('Started.'),
    say('Ended.'),
  ])
  await until('its end', async () => (await commands()).some(({ status }) => status === 'done'))

  expect(world.model.requests.at(-1)!.text).toContain(STOPPED)
  expect(await commands()).toMatchObject([
    { command: 'sh train.sh', status: 'denied' },
    { command: 'sh rest.sh', status: 'done', background: true },
  ])
  expect((await commands())[1]).not.toHaveProperty('exitCode')
})
