import { join } from 'node:path'
import { claim, gate, itemDetail, overview, releaseClaim, syncMode } from '@agent-sync/core'
import type { OverviewRequest } from '@agent-sync/core/internal'
import { expect, it } from 'vitest'
import { createWorld, HOUR, MINUTE, SECOND, type World } from '../world.ts'

async function look(world: World, request?: OverviewRequest) {
  await world.catchUp()
  return overview(world.sync, world.dsh(), request)!
}

it('gives each session a lane of what it was asked, changed, ran and concluded', async () => {
  const world = await createWorld()
  const codex = world.codex().does((session) => session.prompt('Fix the cart').say('Looking.').read('cart.ts'))
  world.codex({ parent: codex }).does((session) => session.prompt('Help').edit('helper.ts').conclude('Helped.'))
  codex.does((session) =>
    session
      .edit('cart.ts')
      .run('npm test', { exitCode: 1, output: '1 failed', durationMs: 40 * SECOND })
      .conclude('One fails.'),
  )
  world.workbuddy().does((session) => session.prompt('Build it').say('Starting.').start('npm run build'))

  const { lanes } = await look(world)

  expect(lanes).toMatchObject([
    {
      participant: 'workbuddy',
      activity: 'working',
      items: [{ kind: 'prompt' }, { outcome: 'running', endTs: world.now() }],
    },
    {
      participant: 'codex',
      title: 'Fix the cart',
      activity: 'idle',
      items: [
        { kind: 'prompt', text: 'Fix the cart' },
        { kind: 'edit', text: 'helper.ts', bySubagent: true },
        { kind: 'edit', text: 'cart.ts', outcome: 'ok' },
        { kind: 'command', text: 'npm test', outcome: 'failed', exitCode: 1 },
        { kind: 'answer', text: 'One fails.' },
      ],
    },
  ])
  const command = lanes[1]!.items[3]!
  expect(command.endTs - command.ts).toBeGreaterThanOrEqual(40 * SECOND)
  expect(itemDetail(world.sync, command.id, world.project)).toEqual({
    text: 'npm test',
    output: expect.stringContaining('1 failed'),
  })
})

it('fits the range to the current work, and keeps a command that reaches into a shorter one', async () => {
  const world = await createWorld()
  world.codex().does((session) => session.prompt('Old work').conclude('Done.'))
  world.advance(3 * HOUR)
  world.codex().does((session) => session.prompt('Train').start('python train.py'))
  world.advance(20 * MINUTE)

  expect(await look(world)).toMatchObject({ rangeMs: 21 * MINUTE, more: true, lanes: [{ title: 'Train' }] })
  expect(await look(world, { rangeMs: 6 * HOUR })).toMatchObject({ more: false, lanes: [{}, { title: 'Old work' }] })
  expect((await look(world, { rangeMs: 5 * MINUTE })).lanes[0]?.items).toMatchObject([
    { text: 'python train.py', outcome: 'running' },
  ])
})

it("keeps a busy session's latest items, and says that it is cut", async () => {
  const world = await createWorld()
  world.codex().does((session) => {
    session.prompt('Rename everything')
    for (let n = 1; n <= 100; n++) session.edit(`${n}.ts`)
  })
  const [lane] = (await look(world)).lanes
  expect([lane?.isCut, lane?.items.at(-1)?.text]).toEqual([true, '100.ts'])
})

it('calls a file contested when peers changed it, but not a family, a predecessor or a failed edit', async () => {
  const world = await createWorld()
  world.codex().does((session) => session.prompt('Earlier').edit('before.ts').conclude('Done.'))
  const codex = world.codex().does((session) => session.prompt('Fix').edit('before.ts').edit('cart.ts').edit('own.ts'))
  world.codex({ parent: codex }).does((session) => session.prompt('Help').edit('own.ts'))
  world
    .workbuddy()
    .does((session) => session.prompt('Format').run('sed -i s/a/b/ cart.ts').edit('own.ts', { fails: true }))

  expect((await look(world)).contested).toMatchObject([
    {
      path: 'cart.ts',
      changes: [
        { actor: { participant: 'workbuddy' }, request: 'Format' },
        { actor: { sessionId: codex.sessionId }, request: 'Fix' },
      ],
    },
  ])
  world.advance(HOUR)
  expect((await look(world)).contested).toEqual([])
})

it('shows a stopped call with its evidence, until that session stops sharing', async () => {
  const world = await createWorld()
  const codex = world.codex().does((session) => session.prompt('Fix the cart').edit('cart.ts').edit('cart.ts'))
  const { id } = (await look(world)).lanes[0]!.items[0]!
  const paths = [join(world.project, 'cart.ts')]
  gate(world.sync, world.dsh(), { kind: 'edit', key: 'call', ts: world.now(), status: 'running', paths })

  expect((await look(world)).stops).toMatchObject([
    {
      actor: { participant: 'dsh' },
      subject: 'cart.ts',
      rule: 'edited',
      ran: false,
      evidence: { actor: { sessionId: codex.sessionId }, request: 'Fix the cart' },
    },
  ])
  syncMode(world.sync, codex.caller, { mode: 'off' })
  expect(JSON.stringify(await look(world))).not.toMatch(/Fix the cart|codex/)
  expect(itemDetail(world.sync, id, world.project)).toBeNull()
})

it('shows of a visitor only what it did in this project', async () => {
  const world = await createWorld()
  world.workbuddy().does((session) => session.prompt('Format').edit('cart.ts'))
  const visitor = world.codex({ cwd: world.addProject('diary') })
  visitor.does((session) => session.prompt('A secret plan').edit('secret.md').edit(join(world.project, 'cart.ts')))

  const shown = await look(world)
  expect(shown.lanes[0]?.items).toMatchObject([{ text: 'cart.ts' }])
  expect(shown.contested).toHaveLength(1)
  expect(JSON.stringify(shown)).not.toMatch(/secret|diary/)
})

it('releases one claim and no other', async () => {
  const world = await createWorld()
  const codex = world.codex().does((session) => session.prompt('Refactor'))
  await world.catchUp()
  claim(world.sync, codex.caller, { paths: ['src', 'src/cart.ts'], text: 'Moving files' })

  const folder = (await look(world)).claims.find(({ item }) => item.text === 'src')!
  expect(folder).toMatchObject({ reason: 'Moving files', actor: { participant: 'codex' } })
  releaseClaim(world.sync, folder.item.id)
  expect((await look(world)).claims.map(({ item }) => item.text)).toEqual([join('src', 'cart.ts')])
})

it('answers null until something changes, and shows the person the others while the chat is off', async () => {
  const world = await createWorld()
  world.codex().does((session) => session.prompt('Fix the cart'))
  const { revision } = await look(world)
  expect(await look(world, { revision })).toBeNull()

  syncMode(world.sync, world.dsh(), { mode: 'off' })
  expect(await look(world, { revision })).toMatchObject({ chat: { mode: 'off' }, lanes: [{ title: 'Fix the cart' }] })
})
