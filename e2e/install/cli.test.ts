import { realpathSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { call, say } from '@agent-sync/testkit/model'
import { expect, it } from 'vitest'
import { setUpDsh } from '../support/dsh.ts'
import { createWorld, type World } from '../support/world.ts'
import { addSession, clone, installer, nodeAt, registryAccess, tarball } from './tools.ts'

/** Installs the command into the world's project, and runs it there on the given Node. */
async function install(world: World, ...args: string[]) {
  await world.write('package.json', '{ "private": true }')
  await installer({ cwd: world.project })`pnpm add ${args}`
  await addSession(world)
  const command = join(world.project, 'node_modules/.bin/agent-sync')
  return (node: string, ...commandArgs: string[]) =>
    world.start(command, commandArgs, { env: withNode(world, node) }).exited
}

function withNode({ env }: World, node: string) {
  return { PATH: [dirname(realpathSync(node)), env.PATH].join(delimiter) }
}

it('the tarball runs on Node 22.19 and 24 with no warning, and Node 20 and 23 get one sentence', async () => {
  const run = await install(await createWorld(), tarball('cli'))

  for (const node of [await nodeAt('22.19.0'), process.execPath]) {
    for (const args of [['status'], ['search', '窗口'], ['handoff'], ['demo']])
      expect(await run(node, ...args)).toMatchObject({
        exitCode: 0,
        stdout: expect.stringContaining(args[0] === 'demo' ? 'window' : '窗口'),
        stderr: '',
      })
  }
  for (const version of ['20', '23.11'])
    expect(await run(await nodeAt(version), 'status')).toMatchObject({
      exitCode: 2,
      stdout: '',
      stderr: expect.stringMatching(
        /^agent-sync needs Node 22\.19 or later \(but not 23\), and this is Node 2[03][\d.]+$/,
      ),
    })
})

it('installs from a git URL', async () => {
  const url = `git+${pathToFileURL(clone).href}`
  const run = await install(await createWorld(), `--allow-build=@agent-sync/cli@${url}`, `${url}#path:packages/cli`)

  expect(await run(process.execPath, 'handoff')).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('strategy.py'),
  })
})

it('a fresh clone shows the status and gets the plugin into DSH, starting from Node 20', async () => {
  const world = await createWorld()
  const dsh = await setUpDsh(world)
  await dsh.run('Hello', [say('Hello.')])
  await addSession(world)
  const cwd = join(world.root, 'agent-sync')
  await world.run('git', ['clone', clone, cwd])
  const env = { ...(await registryAccess()), ...withNode(world, await nodeAt('20')) }
  const start = (...args: string[]) => world.run('npx', ['-y', 'pnpm@12', '-s', 'start', ...args], { cwd, env })

  expect((await start()).stdout).toContain(world.project)
  await start('connect', 'dsh')

  const turn = await dsh.run('What is Codex doing?', [call('agent_watch', {}), say('It has finished.')])
  expect(turn.toolResults.at(-1)).toContain('把窗口改成20')
})
