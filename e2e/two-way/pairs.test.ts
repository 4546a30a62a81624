import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { say } from '@agent-sync/testkit/model'
import { afterAll, beforeAll, expect, it } from 'vitest'
import { openWorld, until, type World } from '../support/index.ts'
import { type Event, lastResult, type Name, type Rig, STOPPED, toldIn, wireAll } from './rig.ts'

let world: World
let rig: Rig

beforeAll(async () => {
  world = await openWorld()
  rig = await wireAll(world)
})
afterAll(() => world.close())

const PAIRS: [first: Name, second: Name][] = [
  ['DSH', 'Codex'],
  ['Codex', 'DSH'],
  ['DSH', 'CodeBuddy'],
  ['CodeBuddy', 'DSH'],
  ['Codex', 'CodeBuddy'],
  ['CodeBuddy', 'Codex'],
  ['Codex in code mode', 'WorkBuddy'],
  ['WorkBuddy', 'Codex in code mode'],
  ['Claude Code', 'Codex'],
  ['Codex', 'Claude Code'],
]

it.for(PAIRS)("%s's edit reaches %s, whose own is stopped until it has looked", async ([firstName, secondName]) => {
  const [first, second] = [rig.agents[firstName], rig.agents[secondName]]
  const file = `文章-${PAIRS.findIndex(([a, b]) => a === firstName && b === secondName)}.md`
  await world.write(file, 'title\n\n\n\nbody\n')

  const { requests } = await second.run(`Rewrite the body of ${file}`, [
    second.read(file),
    async () => {
      await first.run(`改 ${file} 的标题`, [first.read(file), first.edit(file, 'title', 'Title'), say('Done.')])
      return second.shell('true')
    },
    second.edit(file, 'body', 'rushed'),
    second.read(file),
    second.edit(file, 'body', 'Body'),
    say('Done.'),
  ])

  expect(toldIn(requests[1]!)).not.toContain(file)
  expect(toldIn(requests[2]!)).toContain(file)
  expect(lastResult(requests[3]!)).toContain(STOPPED)
  expect(lastResult(requests[3]!)).toContain(`改 ${file} 的标题`)
  expect(await world.read(file)).toBe('Title\n\n\n\nBody\n')

  const edits = (await rig.cli.json<Event>(['export'])).filter(
    ({ kind, paths }) => kind === 'edit' && paths?.[0]?.endsWith(file),
  )
  expect(edits.filter(({ status }) => status !== 'denied').sort((a, b) => a.ts - b.ts)).toMatchObject([
    { participant: first.participant, status: 'done', sourceId: expect.not.stringMatching(/^hook$/) },
    { participant: second.participant, status: 'done', sourceId: expect.not.stringMatching(/^hook$/) },
  ])
})

it.for<[Name, Name]>([
  ['Codex in code mode', 'CodeBuddy'],
  ['CodeBuddy', 'DSH'],
  ['DSH', 'Codex'],
])('a command that %s is running is not started again by %s', async ([firstName, secondName]) => {
  const [first, second] = [rig.agents[firstName], rig.agents[secondName]]
  const name = `train-${first.participant}`
  await world.write(`${name}.sh`, `echo started >> ${name}.log\nuntil [ -e ${name}.stop ]; do sleep 0.1; done\n`)

  const finishing = Promise.withResolvers<void>()
  const running = first.start('Train the model', [
    first.shell(`sh ${name}.sh`),
    () => finishing.promise.then(() => say('Trained.')),
  ])
  await until('the command', () => existsSync(join(world.project, `${name}.log`)))
  const turn = await second.run('Train it', [second.shell(`sh ${name}.sh`), say('It is running already.')])
  await world.write(`${name}.stop`, '')
  finishing.resolve()
  await running.finished()

  expect(lastResult(turn)).toContain(STOPPED)
  expect(await world.read(`${name}.log`)).toBe('started\n')
  const runs = (await rig.cli.json<Event>(['export'])).filter(
    ({ command, status }) => command === `sh ${name}.sh` && status !== 'denied',
  )
  expect(runs).toMatchObject([{ participant: first.participant }])
})

it('Codex takes over a DSH session through agent_handoff', async () => {
  const { DSH: dsh, Codex: codex } = rig.agents
  const begun = await dsh.run('Add a tag cloud', [
    dsh.write('tags.js', 'export {}\n'),
    say('The styles are still missing.'),
  ])

  const { requests } = await codex.run('Carry on with what DSH began', [
    codex.tool('agent_handoff', { fileTarget: begun.sessionId, takeOver: true }),
    codex.edit('tags.js', 'export {}', 'export const tags = []'),
    say('Done.'),
  ])

  for (const fact of ['Add a tag cloud', 'tags.js', 'The styles are still missing.'])
    expect(lastResult(requests[1]!)).toContain(fact)
  expect(await world.read('tags.js')).toBe('export const tags = []\n')
})

it('doctor finds every part working after all this', async () => {
  const { stdout, exitCode } = await rig.cli.run(['doctor'])

  expect({ stdout, exitCode }).toMatchObject({ exitCode: 0 })
  expect(stdout.match(/A hook last ran/g)).toHaveLength(3)
  expect(stdout).toMatch(/The plugin \S+ last started/)
})
