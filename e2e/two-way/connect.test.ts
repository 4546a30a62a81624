import { readdirSync, renameSync, unlinkSync } from 'node:fs'
import { join } from 'node:path'
import { say } from '@agent-sync/testkit/model'
import { expect, it } from 'vitest'
import { wire } from '../../packages/cli/src/connect/programs.ts'
import { PROGRAMS } from '../../packages/cli/src/hosts.ts'
import { createWorld, installCli, setUpCodex, setUpDsh, type World } from '../support/index.ts'
import { lastResult, STOPPED, toldIn } from './rig.ts'

interface Report {
  participant: string
  changes: { action: string; what: string }[]
  steps: string[]
}

const THEIR_HOOKS =
  '{ "hooks": { "PreToolUse": [{ "hooks": [{ "type": "command", "command": "true", "timeout": 5 }] }] } }\n'
const trustOf = (hooks: { trustStatus: string }[]) => hooks.map(({ trustStatus }) => trustStatus)
const manifestOf = (world: World) => world.read(join(world.home, '.dsh/profiles/headless/package.json'))

it('connect leaves trust to the user, outlives its package, and disconnect undoes it', async () => {
  const world = await createWorld()
  const cli = await installCli(world)
  const codex = await setUpCodex(world)
  const hooksFile = join(world.home, '.codex/hooks.json')
  world.env.AGENT_SYNC_HOME = join(world.root, `张三's data $HOME`)
  await world.write(hooksFile, THEIR_HOOKS)
  await codex.approveHooks()

  const reports = await cli.json<Report>(['connect', 'codex'])
  expect(reports.at(-1)!.steps.join()).toContain('/hooks')
  expect(trustOf(await codex.hooks()).sort()).toEqual(['trusted', ...Array(6).fill('untrusted')])
  expect(await cli.run(['doctor'])).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('not trusted') })

  await codex.approveHooks()
  expect(await cli.run(['doctor'])).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('are trusted') })
  const again = await cli.json<Report>(['connect', 'codex'])
  expect(again.flatMap(({ changes, steps }) => [...changes.map(({ action }) => action), ...steps])).toEqual(
    Array(3).fill('unchanged'),
  )

  // Codex is given neither the data folder nor the package.
  await cli.json(['claim', '--path', 'README.md'])
  renameSync(join(world.root, 'npm'), join(world.root, 'moved'))
  const steps = [
    codex.edit('README.md', '# Blog', '# Mine'),
    codex.mcp('agent-sync', 'agent_watch'),
    say('It is claimed.'),
  ]
  const { requests } = await codex.run('Rename the blog', steps, { env: { AGENT_SYNC_HOME: undefined } })
  expect(toldIn(requests[0]!)).toContain('README.md')
  expect(lastResult(requests[1]!)).toContain(STOPPED)
  expect(lastResult(requests[2]!)).toContain('README.md')
  renameSync(join(world.root, 'moved'), join(world.root, 'npm'))

  await cli.json(['disconnect'])
  expect(await world.read(hooksFile)).toBe(THEIR_HOOKS)
  expect(trustOf(await codex.hooks())).toEqual(['trusted'])
  expect((await world.run('codex', ['mcp', 'list'])).stdout).not.toContain('agent-sync')
})

it('Codex runs our hook once if it was written in config.toml, and goes on if it was written on Windows', async () => {
  const world = await createWorld()
  const cli = await installCli(world)
  const codex = await setUpCodex(world)
  const [config, hooksFile] = ['config.toml', 'hooks.json'].map((name) => join(world.home, '.codex', name)) as [
    string,
    string,
  ]
  const byHand = '[[hooks.Stop]]\n[[hooks.Stop.hooks]]\ntype = "command"\ncommand = "agent-sync hook codex"\n'
  await world.write(config, (await world.read(config)) + byHand + byHand.replaceAll('Stop', 'UserPromptSubmit'))
  expect(await codex.hooks()).toHaveLength(2)

  await cli.json(['connect', 'codex'])
  expect((await codex.hooks()).map(({ key }) => key.startsWith(hooksFile))).toEqual(Array(6).fill(true))

  // As in WSL, where Codex reads the files that were written on Windows.
  const place = { label: 'Codex', folder: join(world.home, '.codex') }
  const program = PROGRAMS.find(({ participant }) => participant === 'codex')!
  unlinkSync(hooksFile)
  wire(program, place, { platform: 'win32', folder: 'C:\\Users\\张 三\\data', node: 'C:\\Program Files\\node.exe' })
  await world.run('codex', ['mcp', 'remove', 'agent-sync'])
  await codex.approveHooks()
  expect(trustOf(await codex.hooks())).toEqual(Array(6).fill('trusted'))
  await codex.run('Write the about page', [codex.write('about.md', 'about\n'), say('Written.')])
  expect(await world.read('about.md')).toBe('about\n')

  await cli.json(['connect', 'codex'])
  await codex.approveHooks()
  expect(await world.read(hooksFile)).toContain('commandWindows')
  expect((await cli.run(['doctor'])).stdout).toContain('are trusted')
})

it('connect from a checkout builds the hooks and the plugin', async () => {
  const world = await createWorld()
  const [dsh, codex] = [await setUpDsh(world), await setUpCodex(world)]
  await dsh.run('Hello', [say('Hello.')])
  const before = JSON.parse(await manifestOf(world)) as { dsh: object }
  const files = readdirSync(join(world.home, '.dsh/profiles/headless'))
  const main = join(import.meta.dirname, '../../packages/cli/src/from-source.ts')
  const env = { pnpm_config_verify_deps_before_run: 'false' }
  const start = (...args: string[]) =>
    world.run(process.execPath, ['--conditions=@agent-sync/source', main, ...args], { env })

  await start('connect')
  await codex.approveHooks()
  await dsh.run('Write the about page', [dsh.write('about.md', 'about\n'), say('Written.')])
  expect(toldIn(await codex.run('What is new?', [say('An about page.')]))).toContain('about.md')

  await start('disconnect')
  expect(await manifestOf(world)).not.toContain('agent-sync')
  expect(JSON.parse(await manifestOf(world))).toMatchObject({ dsh: before.dsh })
  expect(
    readdirSync(join(world.home, '.dsh/profiles/headless'))
      .filter((name) => !files.includes(name))
      .join(),
  ).not.toContain('agent-sync')
})
