import { join } from 'node:path'
import { zstdCompressSync } from 'node:zlib'
import { readFileSync, rmSync } from 'node:fs'
import { forget, record, search, syncMode } from '@agent-sync/core'
import { searchWithoutIndex } from '@agent-sync/core/internal'
import { recordDetails } from '@agent-sync/core/session'
import { leakedSecrets, SECRETS } from '@agent-sync/testkit'
import { describe, expect, it } from 'vitest'
import { bytesOnDisk } from '../disk-bytes.ts'
import { createWorld, type World } from '../world.ts'

const buried = (text: string) => `${'noise\n'.repeat(900)}${text}\n${'noise\n'.repeat(900)}`

async function find(world: World, session: string, query = 'walrus') {
  await world.catchUp()
  return (await search(world.sync, world.user, { query, session, deep: true })).hits
}

describe('a deep search', () => {
  it.each(['codex', 'workbuddy'] as const)('leaves out what %s printed of a file of credentials', async (program) => {
    const world = await createWorld()
    const { sessionId } = world[program]().does((session) =>
      session.prompt('Go').run('cat .env', { output: 'HOST=walrus-db' }).run('cat a.md', { output: 'A walrus' }),
    )
    expect(await find(world, sessionId)).toMatchObject([{ text: expect.stringContaining('A walrus') }])
  })

  it.each(['code-mode', 'legacy'] as const)(
    'waits for the index only where there are sub-agents: %s',
    async (dialect) => {
      const world = await createWorld()
      const lone = world
        .codex({ dialect })
        .does((session) => session.prompt('Go').run('make', { output: buried('walrus') }))
      const parent = world.codex({ dialect }).does((session) => session.prompt('Go'))
      const child = world
        .codex({ dialect, parent })
        .does((session) => session.prompt('Run').run('make', { output: buried('walrus') }))
      parent.does((session) => session.conclude('Done'))
      const early = ({ sessionId }: typeof lone) =>
        searchWithoutIndex(world.sync, world.user, { query: 'walrus', session: sessionId, deep: true })

      expect(await early(parent)).toBeUndefined()
      expect(await early(child)).toBeUndefined()
      expect((await early(lone))?.hits).toHaveLength(1)
      expect(await find(world, parent.sessionId)).toMatchObject([{ sessionId: child.sessionId }])
    },
  )

  it.each([
    ['its own', 1],
    ["another session's", 0],
  ])('reads an output that was moved to %s folder', async (whose, count) => {
    const world = await createWorld()
    const agent = world.workbuddy()
    const folder = agent.path.replace(/\.jsonl$/, whose === 'its own' ? '' : '-other')
    const file = world.writeFile(join(folder, 'tool-results', 'call_1.txt'), buried('walrus'))
    const output = `<persisted-output>\nOutput too large (90KB). Full output saved to: ${file}\n\nPreview:\nnoise\n</persisted-output>`
    const lines = agent.builder.prompt('Go').run('make', { output }).take()
    world.writeFile(agent.path, lines.replaceAll('Stdout: <persisted', '<persisted'))
    expect(await find(world, 'workbuddy')).toHaveLength(count)
  })

  it.each(['Seal', 'wAlruses', 'Sea_Elephant.9'])('finds %s wherever it lies in a record', async (word) => {
    const world = await createWorld()
    const agent = world.codex().does((session) => {
      session.prompt('Go')
      for (let shift = 0; shift < 16; shift++) session.think(`${'x'.repeat(shift)}${word}`).say(`Thought ${shift}`)
    })
    expect(await find(world, agent.sessionId, word.toUpperCase())).toHaveLength(16)
  })

  it.each([1, 40])('reports a compressed file that lacks its last %i bytes', async (bytes) => {
    const world = await createWorld()
    const agent = world.codex().does((session) => session.prompt('Go').conclude('Done'))
    world.writeFile(`${agent.path}.zst`, zstdCompressSync(readFileSync(agent.path)).subarray(0, -bytes))
    rmSync(agent.path)
    expect((await world.catchUp()).problems).toMatchObject([{ message: expect.stringContaining('unexpected end') }])
  })
})

describe('the details of a chat without a file', () => {
  function run(world: World, command: string, text: string) {
    const call = { key: command, ts: world.now() }
    record(world.sync, world.dsh(), [{ ...call, kind: 'command', status: 'done', exitCode: 0, command, output: text }])
    recordDetails(world.sync, world.dsh(), [{ ts: call.ts, call: call.key, kind: 'output', text }])
    world.advance(1)
  }

  it('are found deeply, redacted, until the chat is forgotten', async () => {
    const world = await createWorld()
    run(world, 'make', buried(['walrus', ...SECRETS.map(({ text }) => text)].join('\n')))
    expect(await find(world, 'dsh')).toMatchObject([{ kind: 'output', text: expect.stringContaining('walrus') }])
    expect(leakedSecrets(bytesOnDisk(world))).toEqual([])

    forget(world.sync, world.user, { session: 'session-main' })
    expect(bytesOnDisk(world)).not.toContain('walrus')
  })

  it('are not kept of a printed file, an excluded project or a private chat', async () => {
    const world = await createWorld({ config: { exclude: ['~/work/secret'] } })
    run(world, 'cat notes.txt', buried('walrus'))
    run(world, 'make', buried(`walrus in ${join(world.addProject('secret'), 'plan.md')}`))
    syncMode(world.sync, world.dsh(), { mode: 'read' })
    run(world, 'make test', buried('walrus'))
    expect(bytesOnDisk(world)).not.toContain('walrus')
  })
})
