import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  unlinkSync,
} from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { say } from '@agent-sync/testkit/model'
import { expect, it } from 'vitest'
import { createWorld, dshRelease, installCli, pack, setUpDsh } from '../support/index.ts'

const insert = (id: string, name: string) => `- insert:\n    - id: ${id}\n      name: '${name}'\n`

async function setUp() {
  const world = await createWorld()
  const [cli, dsh] = [await installCli(world), await setUpDsh(world)]
  const inProfile = (name: string, ...path: string[]) => join(world.home, '.dsh/profiles', name, ...path)
  for (const name of ['headless', 'web']) await world.run('dsh', ['--profile', name, '--dump-config'])

  return {
    world,
    cli,
    inProfile,
    /** Whether DSH starts, and offers our tools. */
    hasTools: async () => (await dsh.run('Hello', [say('Hello.')])).requests[0]!.tools.includes('agent_watch'),
    manifest: async (name: string) => world.read(inProfile(name, 'package.json')),
    /** The profile's own files, and the names of its folders but for DSH's logs. */
    contents: (name: string) =>
      readdirSync(inProfile(name), { withFileTypes: true })
        .filter((entry) => entry.name !== '.plugin-manager')
        .map((entry) => [entry.name, entry.isFile() && readFileSync(inProfile(name, entry.name), 'latin1')]),
    /** Writes a plugin that could be a bundle. */
    writePlugin: async (folder: string, name: string) => {
      const manifest = {
        name,
        version: '1.0.0',
        type: 'module',
        main: 'index.js',
        dsh: { bundle: { patch: './p.yml' } },
      }
      await world.write(join(folder, 'package.json'), JSON.stringify(manifest))
      await world.write(join(folder, 'index.js'), 'export function apply() {}')
      await world.write(join(folder, 'p.yml'), insert(name, name))
    },
  }
}

it('leaves alone the plugins that the person has installed with pnpm or by hand', async () => {
  const { world, cli, inProfile, hasTools, manifest, writePlugin } = await setUp()
  await writePlugin(join(world.root, 'other'), 'other')
  await world.run('pnpm', ['add', `file:${join(world.root, 'other')}`], { cwd: inProfile('headless') })
  await writePlugin(inProfile('headless', 'node_modules/unpacked'), 'unpacked')
  await world.write(
    inProfile('headless', 'cordis.patch.yml'),
    insert('other', 'other') + insert('unpacked', 'unpacked'),
  )
  const before = await manifest('headless')

  await cli.json(['connect', 'dsh'])
  expect(await hasTools()).toBe(true)
  expect((await cli.run(['doctor'])).stdout).not.toMatch(/problem +The profile/)

  const rowSettings = join(world.home, '.dsh/agent-sync/host.json')
  await world.write(rowSettings, '{ "exclude": ["~/vault"] }')
  expect((await cli.run(['disconnect', 'dsh'])).stdout).toContain('~/vault')
  expect(existsSync(rowSettings)).toBe(false)
  expect(await hasTools()).toBe(false)
  expect(JSON.parse(await manifest('headless'))).toEqual(JSON.parse(before))
  expect(existsSync(inProfile('headless', 'node_modules/unpacked/index.js'))).toBe(true)

  await world.write(inProfile('headless', 'package.json'), before.replace('dsh-headless"', '$&, "other"'))
  expect(await cli.run(['doctor'])).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('"other" twice') })
})

it('puts back a profile that would not start, and goes on to the others', async () => {
  const { world, cli, inProfile, hasTools, manifest, contents, writePlugin } = await setUp()
  await writePlugin(join(world.root, 'other'), 'other')
  await world.run('pnpm', ['add', `file:${join(world.root, 'other')}`], { cwd: inProfile('headless') })
  await world.write(inProfile('headless', 'cordis.patch.yml'), insert('agent-sync', 'other'))
  await world.write(inProfile('broken', 'package.json'), await manifest('web'))
  await world.write(inProfile('broken', 'cordis.patch.yml'), '[]\n- id: agent-sync\n')
  const before = contents('headless')

  const { exitCode, stdout, stderr } = await cli.run(['connect', 'dsh'])

  expect(exitCode).toBe(2)
  expect(stderr).toMatch(/broken is left as it was[^]*cordis\.patch\.yml[^]*headless is left as it was.*"agent-sync"/)
  expect(stdout).toContain(`Added plugin in ${inProfile('web')}`)
  expect(contents('headless')).toEqual(before)
  expect(existsSync(inProfile('headless', 'node_modules/@agent-sync/dsh-plugin'))).toBe(false)
  expect(await hasTools()).toBe(false)
})

