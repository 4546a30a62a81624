import { copyFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { record } from '@agent-sync/core'
import type { Hit } from '@agent-sync/core/internal'
import { describe, expect, it } from 'vitest'
import { createWorld, HOUR, type World } from '../world.ts'

async function chat(world: World, args: object) {
  const { data, text, isError } = await world.call(world.dsh(), 'agent_chat', args)
  const { hits = [] } = data as { hits?: Hit[] }
  return { text, isError, hits, found: hits.map((hit) => `${hit.kind}: ${hit.text}`) }
}

async function worldAtWork() {
  const world = await createWorld()
  world.workbuddy().does((session) => session.prompt('Old request').conclude('Old answer'))
  world.advance(HOUR)
  world.codex().does((session) => {
    session.prompt('Fix the cart').say('Looking').run('ls src').edit('src/cart.ts')
    session.run('npm test', { exitCode: 1, output: 'boom' }).conclude('Cart fixed')
  })
  return world
}

describe('agent_chat', () => {
  it('shows each event once, newest first', async () => {
    expect((await chat(await worldAtWork(), {})).found).toEqual([
      'answer: Cart fixed',
      'command: [exit 1] npm test → boom',
      `edit: ${join('src', 'cart.ts')}`,
      'command: [exit 0] ls src',
      'answer: Looking',
      'prompt: Fix the cart',
      'answer: Old answer',
      'prompt: Old request',
    ])
  })

  it.each<[object, string[]]>([
    [{ query: 'CART fix', exact: true }, ['answer: Cart fixed', 'prompt: Fix the cart']],
    [{ participants: ['workbuddy'] }, ['answer: Old answer', 'prompt: Old request']],
    [{ fileTarget: 'old request', kinds: ['answer'] }, ['answer: Old answer']],
    [{ kinds: ['prompt'], sinceMinutes: 30 }, ['prompt: Fix the cart']],
    [
      { keyOnly: true, kinds: ['command', 'answer'], limit: 3 },
      ['answer: Cart fixed', 'command: [exit 1] npm test → boom', 'answer: Old answer'],
    ],
  ])('narrows by %j', async (args, found) => {
    expect((await chat(await worldAtWork(), args)).found).toEqual(found)
  })

  it("leaves out the caller's own work", async () => {
    const world = await worldAtWork()
    record(world.sync, world.dsh(), [{ kind: 'prompt', key: 'p', ts: world.now(), text: 'My own words' }])
    expect((await chat(world, { query: 'words' })).hits).toEqual([])
  })

  it('says how to widen a search that finds nothing', async () => {
    const world = await worldAtWork()
    expect((await chat(world, { query: 'zebra' })).text).toMatch(/this project.*other words.*deep: true.*all: true/)
    expect((await chat(world, { query: 'zebra', fileTarget: 'codex' })).text).toContain('fileTarget: "*"')
  })

  it.each([{}, { deep: true }, { limit: 200 }, { limit: 7, query: 'note' }])(
    'gives every hit once to a model that follows its advice, whatever ties or arrives: %j',
    async (args) => {
      const world = await createWorld()
      const peer = world.dsh('session-peer')
      const texts = Array.from({ length: 90 }, (_, index) => `note ${index} ${'word '.repeat(30)}end`)
      const ts = world.now()
      const drafts = texts.map((text, index) => ({ key: `n${index}`, ts: ts - Math.floor(index / 45), text }))
      record(
        world.sync,
        peer,
        drafts.map((draft) => ({ kind: 'note', ...draft })),
      )

      const seen: string[] = []
      let before: string | undefined
      do {
        const { text } = await chat(world, { ...args, before })
        seen.push(...[...text.matchAll(/ note: "(.*)"$/gm)].map((match) => match[1]!))
        before = /before: "(.*)"/.exec(text)?.[1]
        world.advance(10)
        record(world.sync, peer, [{ kind: 'note', key: `late${seen.length}`, ts: world.now(), text: 'late note' }])
      } while (before)
      expect(seen.toSorted()).toEqual(texts.toSorted())
    },
  )

  it('gives all of a long text to a model that follows its advice', async () => {
    const world = await createWorld()
    const words = Array.from({ length: 2000 }, (_, index) => `w${index}x`)
    world.codex().does((session) => session.prompt('Report').conclude(words.join(' ')))

    let result = await chat(world, {})
    expect(result.text).toContain('put words from next to the cut in query, with limit: 1')
    const seen = new Set<string>()
    for (let call = 0; call < 10; call++) {
      const shown = result.hits[0]!.text.match(/w\d+x/g)!
      for (const word of shown) seen.add(word)
      if (!result.hits[0]!.text.endsWith('…')) break
      result = await chat(world, { query: shown.slice(-2).join(' '), limit: 1 })
    }
    expect([...seen]).toEqual(words)
  })

  it.each(['agent_chat', 'agent_handoff'])('%s never reads a file that the follower does not know', async (name) => {
    const world = await createWorld()
    const stray = world.codex()
    const strayFile = world.writeFile(basename(stray.path), stray.builder.prompt('Stray words').take())
    copyFileSync(strayFile, join(world.project, 'copy.jsonl'))

    for (const fileTarget of [strayFile, 'copy.jsonl', './copy.jsonl', stray.sessionId, world.project]) {
      const args = name === 'agent_chat' ? { fileTarget, deep: true } : { fileTarget }
      expect((await world.call(world.dsh(), name, args)).data).toMatchObject({ error: { code: 'unknown-session' } })
    }
  })

  it('asks which session a deep search is to read, unless there is only one', async () => {
    const world = await worldAtWork()
    expect((await chat(world, { deep: true })).text).toMatch(/fileTarget[^]*- codex .*\n- workbuddy /)
    expect((await chat(world, { deep: true, participants: ['workbuddy'] })).found).toContain('answer: Old answer')
  })
})
