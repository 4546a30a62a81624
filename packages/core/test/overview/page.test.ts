import { basename } from 'node:path'
import { claim, handoff, note, record, type Sync, syncMode } from '@agent-sync/core'
import { type Args, type EndpointName, openPage, type Result, type Snapshot, type View } from '@agent-sync/core/page'
import { expect, it, onTestFinished } from 'vitest'
import { CART, createRig } from '../changes/rig.ts'
import { createWorld, HOUR, MINUTE } from '../world.ts'

function pageOn(sync: Sync, cwd: string, chat?: string) {
  const page = openPage({ open: async () => sync, host: 'dsh' })
  const scope = { cwd, chat }
  const closed = new AbortController()
  onTestFinished(() => closed.abort())
  const subscribe = (view?: View) => page.subscribe({ scope, view }, closed.signal)

  return {
    page,
    subscribe,
    async ask<Name extends EndpointName>(this: void, endpoint: Name, args: Args<Name>): Promise<Result<Name>> {
      const reply = await page.ask({ scope, endpoint, args })
      if ('fault' in reply) throw new Error(reply.fault.message)
      return reply.value as Result<Name>
    },
    look: async (view?: View) => ((await subscribe(view).next()).value as { value: Snapshot }).value,
  }
}

it('refuses a request that is not as its endpoint takes it', async () => {
  const world = await createWorld()
  const { page } = pageOn(world.sync, world.project)
  const scope = { cwd: world.project }
  for (const request of [
    undefined,
    { scope, endpoint: 'constructor' },
    { scope: { cwd: 'shop' }, endpoint: 'sessions' },
    { scope, endpoint: 'release', args: { id: '1' } },
    { scope, endpoint: 'note', args: { text: 'Hello', too: 'codex' } },
    { scope, endpoint: 'mode', args: { mode: 'off' } },
  ])
    expect(await page.ask(request)).toMatchObject({ fault: { code: 'bad-argument' } })
})

it('pushes what another process has stored', async () => {
  const world = await createWorld()
  const updates = pageOn(world.sync, world.project).subscribe()
  expect((await updates.next()).value).toMatchObject({ value: { notes: [] } })
  note(await world.open(), world.user, { text: 'Lunch' })
  expect((await updates.next()).value).toMatchObject({ value: { notes: [{ text: 'Lunch' }] } })
})

it('keeps a working and a failed session in view behind 85 later ones, and finds any by its title', async () => {
  const world = await createWorld()
  world.codex().does((session) => session.prompt('Oldest').conclude('Done.'))
  world.codex().does((session) => session.prompt('Train').start('python train.py'))
  const { ask, look } = pageOn(world.sync, world.project)
  const failure = { kind: 'turn', key: 'end', ts: world.now(), phase: 'failed', text: 'No quota' } as const
  record(world.sync, world.dsh(), [{ kind: 'prompt', key: 'ask', ts: world.now() - 1, text: 'Deploy' }, failure])
  for (let n = 0; n < 85; n++) world.workbuddy().does((session) => session.prompt(`Chore ${n}`).conclude('Done.'))
  await world.catchUp()

  const { lanes, live, attention } = await look()
  expect(live.map(({ title }) => title).sort()).toEqual(['Deploy', 'Train'])
  expect(lanes.slice(0, 2)).toMatchObject(live)
  expect(attention).toMatchObject([{ kind: 'dead', how: 'failed', last: { text: 'No quota' } }])
  expect(await look({ filter: { text: 'oldest' } })).toMatchObject({ lanes: [{ title: 'Oldest' }], live: [{}, {}] })
  expect(await ask('sessions', {})).toHaveLength(88)
})

it('lists an overwrite until its lines are back, and never once its writer is private', async () => {
  const rig = await createRig()
  const { ask, look } = pageOn(rig.sync, rig.world.project)
  const [writer, remover] = [rig.agent('codex'), rig.agent('workbuddy')]
  await writer.write('cart.js', `${CART}const discount = 0.1\n`)
  await remover.script(() => rig.write('cart.js', CART))

  const [overwrite] = (await look()).attention
  expect(overwrite).toMatchObject({ kind: 'overwrite', path: 'cart.js', lines: ['const discount = 0.1'] })
  const { redo } = await ask('undo', { id: (overwrite as { change: string }).change })
  expect((await look()).attention).toEqual([])
  await ask('undo', { id: redo! })
  expect((await look()).attention).toHaveLength(1)

  syncMode(rig.sync, writer.caller, { mode: 'off' })
  expect(JSON.stringify(await look())).not.toContain('discount')
})

