// Runs the docs' commands that install or start something, as they are written and in the order of their page.
import { delimiter, join } from 'node:path'
import { say } from '@agent-sync/testkit/model'
import { beforeAll, expect, it } from 'vitest'
import { commandsFor } from '../../scripts/docs/commands.ts'
import { PAGES } from '../../scripts/docs/pages.ts'
import { setUpDsh } from '../support/dsh.ts'
import { VENV_PROGRAMS } from '../support/dsh-release.ts'
import { installNewestDsh } from '../support/install-dsh.ts'
import { describeExit } from '../support/process.ts'
import { createWorld } from '../support/world.ts'
import { clone, installer, registryAccess, tarball } from './tools.ts'

/** It made the clone's `dist`. */
const DIST = 'npx -y pnpm@12 -s dist'
const SERVES = /^dsh --profile web(?!.*--dump-config)/

beforeAll(installNewestDsh, 600_000)

it.for(commandsFor('install'))('runs the commands of $page', async ({ page, commands }) => {
  const world = await createWorld({ files: { 'package.json': '{ "private": true }' } })
  const prefix = join(world.root, 'global')
  world.env.PATH = [join(prefix, 'bin'), VENV_PROGRAMS, world.env.PATH].join(delimiter)
  const env = {
    ...(await registryAccess()),
    npm_config_prefix: prefix,
    PNPM_HOME: prefix,
    DEEPSEEK_API_KEY: 'scripted',
    DEEPSEEK_BASE_URL: world.model.url(),
  }
  if (commands.some((command) => /\bdsh\b/.test(command))) await (await setUpDsh(world)).run('Hello', [say('Hello.')])
  if (commands.some((command) => command.startsWith('agent-sync ')))
    await world.run('npm', ['install', '--global', tarball('cli')], { env })
  // A block that opens with a file's name is that file.
  for (const { code } of PAGES.find(({ path }) => path === page)!.blocks) {
    const name = /^# (\S+\.yml)\n/.exec(code)?.[1]
    if (name) await world.write(join(clone, name), code.replace('/absolute/path/to', join(clone, 'dist/dual-ai')))
  }

  const variables = commands.filter((command) => /^\w+=/.test(command))
  for (const command of commands.filter((each) => each !== DIST && !variables.includes(each))) {
    const line = [...variables, command].join('\n')
    const cwd = line.includes('/path/to/agent-sync') ? world.project : clone
    if (command.startsWith('dsh --profile headless')) world.model.script([say('Done.')])
    const script = line.replaceAll('/path/to/agent-sync', clone) + (SERVES.test(command) ? ' --port 0 --no-open' : '')
    const running = world.start('sh', ['-c', script], { cwd, env })
    if (SERVES.test(command)) await running.waitForOutput(/http:\/\/\S+/).then(() => running.stop())
    else await running.exited.then((exit) => expect(exit.exitCode, describeExit(exit)).toBe(0))
  }
})

it.for(commandsFor('help'))('starts the long commands of $page', async ({ commands }) => {
  for (const command of commands) {
    const { all } = await installer({ cwd: clone, shell: true, all: true })`${command} --help`
    expect(all, command).toMatch(/usage/i)
  }
})
