import { appendFileSync, existsSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { handoff, handoffFile } from '@agent-sync/core'
import { listRecordings } from '@agent-sync/testkit'
import { describe, expect, it } from 'vitest'
import { createWorld, MINUTE } from '../world.ts'

describe('a handoff from a file that is not indexed', () => {
  const recording = (name: string) => listRecordings().find((found) => found.name === name)!

  it.each(['cli', 'legacy'] as const)("has the work of WorkBuddy's sub-agents (%s)", async (dialect) => {
    const world = await createWorld()
    const parent = world.workbuddy({ dialect }).does((session) => session.prompt('Fix the cart'))
    world.workbuddy({ dialect, parent }).does((session) => session.prompt('Add tests').edit('cart.test.ts'))
    parent.does((session) => session.conclude('Fixed'))

    const { subagents } = await handoffFile(world.sync, parent.path)
    expect(subagents).toMatchObject([{ filesChanged: [join(world.project, 'cart.test.ts')] }])
  })

  it("finds a Codex sub-agent's file in another day's folder", async () => {
    const world = await createWorld()
    const { path, truth } = recording('codex/0.177.4-subagent')
    const name = `rollout-2027-01-03T00-00-01-${truth!.sessionId}.jsonl`
    world.writeFile(join(world.home, '.codex/sessions/2027/01/03', name), readFileSync(path))

    const { subagents } = await handoffFile(world.sync, recording('codex/0.177.4-parent').path)
    expect(subagents).toMatchObject([{ sessionId: truth!.sessionId, filesChanged: truth!.filesChanged }])
  })
})

describe.each(['codex', 'workbuddy'] as const)('a handoff from %s', (program) => {
  it("is the same by id and by file, with the worktree and the sub-agents' work", async () => {
    const world = await createWorld()
    const cwd = world.addWorktree('feature')
    const parent = world[program]({ cwd }).does((session) => session.prompt('Fix the cart').edit('cart.ts'))
    const child = world[program]({ parent }).does((session) =>
      session.prompt('Add tests').edit('cart.test.ts').conclude('Added'),
    )
    parent.does((session) => session.run('npm test', { exitCode: 1 }).conclude('One test fails'))
    await world.catchUp()

    const byId = handoff(world.sync, world.user, { session: parent.sessionId })
    expect(byId).toMatchObject({
      worktree: cwd,
      userMessages: ['Fix the cart'],
      commands: [{ command: 'npm test', exitCode: 1 }],
      subagents: [{ sessionId: child.sessionId, conclusion: 'Added', filesChanged: [join(cwd, 'cart.test.ts')] }],
    })
    expect(await handoffFile(world.sync, parent.path)).toMatchObject(byId)
  })

  it('checks the changed files against the disk on request', async () => {
    const world = await createWorld()
    world[program]().does((session) => session.prompt('Fix').edit('kept.ts').edit('later.ts').edit('gone.ts'))
    world.writeFile('kept.ts', 'new')
    world.advance(10 * MINUTE)
    world.writeFile('later.ts', 'newer')

    const lines = async (args: object) =>
      (await world.call(world.dsh(), 'agent_handoff', args)).text
        .replaceAll(' (+1 -1)', '')
        .match(/^- \w+\.ts.*/gm)!
        .sort()
    expect(await lines({})).toEqual(['- gone.ts', '- kept.ts', '- later.ts'])
    expect(await lines({ checkDisk: true })).toEqual([
      expect.stringMatching(/gone\.ts.*missing/i),
      '- kept.ts',
      expect.stringMatching(/later\.ts.*(since|later|after)/i),
    ])
  })
})

describe('a handoff from a file', () => {
  it('tells the program from its records, and needs no data folder', async () => {
    const world = await createWorld()
    world.close(world.sync)
    rmSync(world.folder, { recursive: true })
    const sync = await world.open({ readOnly: true })
    for (const program of ['codex', 'workbuddy']) {
      for (const { path } of listRecordings(program))
        expect(await handoffFile(sync, path), path).toMatchObject({ participant: program })
    }
    expect(existsSync(world.folder)).toBe(false)
  })

  it('counts the lines that it skipped', async () => {
    const world = await createWorld()
    const codex = world.codex().does((session) => session.prompt('Fix'))
    appendFileSync(codex.path, '{"torn\n')
    codex.does((session) => session.conclude('Done'))
    const brief = await handoffFile(world.sync, codex.path)
    expect(brief).toMatchObject({ conclusion: { text: 'Done' }, skipped: { damaged: 1 } })
  })

  it('names the path when it is missing, a folder, empty or no session', async () => {
    const world = await createWorld()
    const files = [world.writeFile('empty.jsonl', ''), world.writeFile('other.jsonl', '{"a":1}\n')]
    for (const path of [join(world.project, 'missing.jsonl'), world.project, ...files]) {
      const refusal = { code: 'unreadable-file', message: expect.stringContaining(path) }
      await expect(handoffFile(world.sync, path)).rejects.toMatchObject(refusal)
    }
  })
})
