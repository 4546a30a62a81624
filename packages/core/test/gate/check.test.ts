import { join } from 'node:path'
import { check, overview, record, status } from '@agent-sync/core'
import { expect, it } from 'vitest'
import { updateState } from '../../src/ingest/looks/state.ts'
import { createRig } from '../changes/rig.ts'
import { createWorld, HOUR, SECOND, type World } from '../world.ts'

const SCRIPT = "python3 - <<'EOF'\nopen('cart.js', 'w').write('x')\nEOF"

async function checked(world: World, targets: object): Promise<string> {
  return (await world.call(world.dsh(), 'agent_write', { action: 'check', ...targets })).text
}

it('is not sure of a file that was saved during a script which no look covered', async () => {
  const world = await createWorld()
  world.writeFile('tax.js', 'old')
  world.advance(10 * SECOND)
  world.codex().does((s) => s.prompt('Rewrite the cart').run(SCRIPT))
  world.writeFile('cart.js', 'x')

  for (const path of ['cart.js', '.', '*.js'])
    expect(await checked(world, { paths: [path] })).toMatch(
      /Not sure.*\n- cart.js was saved .* of codex[^\n]*\n<\/agent/,
    )
  for (const path of ['tax.js', '*.css']) expect(await checked(world, { paths: [path] })).toContain('No conflict')
})

it.for(['has no git', 'ignores the folder', 'has committed the file'])(
  'is not sure of the folder of such a file where the project %s',
  async (way) => {
    const { agent, sync, user, shell } = await createRig({ git: way !== 'has no git' })
    agent('codex').tell({ kind: 'command', status: 'done', command: SCRIPT })
    shell('mkdir data && echo 1 > data/a.csv')
    if (way === 'ignores the folder') shell('echo data > .gitignore && git add .gitignore')
    if (way === 'has committed the file') shell('git add -A && git commit -qm Data')

    for (const path of ['data', 'data/*.csv'])
      expect(check(sync, user, { paths: [path] }).unseen).toEqual([expect.stringContaining('data/a.csv was saved')])
    const ofAll = JSON.stringify(check(sync, user, { paths: ['.'] }))
    expect(ofAll.includes('a.csv')).toBe(way !== 'ignores the folder')
  },
)

it('is not sure of a file that such a script may have removed', async () => {
  const { agent, sync, user, shell } = await createRig()
  agent('codex').tell({ kind: 'command', status: 'done', command: SCRIPT })
  shell('rm cart.js')

  for (const path of ['cart.js', '.'])
    expect(check(sync, user, { paths: [path] }).unseen).toEqual([expect.stringContaining('cart.js was removed')])
  expect(check(sync, user, { paths: ['new.js'] })).toEqual({ conflicts: [] })
})

it('names the author of a change that a look has seen, and calls the file contested', async () => {
  const world = await createWorld()
  world.workbuddy().does((s) => s.prompt('Fix the cart').edit('cart.js'))
  const codex = world.codex().does((s) => s.prompt('Rewrite the cart').run(SCRIPT))
  const change = { path: world.writeFile('cart.js', 'x'), added: 1, removed: 9, certain: true, call: 'script' }
  record(world.sync, codex.caller, [{ kind: 'change', key: 'seen', ts: world.now(), ...change }])

  const text = await checked(world, { paths: ['cart.js'] })
  expect(text).toMatch(/codex \S+ changed cart.js[^]*workbuddy \S+ changed cart.js/)
  expect(text).not.toContain('no record')
  expect(overview(world.sync, world.dsh())!.contested).toMatchObject([
    { path: 'cart.js', changes: [{ item: { text: 'cart.js' } }, {}] },
  ])
})

it('is not sure after a look that was partial', async () => {
  const world = await createWorld()
  updateState(world.sync, world.project, (state) => void (state.partialAt = world.now()))
  expect(await checked(world, { paths: ['cart.js'] })).toMatch(/Not sure[^]*did not cover the whole folder/)
  world.advance(HOUR)
  expect(await checked(world, { paths: ['cart.js'] })).toContain('No conflict')
})

it('is not sure of an excluded folder, nor of a command that it cannot parse', async () => {
  const world = await createWorld({ config: { exclude: ['~/work/secret'] } })
  expect(await checked(world, { paths: ['../secret/a.js'] })).toMatch(/Not sure[^]*"exclude"/)
  expect(await checked(world, { command: 'if ((( "' })).toMatch(/Not sure[^]*could not be parsed/)
})

it('is not sure for a week after a program that worked here is no longer read', async () => {
  const world = await createWorld()
  world.codex().does((steps) => steps.prompt('Round the total').edit('tax.js'))
  expect(await checked(world, { paths: ['cart.js'] })).toContain('No conflict')
  world.configure({ participants: [] })
  expect(await checked(world, { paths: ['cart.js'] })).toMatch(/Not sure.*\n- Codex has lately worked here.*\n<\/agent/)
  world.advance(8 * 24 * HOUR)
  expect(await checked(world, { paths: ['cart.js'] })).toContain('No conflict')
})

it.each(['cart.js:3', 'cart.js#L3', 'cart.js, tax.js', '"cart.js"', '@cart.js', 'file:///work/cart.js'])(
  'is not sure of %s, which is more than a path',
  async (path) => {
    const world = await createWorld()
    expect(await checked(world, { paths: [path] })).toMatch(/Not sure[^]*There is no file/)
  },
)

it('takes an odd name for a path if the file exists', async () => {
  const world = await createWorld()
  world.writeFile('C#/cart.cs', 'x')
  expect(await checked(world, { paths: ['C#/cart.cs', 'new.js', 'src/{a,b}.js'] })).toContain('No conflict')
})

it.each(['Desktop', 'Documents', '下载', 'OneDrive - Acme/Documents'])('takes ~/%s for no project', async (name) => {
  const world = await createWorld()
  const cwd = join(world.home, name)
  world.codex({ cwd: join(cwd, 'diary') }).does((s) => s.prompt('Write my diary'))
  await world.catchUp()
  const sessionsIn = (folder: string) => status(world.sync, world.dsh(folder, { cwd: folder }), { limit: 5 }).sessions
  expect([sessionsIn(cwd).length, sessionsIn(join(cwd, 'diary', 'may')).length]).toEqual([0, 1])
})
