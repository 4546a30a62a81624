import { search, syncMode } from '@agent-sync/core'
import type { ConversationRequest, Hit } from '@agent-sync/core/internal'
import { conversation } from '@agent-sync/core/peers'
import { describe, expect, it } from 'vitest'
import { createWorld, HOUR, type World } from '../world.ts'

const SCRIPT = `cat > a.ts <<'END'\nconst names: Array<string> = [\n  "a",  'b',\n]\nEND`
const GREP = 'grep -c "DE" "$PWD/a.js"'

const read = (world: World, request: ConversationRequest) =>
  conversation(world.sync, world.user, request).events.map(({ text }) => text)

async function longSession() {
  const world = await createWorld()
  const agent = world.codex()
  for (let n = 0; n < 40; n++)
    agent.does((session) => session.prompt(`ask ${n}`).conclude(`reply${n} ${'word '.repeat(200)}`))
  await world.catchUp()
  return { world, agent }
}

describe('a conversation', () => {
  it('gives all of a session in order, as written', async () => {
    const world = await createWorld()
    const agent = world.codex().does((session) => session.prompt('Write it').run(SCRIPT))
    world.advance(HOUR)
    const sinceTs = world.now()
    agent.does((session) =>
      session.edit('b.ts', { before: 'one', after: '  two' }).run('make', { output: 'a\n  b' }).abort(),
    )
    await world.catchUp()

    const later = [expect.stringMatching(/^b\.ts\n@@.*\n-one\n\+ {2}two/), '[exit 0] make\n→ a\n  b', 'aborted']
    expect(read(world, { session: 'codex' })).toEqual(['Write it', `[exit 0] ${SCRIPT}`, ...later])
    expect(read(world, { session: 'codex', sinceTs })).toEqual(later)
  })

  it("is read round a hit, by its id or its envelope's, while its session is shared", async () => {
    const { world, agent } = await longSession()
    const [hit] = (await search(world.sync, world.user, { query: 'reply20' })).hits
    for (const around of [hit!.id, hit!.envelope!.id])
      expect(read(world, { around, limit: 3 })).toEqual(['ask 20', expect.stringContaining('reply20'), 'ask 21'])

    expect(() => read(world, { around: 'nonsense!' })).toThrow('No shared event')
    syncMode(world.sync, agent.caller, { mode: 'off' })
    expect(() => read(world, { around: hit!.envelope!.id })).toThrow('No shared event')
  })
})

describe('agent_chat', () => {
  it.each([{}, { query: 'names DE' }, { around: true }])('gives commands as written: %j', async (args) => {
    const world = await createWorld()
    world.codex().does((session) => session.prompt('Write it').run(SCRIPT).run(GREP))
    const { hits } = (await world.call(world.dsh(), 'agent_chat')).data as { hits: Hit[] }
    const { text } = await world.call(world.dsh(), 'agent_chat', args.around ? { around: `#${hits[0]!.id}` } : args)
    expect(text).toContain(SCRIPT)
    expect(text).toContain(GREP)
  })

  it('gives a whole conversation to a model that follows its advice', async () => {
    const { world } = await longSession()
    let around: string | undefined = (await search(world.sync, world.user, { query: 'reply0' })).hits[0]!.id
    const seen = new Set<string>()
    while (around) {
      const { text } = await world.call(world.dsh(), 'agent_chat', { around })
      expect(text.length).toBeLessThan(8000)
      for (const [reply] of text.matchAll(/reply\d+/g)) seen.add(reply)
      around = /Later: around: "(\w+)"/.exec(text)?.[1]
    }
    expect([...seen]).toEqual(Array.from({ length: 40 }, (_, n) => `reply${n}`))
  })
})