it.for([
  ['GBK', (text: string) => Buffer.from(text.replace('折扣', '\xd5\xdb\xbf\xdb'), 'latin1')],
  ['UTF-16', (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
] as const)('lists an overwrite in a %s file until its lines are back', async ([, encode]) => {
  const rig = await createRig({ git: false })
  const { ask, look } = pageOn(rig.sync, rig.world.project)
  rig.write('cart.js', encode(CART))
  const end = await rig.agent('codex').startWrite('cart.js')
  rig.write('cart.js', encode(`${CART}const name = '折扣'\n`))
  await end()
  expect(await rig.agent('workbuddy').script(() => rig.write('cart.js', encode(CART)))).toContain('折扣')

  const [overwrite] = (await look()).attention
  expect(overwrite).toMatchObject({ kind: 'overwrite', lines: ["const name = '折扣'"] })
  await ask('undo', { id: (overwrite as { change: string }).change })
  expect((await look()).attention).toEqual([])
})

it("shows a private chat's lane and claims beside that chat, and on no other page", async () => {
  const world = await createWorld()
  record(world.sync, world.dsh(), [
    { kind: 'prompt', key: 'ask', ts: world.now() - 1, text: 'Plan the launch' },
    { kind: 'edit', key: 'call', ts: world.now(), status: 'done', paths: [world.writeFile('launch.md', 'Soon')] },
  ])
  claim(world.sync, world.dsh(), { paths: ['launch.md'] })
  world.advance(MINUTE)
  syncMode(world.sync, world.dsh(), { mode: 'read' })

  expect(await pageOn(world.sync, world.project, 'session-main').look()).toMatchObject({
    lanes: [{ isPrivate: true, title: 'Plan the launch', items: [{}, { text: 'launch.md' }] }],
    claims: [{ isPaused: true }],
  })
  for (const chat of [undefined, 'session-other'])
    expect(JSON.stringify(await pageOn(world.sync, world.project, chat).look())).not.toContain('launch')
})

it('gives a released claim back, unless it was taken or has expired since', async () => {
  const world = await createWorld()
  const { ask, look } = pageOn(world.sync, world.project)
  claim(world.sync, world.dsh(), { paths: ['src'] })
  const { id } = (await look()).claims[0]!.item
  await ask('release', { id })
  await ask('restore', { id })
  expect((await look()).claims).toMatchObject([{ actor: { participant: 'dsh' } }])

  await ask('claim', { paths: ['src/cart.ts'], force: true })
  await expect(ask('restore', { id })).rejects.toThrow('claimed it since')
  world.advance(HOUR)
  await expect(ask('restore', { id })).rejects.toThrow('expired')
})

it('offers a takeover only where it works, and once', async () => {
  const world = await createWorld()
  const codex = world.codex().does((session) => session.prompt('Fix the cart').conclude('Half done.'))
  await world.catchUp()
  const { ask } = pageOn(world.sync, world.project, 'session-main')
  const offers = async () => (await ask('session', { session: codex.sessionId })).offers

  expect(await offers()).toEqual(['note', 'take-over', 'bind'])
  await ask('mode', { mode: 'off' })
  expect(await offers()).toEqual(['note'])
  await ask('mode', { mode: 'both' })
  world.advance(MINUTE)
  handoff(world.sync, world.dsh(), { session: codex.sessionId, takeOver: true })
  expect(await offers()).not.toContain('take-over')
})

it("finds a file's history behind thousands of later edits", async () => {
  const world = await createWorld()
  world.codex().does((session) => {
    session.prompt('Rename everything').edit('文档/购物车 v2.md').edit('src/cart.ts').edit('src/cart.tsx')
    for (let n = 0; n < 2100; n++) session.edit(`lib/${n}.ts`)
  })
  await world.catchUp()
  const { ask } = pageOn(world.sync, world.project)
  const found = async (path: string) =>
    (await ask('history', { path, limit: 5 })).changes.map((change) => basename(change.path))

  expect(await found('src/cart.ts')).toEqual(['cart.ts'])
  expect(await found('src')).toEqual(['cart.tsx', 'cart.ts'])
  expect(await found('src/ca*.tsx')).toEqual(['cart.tsx'])
  expect(await found('**/*.md')).toEqual(['购物车 v2.md'])
  expect(await found('文档/购物车 v2.md')).toEqual(['购物车 v2.md'])
})
