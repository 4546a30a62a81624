import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, it } from 'vitest'
import { createWorld, type World } from '../support/world.ts'
import { addSession, clone, installer, nodeAt, tarball } from './tools.ts'

const APPS = ['cli', 'dsh-plugin', 'delegate-coder']
const PACKAGES = readdirSync(join(clone, 'packages')).filter((name) => name !== 'participants' && name !== 'ui')
const LIBRARIES = PACKAGES.filter((name) => !APPS.includes(name))
const TOOLS = ['typescript@6', '@types/node@22']

it.for(PACKAGES)('%s has a sound manifest, a README and the licence', async (name) => {
  await installer`publint run ${tarball(name)} --strict`
  const { stdout } = await installer`tar -tf ${tarball(name)}`
  expect(stdout.split(/\r?\n/)).toEqual(expect.arrayContaining(['package/README.md', 'package/LICENSE']))
})

it.for(LIBRARIES)('%s has types that resolve', async (name) => {
  const { stdout } = await installer`attw ${tarball(name)} --profile esm-only --no-definitely-typed --format json`
  expect(JSON.parse(stdout)).toMatchObject({ analysis: { types: { kind: 'included' } } })
})

const routes: Record<string, (world: World) => Promise<unknown>> = {
  tarballs: ({ project }) =>
    installer({ cwd: project })`npm install ${tarball('contract')} ${tarball('parser-codex')} ${TOOLS}`,
  'a git URL'({ project }) {
    const url = `git+${pathToFileURL(clone).href}`
    const specs = ['contract', 'parser-codex'].flatMap((name) => [
      `--allow-build=@agent-sync/${name}@${url}`,
      `${url}#path:packages/${name}`,
    ])
    return installer({ cwd: project })`pnpm add ${specs} ${TOOLS} --config.node-linker=hoisted`
  },
}

it.for(Object.keys(routes))('one parser from %s type-checks and reads a session, with nothing heavy', async (route) => {
  const world = await createWorld({
    files: {
      'package.json': '{ "private": true, "type": "module" }',
      'tsconfig.json':
        '{ "compilerOptions": { "module": "nodenext", "strict": true, "noEmit": true, "types": ["node"] } }',
      'read.ts': readFileSync(join(clone, 'examples/read-session.ts'), 'utf8'),
    },
  })
  await routes[route]!(world)

  await world.run('node', ['node_modules/typescript/bin/tsc'])
  const { stdout } = await world.run('node', ['read.ts', await addSession(world)])

  expect(stdout).toMatch(/edit done [^]*strategy\.py[^]*exit 1 pytest/)
  expect(readdirSync(join(world.project, 'node_modules/@agent-sync'))).toEqual(['contract', 'parser-codex'])
  const installed = readdirSync(join(world.project, 'node_modules'))
  expect(installed.filter((name) => /chokidar|sqlite|deepseek/.test(name))).toEqual([])
})

it('the core and its siblings install together, and run on Node 22.19 without a warning', async () => {
  const program = `
    import { catchUp, listSessions, openSync } from '@agent-sync/core'
    import { codex } from '@agent-sync/parser-codex'
    const sync = await openSync({ adapters: [codex] })
    await catchUp(sync)
    console.log(listSessions(sync, { participant: 'user', cwd: process.cwd() }, { limit: 1 }).sessions[0].title)`
  const world = await createWorld({ files: { 'package.json': '{ "private": true }', 'list.mjs': program } })
  await installer({ cwd: world.project })`npm install ${LIBRARIES.filter((name) => name !== 'testkit').map(tarball)}`
  await addSession(world)

  expect(await world.run(await nodeAt('22.19.0'), ['list.mjs'])).toMatchObject({ stdout: '把窗口改成20\n', stderr: '' })
})
