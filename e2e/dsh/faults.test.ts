import { existsSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { call, say } from '@agent-sync/testkit/model'
import { expect, it } from 'vitest'
import { createWorld, dshRelease, dshTools, setUpDsh, type World } from '../support/index.ts'
import { dataFolder, installPlugin, itOnNewest, PACKAGE, profileFolder, readData } from './rig.ts'

const STEPS = [dshTools.write('post.md', 'published\n'), call('agent_watch'), say('Done.')]

const patchFile = (world: World) => join(profileFolder(world, 'headless'), 'cordis.patch.yml')
const database = (world: World) => join(dataFolder(world), 'bus.sqlite')
const configure = (world: World, config: object) =>
  world.write(patchFile(world), JSON.stringify([{ id: 'agent-sync', config }]))

/** The gate has its real deadline here. */
async function setUp() {
  const world = await createWorld()
  await installPlugin(world, 'headless')
  delete world.env.AGENT_SYNC_WAIT_MS
  return { world, dsh: await setUpDsh(world) }
}

async function expectDiagnosed(world: World, toolResults: string[], cause: RegExp): Promise<void> {
  expect(await world.read('post.md')).toBe('published\n')
  expect(toolResults[1]).toMatch(cause)
  expect(await readData(world, 'last-error.json')).toMatchObject({
    where: expect.any(String),
    message: expect.stringMatching(cause),
    stack: expect.any(String),
    stages: expect.arrayContaining(['tools']),
  })
}

itOnNewest.each<[string, (world: World) => Promise<unknown>, RegExp]>([
  [
    'an unwritable folder',
    (world) => configure(world, { baseDir: join(world.project, 'README.md/data') }),
    /Cannot write/,
  ],
  ['a damaged database', (world) => world.write(database(world), 'not a database'.repeat(99)), /is damaged/],
  [
    'a missing worker file',
    (world) => rm(join(profileFolder(world, 'headless'), 'node_modules', PACKAGE, 'dist/worker.js')),
    /Cannot find module/,
  ],
])('boots and completes a turn with %s', async (_name, spoil, cause) => {
  const { world, dsh } = await setUp()
  await spoil(world)
  await expectDiagnosed(world, (await dsh.run('Publish', STEPS)).toolResults, cause)
})

it('boots and completes a turn with a misspelt key, and forgets the error after a clean start', async () => {
  const { world, dsh } = await setUp()
  await configure(world, { gaet: 'warn' })
  await expectDiagnosed(world, (await dsh.run('Publish', STEPS)).toolResults, /gaet/)

  await configure(world, { gate: 'warn' })
  await dsh.run('Hello', [say('Hello.')], { env: { AGENT_SYNC_WAIT_MS: '30000' } })
  expect(existsSync(join(dataFolder(world), 'last-error.json'))).toBe(false)
})

itOnNewest('boots and completes a turn with a locked database', async () => {
  const { world, dsh } = await setUp()
  await dsh.run('Hello', [say('Hello.')])
  const rival = new DatabaseSync(database(world))
  world.onClose(() => rival.close())
  rival.exec('BEGIN IMMEDIATE')

  await expectDiagnosed(world, (await dsh.run('Publish', STEPS)).toolResults, /locked by another process/)
})

// The wheel unpacks its native code as it starts, which this limit forbids.
it.runIf(dshRelease === 'oldest')('boots and completes a turn when the database has no room to grow', async () => {
  const { world } = await setUp()
  const { requests } = world.model.script(STEPS, { route: 'full' })
  // No file may pass 64 KiB, which DSH's own logs do not reach here.
  await world.run('bash', ['-c', 'ulimit -f 64; exec dsh --profile headless Publish'], {
    env: { DEEPSEEK_API_KEY: 'scripted', DEEPSEEK_BASE_URL: world.model.url('full') },
  })
  await expectDiagnosed(world, requests[2]?.toolResults ?? [], /Free some disk space/)
})
