import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { search } from '@agent-sync/core'
import { type SearchRequest, searchWithoutIndex } from '@agent-sync/core/internal'
import type { SessionBuilder } from '@agent-sync/testkit/sessions'
import { describe, expect, it } from 'vitest'
import { type Agent, createWorld, type World } from '../world.ts'

const buried = (text: string) => `${'noise\n'.repeat(900)}${text}\n${'noise\n'.repeat(900)}`
/** More than one stretch of the file, inside the turn. */
const padding = (session: SessionBuilder) => session.think('padding '.repeat(150_000)).say('Still at it')

const programs = {
  'Codex in code mode': (world: World) => world.codex(),
  'an older Codex': (world: World) => world.codex({ dialect: 'legacy' }),
  WorkBuddy: (world: World) => world.workbuddy(),
}
const cases = Object.keys(programs).flatMap((program) => [false, true].map((isIndexed) => ({ program, isIndexed })))

describe.each(cases)('a deep search of a large file of $program, indexed: $isIndexed', ({ program, isIndexed }) => {
  /** Each of the steps lands in a stretch of its own, with a stretch of padding after it. */
  async function write(world: World, ...steps: ((session: SessionBuilder) => unknown)[]): Promise<Agent> {
    const agent = programs[program as keyof typeof programs](world)
    for (const step of steps) {
      for (const part of [step, padding, padding]) {
        agent.does(part)
        if (isIndexed) await world.catchUp()
      }
    }
    return agent
  }

  async function find(world: World, { sessionId }: Agent, more: SearchRequest = {}) {
    const request = { query: 'walrus', session: sessionId, deep: true, ...more }
    const early = isIndexed ? undefined : await searchWithoutIndex(world.sync, world.user, request)
    return (early ?? (await search(world.sync, world.user, request))).hits
  }

  it('finds each sort of text, newest first', async () => {
    const world = await createWorld()
    const agent = await write(
      world,
      (session) => session.prompt('Find the Walrus'),
      (session) => session.think('A WALRUS is near'),
      (session) => session.run('make', { output: buried('two walruses') }),
    )
    expect((await find(world, agent)).map(({ kind }) => kind)).toEqual(['output', 'reasoning', 'prompt'])
  })

  it('joins a call and a result that lie far apart', async () => {
    const world = await createWorld()
    const agent = await write(
      world,
      (session) => session.prompt('Go').start('make seal'),
      (session) => session.finish({ exitCode: 2, output: buried('walrus') }),
    )
    expect(await find(world, agent)).toMatchObject([{ kind: 'output' }])
    expect(await find(world, agent, { query: 'seal', kinds: ['command'] })).toContainEqual(
      expect.objectContaining({ envelope: expect.objectContaining({ command: 'make seal', exitCode: 2 }) }),
    )
  })

  it('hides the output of an excluded call that began far back', async () => {
    const world = await createWorld({ config: { exclude: ['~/work/secret'] } })
    const agent = await write(
      world,
      (session) => session.prompt('Go').start(`python ${join(world.addProject('secret'), 'train.py')}`),
      (session) => session.finish({ exitCode: 1, output: 'walrus' }),
    )
    expect(await find(world, agent)).toEqual([])
  })

  it('obeys a request for privacy in a stretch without the word', async () => {
    const world = await createWorld()
    const agent = await write(
      world,
      (session) => session.prompt('Go').run('make', { output: buried('walrus') }),
      (session) => session.prompt('Keep this chat private').run('ls'),
    )
    await expect(find(world, agent)).rejects.toMatchObject({
      code: expect.stringMatching(/unknown-session|not-shared/),
    })
  })

  it('pages through a word that is in every stretch', async () => {
    const world = await createWorld()
    const numbers = [0, 1, 2, 3, 4, 5, 6]
    const agent = await write(
      world,
      ...numbers.map(
        (n) => (session: SessionBuilder) => session.prompt('Go').run('make', { output: buried(`walrus ${n}`) }),
      ),
    )
    const pages = []
    for (const skip of numbers) pages.push(...(await find(world, agent, { limit: 1, skip })))
    expect(pages.map(({ text }) => Number(/walrus (\d)/.exec(text)![1]))).toEqual(numbers.toReversed())
  })

  it.runIf(isIndexed)('does not trust the checkpoints of a file that has been rewritten', async () => {
    const world = await createWorld()
    const agent = await write(
      world,
      (session) => session.prompt('Go'),
      (session) => session.run('make', { output: buried('walrus') }),
    )
    writeFileSync(agent.path, readFileSync(agent.path, 'utf8').replace('padding '.repeat(149_000), ''))
    expect(await find(world, agent)).toMatchObject([{ kind: 'output' }])
  })
})
