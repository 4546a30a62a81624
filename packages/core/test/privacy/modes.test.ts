import { mkdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { type Caller, claim, handoffFile, note, record, refreshInbox, syncMode } from '@agent-sync/core'
import type { Mode } from '@agent-sync/core/internal'
import type { SessionBuilder } from '@agent-sync/testkit/sessions'
import { describe, expect, it } from 'vitest'
import { bytesOnDisk, textUnder } from '../disk-bytes.ts'
import { listen, type Probe, waysThatShow } from '../ways-out.ts'
import { type Agent, createWorld, SECOND, type World } from '../world.ts'

const PROGRAMS = [
  ['codex', 'code-mode'],
  ['codex', 'direct'],
  ['codex', 'legacy'],
  ['workbuddy', 'cli'],
  ['workbuddy', 'desktop'],
  ['workbuddy', 'legacy'],
] as const

/** A turn with every kind of step, each of which holds the word. */
function workOn(word: string) {
  return (session: SessionBuilder) =>
    session
      .prompt(`Tell me about ${word}`)
      .plan([[`Plan ${word}`, 'in_progress']])
      .say(`Thinking of ${word}`)
      .read(`${word}.md`)
      .edit(`${word}.ts`)
      .run('make quiet', { output: `Output ${word}` })
      .run(`make ${word}`, { exitCode: 1, output: `Failed ${word}`, durationMs: 20 * SECOND })
      .conclude(`Concluded ${word}`)
}

function recordWork(world: World, caller: Caller, word: string): void {
  world.advance(SECOND)
  const ts = world.now()
  const done = { ts, status: 'done', endedAt: ts } as const
  record(world.sync, caller, [
    { kind: 'session', key: `title-${ts}`, ts, title: `About ${word}`, branch: word },
    { kind: 'prompt', key: `prompt-${ts}`, ts, text: `Tell me about ${word}` },
    { kind: 'edit', key: `edit-${ts}`, ...done, paths: [join(caller.cwd, `${word}.ts`)] },
    { kind: 'command', key: `run-${ts}`, ...done, command: `make ${word}`, exitCode: 1, output: `Failed ${word}` },
    { kind: 'answer', key: `answer-${ts}`, ts, text: `Concluded ${word}`, final: true },
  ])
  world.advance(SECOND)
}

/** Codex keeps its titles in a file of their own, which names no folder. */
function writeTitles(world: World, titles: [Agent, string][]): void {
  const updated_at = new Date(world.now()).toISOString()
  const lines = titles.map(([{ sessionId: id }, thread_name]) => `${JSON.stringify({ id, thread_name, updated_at })}\n`)
  world.writeFile(join(world.home, '.codex', 'session_index.jsonl'), lines.join(''))
}

function switchTo(world: World, caller: Caller, mode: Mode): void {
  world.advance(SECOND)
  syncMode(world.sync, caller, { mode })
  world.advance(SECOND)
}

function probe(folder: string, words: string[], sessions?: Probe['sessions']): Probe {
  return {
    paths: words.map((word) => join(folder, `${word}.ts`)),
    commands: words.map((word) => `make ${word}`),
    sessions,
  }
}

describe('what a session does while it shares nothing', () => {
  it('would come out by every way that is tried here, if it were shared', async () => {
    const world = await createWorld()
    const learn = listen(world)
    const agents = [world.codex().does(workOn('public')), world.workbuddy().does(workOn('public'))]
    const learnt = await learn(probe(world.project, ['public'], agents))
    expect(Object.keys(waysThatShow(learnt, 'public'))).toEqual(Object.keys(learnt))
    expect(Object.keys(learnt)).toHaveLength(18)
    expect(bytesOnDisk(world)).toContain('public')
  })

  describe.each(['off', 'read'] as const)('in mode %s', (mode) => {
    it.each(PROGRAMS)('never comes out of %s %s, its sub-agents or its forks', async (program, dialect) => {
      const world = await createWorld()
      const learn = listen(world)
      const start = (relative = {}) => world[program]({ dialect: dialect as 'legacy', ...relative })
      const main = start().does(workOn('earlier'))
      const oldChild = start({ parent: main }).does(workOn('earlier'))
      main.does((session) => session.start('make slow'))
      await world.catchUp()
      refreshInbox(world.sync)

      switchTo(world, main.caller, mode)
      main.does((session) => session.finish({ exitCode: 1, output: 'Late zebra' })).does(workOn('zebra'))
      oldChild.does(workOn('zebra'))
      const child = start({ parent: main }).does(workOn('zebra'))
      main.does((session) => session.prompt('Go on').start('make zebra slowly'))
      const fork = start({ forkOf: main })
      const agents = [main, oldChild, child]
      agents.push(fork.does(workOn('zebra')))
      const everything = probe(world.project, ['earlier', 'zebra'], agents)

      const meanwhile = await learn(everything)
      expect(waysThatShow(meanwhile, 'zebra')).toEqual({})
      expect(waysThatShow(meanwhile, 'earlier')).toEqual({})

      switchTo(world, main.caller, 'both')
      main.does((session) => session.finish({ exitCode: 1, output: 'Failed zebra' })).does(workOn('later'))
      fork.does(workOn('zebra'))
      agents.push(start({ forkOf: main }).does(workOn('later')))
      await world.restart()
      const afterwards = await listen(world)(everything)
      expect(waysThatShow(afterwards, 'zebra')).toEqual({})
      for (const word of ['earlier', 'later'])
        expect(Object.keys(waysThatShow(afterwards, word))).toEqual(
          expect.arrayContaining(['deep', 'export', 'handoff file']),
        )
      expect(waysThatShow({ disk: bytesOnDisk(world) }, 'zebra')).toEqual({})
    })

    it.each(['before', 'after'])(
      'covers a sub-agent that begins %s the switch and is not yet named by its parent',
      async (when) => {
        const world = await createWorld()
        const learn = listen(world)
        const main = world.workbuddy({ dialect: 'legacy' }).does(workOn('earlier'))
        const child = world.workbuddy({ dialect: 'legacy', parent: main })
        if (when === 'before') child.does(workOn('earlier'))
        await world.catchUp()
        switchTo(world, main.caller, mode)
        child.does(workOn('zebra'))

        await expect(handoffFile(world.sync, child.path)).rejects.toMatchObject({ code: 'not-shared' })
        expect(waysThatShow(await learn(probe(world.project, ['zebra'], [main, child])), 'zebra')).toEqual({})
        expect(bytesOnDisk(world)).not.toContain('zebra')

        main.does((session) => session.say('It has ended'))
        switchTo(world, main.caller, 'both')
        expect(waysThatShow(await learn(probe(world.project, ['zebra'], [main, child])), 'zebra')).toEqual({})
      },
    )

    it.each(PROGRAMS)('stays private when %s %s is first read only afterwards', async (program, dialect) => {
      const world = await createWorld()
      const learn = listen(world)
      const main = world[program]({ dialect: dialect as 'legacy' })
      switchTo(world, main.caller, mode)
      main.does(workOn('zebra'))
      const child = world[program]({ dialect: dialect as 'legacy', parent: main })
      main.does((session) => session.say('Waiting'))
      child.does(workOn('zebra'))
      if (program === 'codex') writeTitles(world, [[main, 'About zebra']])
      switchTo(world, main.caller, 'both')
      main.does(workOn('later'))
      child.does((session) => session.prompt('Go on'))

      const learnt = await learn(probe(world.project, ['zebra'], [main, child]))
      expect(waysThatShow({ ...learnt, disk: bytesOnDisk(world) }, 'zebra')).toEqual({})
      expect(learnt.agent_target).toContain('Tell me about later')
    })

    it('never comes out of a DSH chat, its sub-agents or its forks', async () => {
      const world = await createWorld()
      const learn = listen(world)
      const main = world.dsh()
      const child = world.dsh('session-child', { parentSessionId: main.sessionId })
      const fork = world.dsh('session-fork', { forkedFrom: main.sessionId })
      const everything = probe(world.project, ['earlier', 'zebra'], [main, child, fork])
      recordWork(world, main, 'earlier')
      note(world.sync, main, { text: 'Noted earlier' })
      claim(world.sync, main, { paths: ['earlier.ts'] })

      switchTo(world, main, mode)
      for (const caller of [main, child, fork]) recordWork(world, caller, 'zebra')
      const meanwhile = await learn(everything)
      expect(waysThatShow(meanwhile, 'zebra')).toEqual({})
      expect(waysThatShow(meanwhile, 'earlier')).toEqual({})

      switchTo(world, main, 'both')
      recordWork(world, fork, 'zebra')
      const afterwards = await learn(everything)
      expect(waysThatShow({ ...afterwards, disk: bytesOnDisk(world) }, 'zebra')).toEqual({})
      expect(afterwards.handoff).toContain('Noted earlier')
    })
  })

  it.each(['codex', 'workbuddy'] as const)(
    'stays out of a handoff from a %s file that is not indexed',
    async (program) => {
      const world = await createWorld()
      const main = world[program]().does(workOn('earlier'))
      switchTo(world, main.caller, 'off')
      main.does(workOn('zebra'))
      const child = world[program]({ parent: main }).does(workOn('zebra'))
      const fork = world[program]({ forkOf: main }).does(workOn('zebra'))
      for (const { path } of [main, child, fork])
        await expect(handoffFile(world.sync, path)).rejects.toThrow(/^That session is private, and shares nothing\.$/)

      switchTo(world, main.caller, 'both')
      child.does(workOn('later'))
      for (const { path } of [main, child])
        expect(JSON.stringify(await handoffFile(world.sync, path))).not.toContain('zebra')
      await expect(handoffFile(world.sync, fork.path)).rejects.toMatchObject({ code: 'not-shared' })
    },
  )

  it('leaves the inbox at once', async () => {
    const world = await createWorld()
    const { caller } = world.codex().does(workOn('earlier'))
    await world.catchUp()
    refreshInbox(world.sync)
    await world.call(caller, 'sync_mode', { mode: 'off' })
    expect(textUnder(join(world.folder, 'inbox'))).not.toContain('earlier')
  })
})

describe('another project', () => {
  it.each([true, false])('comes out only when asked for (git: %s)', async (git) => {
    const world = await createWorld({ git })
    const learn = listen(world)
    const cwd = world.addProject('shop-2', { git })
    const agents = [world.codex({ cwd }), world.workbuddy({ cwd }), world.codex({ cwd: world.home })]
    for (const agent of agents) agent.does(workOn('zebra'))
    writeTitles(world, [[agents[0]!, 'About zebra']])
    const dsh = world.dsh('session-other', { cwd })
    recordWork(world, dsh, 'zebra')
    note(world.sync, dsh, { text: 'Noted zebra' })
    claim(world.sync, dsh, { paths: ['zebra.ts'], command: 'make zebra' })
    for (const visitor of agents)
      visitor.does((session) => session.prompt('Visit, zebra').edit(join(world.project, 'visited.ts')))
    world.codex().does(workOn('here'))

    const unasked = await learn(probe(world.project, ['zebra', 'visited']))
    expect(waysThatShow(unasked, 'zebra')).toEqual({})
    expect(Object.keys(waysThatShow(unasked, 'visited'))).toEqual(expect.arrayContaining(['gate', 'digest', 'export']))
    const ownPage = /shop → (.*)dsh\.md/.exec(textUnder(join(world.folder, 'inbox')))![1]!
    expect(textUnder(join(world.folder, 'inbox', ownPage))).not.toContain('zebra')

    const asked = await learn(probe(cwd, ['zebra'], agents))
    expect(Object.keys(waysThatShow(asked, 'zebra'))).toEqual(expect.arrayContaining(['agent_chat', 'deep', 'status']))
  })
})

describe('an excluded project', () => {
  async function workInVault(when: 'before' | 'after') {
    const world = await createWorld()
    const vault = world.addProject('my vault')
    const exclude = async () => (world.configure({ exclude: ['~/work/my vault'] }), world.catchUp())
    if (when === 'before') await exclude()
    const learn = listen(world)
    mkdirSync(join(vault, 'src'))
    const worktree = world.addWorktree('tree', vault)
    const agents = [vault, join(vault, 'src'), worktree].flatMap((cwd) => [
      world.codex({ cwd }),
      world.workbuddy({ cwd }),
    ])
    agents.push(world.codex({ parent: agents[0], cwd: world.project }))
    for (const agent of agents) agent.does(workOn('zebra'))
    const orphan = world.codex({ cwd: vault })
    writeTitles(world, [[agents[0]!, 'About zebra']])

    for (const [program, dialect] of PROGRAMS) {
      const visitor = world[program]({ dialect: dialect as 'legacy' }).does((session) => {
        session.prompt('Tell me about here').read(join(vault, 'zebra.md')).edit(join(worktree, 'zebra.ts'))
        session.run(`cat '${vault}/notes.md'`, { output: 'A zebra' })
        session.run(`python '${vault}/zebra.py'`, { exitCode: 1, output: 'A zebra' })
        session.run('make all', { cwd: vault, exitCode: 1, output: 'A zebra' }).conclude('Done')
      })
      agents.push(visitor)
    }
    await world.catchUp()
    refreshInbox(world.sync)
    return { world, vault, agents, orphan, learn, exclude }
  }

  it.each(['before', 'after'] as const)('never comes out, if excluded %s it was indexed', async (when) => {
    const { world, vault, agents, learn, exclude } = await workInVault(when)
    await exclude()
    expect(waysThatShow({ disk: bytesOnDisk(world) }, 'zebra')).toEqual({})

    const learnt = await learn(probe(vault, ['zebra'], agents))
    expect(waysThatShow(learnt, 'zebra')).toEqual({})
    expect(waysThatShow(learnt, 'vault')).toEqual({})
    expect(learnt.deep).toContain('Tell me about here')
  })

  it('gives away no title of a session whose file is gone', async () => {
    const { world, vault, orphan, learn } = await workInVault('before')
    writeTitles(world, [[orphan, 'All about zebra']])
    expect(waysThatShow(await learn(probe(vault, [], [{ sessionId: orphan.sessionId }])), 'zebra')).toEqual({})
  })

  it("hides DSH's work there, stores no more of it, and shows all again when the setting is lifted", async () => {
    const { world, vault, agents, learn, exclude } = await workInVault('after')
    const dsh = world.dsh('session-vault', { cwd: vault })
    recordWork(world, dsh, 'zebra')
    claim(world.sync, world.dsh(), { paths: [join(vault, 'zebra.ts')] })
    await exclude()
    recordWork(world, dsh, 'okapi')
    const everything = probe(vault, ['zebra'], [dsh, world.dsh(), ...agents])
    expect(waysThatShow(await learn(everything), 'zebra')).toEqual({})
    expect(bytesOnDisk(world)).not.toContain('okapi')

    rmSync(join(world.folder, 'config.json'))
    const { export: exported } = await learn(everything)
    expect(exported!.match(/Concluded zebra/g)).toHaveLength(8)
  })

  it('stays hidden when a process that has not yet seen the setting stores more of it', async () => {
    const world = await createWorld()
    const vault = world.addProject('vault')
    const learn = listen(world)
    world.configure({ exclude: ['vault'] })
    await world.open()
    const dsh = world.dsh('session-vault', { cwd: vault })
    recordWork(world, dsh, 'zebra')
    expect(waysThatShow(await learn(probe(vault, ['zebra'], [dsh])), 'zebra')).toEqual({})
  })
})
