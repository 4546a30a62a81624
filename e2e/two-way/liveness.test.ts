// The real programs, killed in the middle of a command.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { say } from '@agent-sync/testkit/model'
import { afterAll, beforeAll, expect, it } from 'vitest'
import { openWorld, until, type World } from '../support/index.ts'
import { lastResult, type Name, type Rig, STOPPED, wireAll } from './rig.ts'

/** Runs until it is killed. Given a file that is there already, it ends at once. */
const TRAIN = `const fs = require('fs')
if (!fs.existsSync(process.argv[2])) setInterval(() => {}, 1000)
fs.writeFileSync(process.argv[2], '')`

let world: World
let rig: Rig

beforeAll(async () => {
  world = await openWorld()
  rig = await wireAll(world)
  await world.write('train.cjs', TRAIN)
})
afterAll(() => world.close())

async function stateOf(sessionId: string) {
  const sessions = await rig.cli.json<{ sessionId: string; activity: string; idleReason?: string }>(['sessions'])
  return sessions.find((session) => session.sessionId === sessionId)
}

it.for<[Name, Name]>([
  ['Codex', 'DSH'],
  ['DSH', 'Codex'],
  ['CodeBuddy', 'Codex'],
])('%s works while its command runs, and is interrupted once it is killed', async ([name, otherName]) => {
  const [agent, other] = [rig.agents[name], rig.agents[otherName]]
  const command = `node train.cjs ${name}.log`
  const repeat = async () => lastResult(await other.run('Train too', [other.shell(command), say('Done.')]))

  const turn = agent.start('Train', [agent.shell(command), () => new Promise(() => {})])
  const sessionId = await turn.sessionId()
  await until('the command to start', () => existsSync(join(world.project, `${name}.log`)))
  expect(await repeat()).toMatch(new RegExp(`${STOPPED}.* is running `, 's'))
  expect(await stateOf(sessionId)).toMatchObject({ activity: 'working' })

  await turn.process.stop('SIGKILL')
  await until('the session to be interrupted', async () => (await stateOf(sessionId))?.idleReason === 'interrupted')
  expect(await repeat()).not.toContain(STOPPED)
})