it('upgrades the plugin, and keeps the earlier one if that fails', async () => {
  const { world, cli, inProfile, hasTools, manifest, contents } = await setUp()
  copyFileSync(await pack('dsh-plugin'), inProfile('headless', 'agent-sync-plugin-earlier.tgz'))
  await world.run('dsh', ['plugin', '--profile', 'headless', 'add', 'file:agent-sync-plugin-earlier.tgz'])
  const before = contents('headless')
  const bin = join(world.root, 'bin')
  await world.write(join(bin, 'pnpm'), '#!/bin/sh\necho "# half" >> pnpm-lock.yaml; echo "The disk is full"; exit 1')
  await world.run('chmod', ['+x', join(bin, 'pnpm')])

  const failed = await cli.run(['connect', 'dsh'], { env: { PATH: bin + delimiter + world.env.PATH } })
  expect(failed).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('The disk is full') })
  expect(contents('headless')).toEqual(before)
  expect(await hasTools()).toBe(true)

  expect((await cli.run(['connect', 'dsh'])).stdout).toContain('Updated plugin')
  expect([await manifest('headless'), readdirSync(inProfile('headless'))].join()).not.toContain('earlier')
  expect(await hasTools()).toBe(true)

  // As when it is switched off on DSH's Plugins page.
  const switchedOff = (await manifest('headless')).replace(/,\s*"@agent-sync\/dsh-plugin"(?!:)/, '')
  await world.write(inProfile('headless', 'package.json'), switchedOff)
  expect((await cli.run(['connect', 'dsh'])).stdout).toContain('Added plugin')
  expect(await hasTools()).toBe(true)
})

it('takes a copy that was unpacked and inserted by hand for installed', async () => {
  const { world, cli, inProfile, hasTools, contents } = await setUp()
  const folder = inProfile('headless', 'node_modules/@agent-sync/dsh-plugin')
  mkdirSync(folder, { recursive: true })
  await world.run('tar', ['-xzf', await pack('dsh-plugin'), '--strip-components=1', '-C', folder])
  await world.write(inProfile('headless', 'cordis.patch.yml'), insert('agent-sync', '@agent-sync/dsh-plugin'))
  const before = contents('headless')

  await cli.json(['connect', 'dsh'])

  expect(contents('headless')).toEqual(before)
  expect(await hasTools()).toBe(true)
  expect((await cli.run(['doctor'])).stdout).not.toMatch(/problem +The profile/)
})

it("gives the desktop app's step with a tarball that installs, and connects the other profiles", async () => {
  const { world, cli, inProfile, manifest, contents } = await setUp()
  await world.write(inProfile('desktop', 'package.json'), await manifest('web'))
  const before = contents('desktop')

  const { exitCode, stdout } = await cli.run(['connect', 'dsh'], { env: { DSH_HOME: undefined } })

  expect([exitCode, contents('desktop')]).toEqual([0, before])
  expect(await manifest('web')).toContain('@agent-sync/dsh-plugin')
  // The app installs as `dsh plugin` does, which takes only other profiles.
  const tarball = /Add plugin.*: (.+\.tgz)$/m.exec(stdout)![1]!
  await world.run('dsh', ['plugin', '--profile', 'app', 'add', tarball])
  await world.write(inProfile('desktop', 'package.json'), await manifest('app'))
  rmSync(inProfile('app'), { recursive: true })
  expect((await cli.run(['connect', 'dsh'])).stdout).not.toContain('Your step')
  expect((await cli.run(['disconnect'])).stdout).toContain('open Plugins and uninstall')
  expect(existsSync(tarball)).toBe(true)
})

it.runIf(dshRelease === 'oldest')('finds a DSH that npx runs, past a link to an older one', async () => {
  const { world, cli, inProfile, manifest } = await setUp()
  const linked = inProfile('node_modules', '@deepseek-ai/dsh')
  const real = realpathSync(linked)
  const [bin, stale] = [join(world.root, 'bin'), join(world.root, 'stale')]
  await world.write(join(bin, 'dsh'), '#!/bin/sh\necho "Distributed Shell version 0.25.10"')
  await world.run('chmod', ['+x', join(bin, 'dsh')])
  const env = { PATH: bin + delimiter + world.env.PATH }
  unlinkSync(linked)
  expect((await cli.run(['connect', 'dsh'], { env })).stderr).toMatch(/plugin --profile web add ".+\.tgz"/)

  await world.write(join(stale, 'package.json'), '{ "version": "0.1.0-rc.2" }')
  await world.write(join(stale, 'lib/bin.js'), 'process.exit(1)')
  symlinkSync(stale, linked)
  const fetched = join(world.home, '.npm/_npx/0123abcd/node_modules/@deepseek-ai/dsh')
  mkdirSync(dirname(fetched), { recursive: true })
  symlinkSync(real, fetched)
  await cli.json(['connect', 'dsh'], { env })
  expect(await manifest('web')).toContain('@agent-sync/dsh-plugin')
})
