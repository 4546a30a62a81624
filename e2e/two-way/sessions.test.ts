// Whose work is whose: our own words, sub-agents, forks and MCP calls.
import { call, say, type Step } from '@agent-sync/testkit/model'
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

const exported = () => rig.cli.json<Event>(['export'])

it('after ten rounds, nothing that we said has come back as an event', async () => {
  const names: Name[] = ['DSH', 'Codex', 'CodeBuddy', 'Codex in code mode', 'Claude Code']
  let turn = 0
  const waitFor = (wanted: number) => until(`turn ${wanted}`, () => turn >= wanted)

  // All five stay in one long turn each, and take the file in turns. They edit it, since appends do not collide.
  await world.write('relay.txt', 'start\n')
  const runs = names.map((name, place) => {
    const agent = rig.agents[name]
    const rounds = Array.from({ length: 10 }, (_, round): Step[] => {
      const mine = round * names.length + place
      const write = agent.shell(`sed -i '1i ${mine}' relay.txt`)
      return [
        async () => {
          if (round > 0) turn++
          await waitFor(mine)
          return write
        },
        agent.tool(round % 2 ? 'agent_watch' : 'agent_chat'),
        write,
      ]
    })
    return agent.run(`Take turns, as ${name}`, [...rounds.flat(), () => (turn++, say('Done.'))])
  })
  const turns = await Promise.all(runs)

  const events = await exported()
  for (const { requests, sessionId } of turns) {
    for (let round = 1; round < 10; round++) {
      expect(lastResult(requests[round * 3 + 1]!)).toContain(STOPPED)
      expect(lastResult(requests[round * 3 + 2]!)).toContain('relay.txt')
      expect(lastResult(requests[round * 3 + 2]!)).not.toContain(STOPPED)
    }
    expect(events.filter((event) => event.sessionId === sessionId && event.kind === 'prompt')).toHaveLength(1)
  }
  const stored = JSON.stringify(events)
  // A code-mode script that we quote on a line of its own is Codex's text, and is rightly stored.
  const told = turns
    .flatMap((each) => toldIn(each).split(/\n|\\n/))
    .filter((line) => line.length > 40 && !line.startsWith('text(await tools.'))
  expect(told.length).toBeGreaterThan(100)
  expect(told.filter((line) => stored.includes(JSON.stringify(line).slice(1, -1)))).toEqual([])
  expect(stored).not.toMatch(/agent-sync>|was stopped/)
  const ran = events.filter(({ command, status }) => command?.endsWith("' relay.txt") && status !== 'denied')
  expect(ran).toHaveLength((await world.read('relay.txt')).split('\n').length - 2)
})

it.for<Name>(['Codex', 'Codex in code mode', 'CodeBuddy', 'WorkBuddy', 'Claude Code'])(
  'the MCP server knows which session of %s calls',
  async (name) => {
    const agent = rig.agents[name]
    const text = `A note from ${name}.`

    const { sessionId } = await agent.run('Leave a note', [
      agent.tool('agent_write', { action: 'note', text }),
      say('Left.'),
    ])

    expect((await exported()).filter((event) => event.text === text)).toMatchObject([
      { kind: 'note', participant: agent.participant, sessionId },
    ])
  },
)

it.for<Name>(['CodeBuddy', 'Claude Code'])(
  "a sub-agent of %s is gated, gets no digest, and is its own work's only author",
  async (name) => {
    const { Codex: codex, [name]: agent } = rig.agents
    const file = `scouted-${agent.participant}.txt`
    const task = `You are the scout of ${name}`
    await codex.run('Start the list', [codex.write(file, 'codex\n'), say('Started.')])
    const write = agent.shell(`echo scout >> ${file}`)
    const scout = world.model.script([write, write, say('Scouted.')], {
      when: ({ text }) => text.includes(task) && !text.includes('Send a scout'),
    })

    const delegate = call('Agent', {
      description: 'Scout',
      prompt: task,
      subagent_type: 'general-purpose',
      run_in_background: false,
    })
    const { sessionId } = await agent.run('Send a scout', [delegate, say('It is back.')])

    expect(lastResult(scout.requests[1]!)).toContain(STOPPED)
    expect(toldIn(scout.requests[2]!).match(/<agent-sync>/g)).toHaveLength(1)
    const runs = (await exported()).filter(
      ({ command, status }) => command === `echo scout >> ${file}` && status !== 'denied',
    )
    expect(runs).toMatchObject([{ sessionId: expect.stringMatching(/^agent-/), sourceId: runs[0]?.sessionId }])
    expect(runs[0]!.sessionId).not.toBe(sessionId)
  },
)

it.for<Name>(['Claude Code', 'CodeBuddy', 'Codex'])(
  'a fork of %s adds no second author, and is not stopped by its own past',
  async (name) => {
    const agent = rig.agents[name]
    const file = `forked-${agent.participant}.txt`
    const parent = await agent.run(`Write ${file}`, [agent.write(file, 'one\n'), say('Written.')])

    const fork = await agent.run('Try another way', [agent.shell(`echo two >> ${file}`), say('Tried.')], {
      fork: parent.sessionId,
    })

    expect(fork.sessionId).not.toBe(parent.sessionId)
    expect(await world.read(file)).toBe('one\ntwo\n')
    const events = await exported()
    const copied = events.filter(({ text, paths }) => text === `Write ${file}` || paths?.[0]?.endsWith(file))
    expect(copied.map(({ kind, sessionId }) => [kind, sessionId])).toEqual([
      ['prompt', parent.sessionId],
      ['edit', parent.sessionId],
    ])
    expect(events.filter(({ text }) => text === 'Try another way').at(-1)?.sessionId).toBe(fork.sessionId)
  },
)

it('Codex is given the digest again after a compaction', async () => {
  const { Codex: codex } = rig.agents
  await rig.cli.json(['note', 'Mind the quince'])
  const crowded = { ...codex.shell('true'), usage: { inputTokens: 90_000, outputTokens: 10 } }

  const { requests } = await codex.run('Look around', [crowded, say('A summary.'), say('Done.')], {
    args: ['-c', 'model_auto_compact_token_limit=50000'],
  })

  expect(requests[2]!.text).toContain('A summary.')
  for (const step of [0, 2]) expect(toldIn(requests[step]!).match(/Mind the quince/g)).toHaveLength(1)
})

it('a new session gets the digest with its first prompt, and with "warn" is told after the call', async () => {
  await world.write(`${world.home}/.dsh/agent-sync/config.json`, '{ "gate": "warn" }')
  const { DSH: dsh } = rig.agents
  await dsh.run('Draft the warning', [dsh.write('warned.txt', 'dsh\n'), say('Drafted.')])

  for (const name of ['Codex', 'CodeBuddy', 'Claude Code'] as const) {
    const agent = rig.agents[name]
    const { requests } = await agent.run('Add to it', [
      agent.shell(`echo ${agent.participant} >> warned.txt`),
      say('Added.'),
    ])
    expect(toldIn(requests[0]!)).toContain('Draft the warning')
    expect(toldIn(requests[1]!)).toContain('may have collided')
  }
  expect(await world.read('warned.txt')).toBe('dsh\ncodex\nworkbuddy\nclaude-code\n')
})
