// The page as `agent-sync ui` serves it.
import { once } from 'node:events'
import { chmod, mkdir } from 'node:fs/promises'
import { type IncomingMessage, request } from 'node:http'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import type { Page } from 'playwright-core'
import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { type Cli, installCli, openPage, openWorld, type Running, until, type World } from '../support/index.ts'
import { FILES, openScene, type Scene } from './scene.ts'
import { button, lane, region, testScreens, textOf } from './screens.ts'

const LINK = /http\S+(?=\n)/

let world: World
let scene: Scene
let cli: Cli
let server: Running
let link: URL
let page: Page

beforeAll(async () => {
  world = await openWorld({ files: FILES })
  cli = await installCli(world)
  scene = await openScene(world)
  server = cli.start(['ui', '--no-open', '--port', '0'])
  link = new URL((await server.waitForOutput(LINK))[0])
  page = await openPage(world, link.href)
})
afterAll(() => world.close())

describe('the screens', () =>
  testScreens(() => ({
    world,
    scene,
    page,
    async cut() {
      expect(await server.stop('SIGHUP')).toMatchObject({ exitCode: 0 })
      return () => (server = cli.start(['ui', '--no-open', '--port', link.port])).waitForOutput(LINK)
    },
  })))

async function send(path: string, headers: Record<string, string> = {}, body?: string) {
  const sent = request(new URL(path, link), { method: body ? 'POST' : 'GET', headers }).end(body)
  const [response] = (await once(sent, 'response')) as [IncomingMessage]
  return { status: response.statusCode, headers: response.headers, body: await text(response) }
}

it('gives nothing to a request without the token, from another origin or for another host', async () => {
  const scope = { cwd: world.project }
  const ask = JSON.stringify({ scope, endpoint: 'sessions' })
  const strangers: [string, Record<string, string>][] = [
    ['?', {}],
    ['?token=', {}],
    [link.search.slice(0, -1), {}],
    [link.search, { origin: 'http://127.0.0.1:1' }],
    [link.search, { origin: 'null' }],
    [link.search, { host: `example.com:${link.port}` }],
  ]
  for (const [query, headers] of strangers) {
    for (const path of ['/', '/page.js', '/updates', '/ask']) {
      const subscription = `&request=${encodeURIComponent(JSON.stringify({ scope }))}`
      const answer = await send(path + query + subscription, headers, path === '/ask' ? ask : undefined)
      expect(answer).toMatchObject({ status: 403, body: expect.stringMatching(/^Open the link[^/]*$/) })
    }
  }

  expect(link.hostname).toBe('127.0.0.1')
  expect((await send(`/ask${link.search}`, {}, ask)).body).toContain('Paginate')
  expect((await send(`/ask${link.search}`, {}, '{')).body).toContain('bad-argument')
  expect((await send(link.search)).headers['content-security-policy']).toContain("default-src 'none'")
})

it('changes its project, language and theme, keeps them over a reload, and loads only from itself', async () => {
  const shop = join(world.root, 'shop')
  await mkdir(shop)
  scene.agent('codex', Date.now(), shop).does((session) => session.prompt('Price the basket').conclude('Priced.'))
  const origins = new Set<string>()
  page.on('request', (sent) => origins.add(new URL(sent.url()).origin))

  await page.getByLabel('Project').selectOption(shop)
  await page.getByLabel('Theme').selectOption('Dark')
  await button(page, '中文').click()
  await page.reload()
  await lane(page, 'Price the basket').locator('.as-heading').click()
  await button(page, '交接摘要').click()
  await textOf(region(page, '最新结论')).toContain('Priced.')
  await region(page, '运行状况').getByRole('button').click()
  await textOf(region(page, '运行状况')).toContain('已找到会话文件')
  expect(await page.evaluate(() => getComputedStyle(document.documentElement).colorScheme)).toBe('dark')
  expect([...origins]).toEqual([link.origin])
})

it('says what to do in a project where no agent has worked', async () => {
  await page.goto(`${link.href}&project=${encodeURIComponent(join(world.root, 'tmp'))}`)
  await button(page, 'English').click()
  await textOf(region(page, 'Timeline')).toContain('Start an agent in this folder')
})

it('refuses a port that is in use', async () => {
  expect(await cli.run(['ui', '--port', link.port])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('in use'),
  })
})

it.runIf(process.platform === 'linux')(
  'runs from source, and starts the browser with a link that works once',
  async () => {
    const folder = join(world.root, 'bin')
    const opened = join(world.root, 'opened')
    await world.write(join(folder, 'browser'), `#!/bin/sh\necho "$1" > ${opened}\n`)
    await chmod(join(folder, 'browser'), 0o755)
    const main = join(import.meta.dirname, '../../packages/cli/src/main.ts')
    const env = { BROWSER: join(folder, 'browser') }
    const printed = await world
      .start('node', ['--conditions=@agent-sync/source', main, 'ui'], { env })
      .waitForOutput(LINK)

    const given = await until('the browser', async () => (await world.read(opened).catch(() => '')).trim() || undefined)
    await page.goto(given)
    await lane(page, 'Paginate').waitFor()
    expect(page.url()).toBe(printed[0])
    expect((await send(given)).status).toBe(403)
  },
)
