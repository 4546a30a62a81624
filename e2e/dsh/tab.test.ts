// The page as DSH's Sync tab, and what only a page beside a chat has.
import { join } from 'node:path'
import { call, say } from '@agent-sync/testkit/model'
import type { Page } from 'playwright-core'
import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { FILES, MINUTE, openScene, type Scene } from '../page/scene.ts'
import { button, lane, region, testScreens, textOf } from '../page/screens.ts'
import { dshRelease, type DshWeb, openWorld, startDshWeb, type World } from '../support/index.ts'
import { dataFolder, installPlugin, itOnNewest } from './rig.ts'
import { composer, createChat, openChat, screenshot, syncTab } from './tab-rig.ts'

const TITLE = 'Add an RSS feed'
const CHANNEL = '**/agent-sync/ask'
const DONE = say('Done.')

let world: World
let scene: Scene
let web: DshWeb
let chat: string
let page: Page

const mode = async () => JSON.stringify(await web.command(chat, '/sync'))

beforeAll(async () => {
  world = await openWorld({ files: FILES })
  await installPlugin(world, 'web')
  scene = await openScene(world)
  web = await startDshWeb(world)
  chat = await createChat(world, web)
  await web.run(chat, 'Add an RSS feed of the latest posts', [say('I will begin with the routes.')])
  await web.rpc('session.rename', { sessionId: chat, title: TITLE })
  page = await openChat(world, web, TITLE, { viewport: { width: 1360, height: 860 } })
  await syncTab(page).click()
})
afterAll(() => world.close())

describe.runIf(dshRelease === 'newest')('the screens', () =>
  testScreens(() => ({
    world,
    scene,
    page,
    // DSH itself would come back on another port.
    async cut() {
      await page.route(CHANNEL, (route) => route.abort())
      // The request that was waiting gets its answer, and the next one fails.
      scene.claude.does((session) => session.conclude('Done.'))
      return () => page.unrouteAll()
    },
  })),
)

it('counts stopped calls on the tab, and keeps a search over a visit to the chat', async () => {
  await page.getByRole('searchbox', { name: 'Search', exact: true }).fill('footnotes')
  await page.getByRole('tab', { name: 'Chat' }).click()
  await textOf(syncTab(page)).toBe('Sync (1)')
  await web.run(chat, 'Add the route', [
    call('agent_write', { action: 'claim', paths: ['src/feed'] }),
    web.write('src/routes.ts', 'export const routes = [rss]\n'),
    DONE,
  ])
  await textOf(syncTab(page)).toBe('Sync (2)')
  await screenshot(page, 'badge')

  await syncTab(page).click()
  await textOf(page.locator('.as-hits')).toContain('Footnotes needed')
  await button(page, 'Timeline').click()
  await textOf(region(page, 'Needs attention')).toContain('This chat was stopped')
})

it('binds a session, and puts a takeover in the composer once, after what is there', async () => {
  await composer(page).fill('Be quick.')
  await lane(page, 'Paginate').locator('.as-heading').click()
  await button(page, 'Bind to this chat').click()
  await button(page, 'Unbind').waitFor()
  const request = () =>
    composer(page).evaluate((box: HTMLElement) => ('value' in box ? String(box.value) : box.innerText))
  await button(page, 'Take over').click()
  await expect.poll(request).toContain('Take over')
  await button(page, 'Take over').click()

  const id = /^Be quick\.\n+Take over Codex session (\S+):[^\n]+\n*$/.exec(await request())?.[1]
  const { toolResults } = await web.run(chat, 'Which is bound?', [call('agent_target', { action: 'current' }), DONE])
  expect(toolResults.at(-1)).toContain(`codex ${id}`)
  await composer(page).fill('')
})

itOnNewest('switches the mode only when told, and still shows the person their private chat', async () => {
  await page.getByRole('button', { name: 'Hears from everybody' }).click()
  await page.getByRole('checkbox', { name: 'WorkBuddy' }).click()
  await expect.poll(mode).toContain('Hears from: dsh, codex, claude-code')
  await button(page, 'Two-way').focus()
  for (const key of ['End', 'ArrowLeft', 'ArrowLeft', 'Enter']) await page.keyboard.press(key)
  await expect.poll(mode).toContain('Mode: read')
  await button(page, 'Take over').waitFor({ state: 'detached' })

  await button(page, 'Timeline').click()
  await textOf(lane(page, 'This chat')).toMatch(/RSS feed.*Private/s)
  expect(await region(page, 'Claims').innerText()).toMatch(/src\/feed.*paused/s)
  expect(await region(page, 'Needs attention').innerText()).toContain('This chat was stopped')

  await button(page, 'Off').click()
  await lane(page, 'Translate').locator('.as-heading').click()
  await page.getByText('Sees nothing and shares nothing').first().waitFor()
  await button(page, 'Write a note').waitFor()
  await button(page, 'Bind to this chat').waitFor({ state: 'detached' })
  await web.command(chat, '/sync both all')
})

itOnNewest('names a bad setting', async () => {
  const file = join(dataFolder(world), 'config.json')
  const good = await world.read(file)
  await world.write(file, '{ "gate": "maybe" }')
  await page.getByRole('alert').getByText('"gate" is "maybe"').waitFor()
  await world.write(file, good)
  await page.locator('.as-alert').waitFor({ state: 'detached' })
})

it('leaves DSH standing when the data cannot be drawn', async () => {
  await button(page, 'Timeline').click()
  await page.route(CHANNEL, async (route) => {
    const response = await route.fetch()
    await route.fulfill({ response, body: (await response.text()).replace('"lanes":', '"renamed":') })
  })
  scene.agent('codex').does((session) => session.prompt('Some news'))
  await page.getByRole('alert').getByText('cannot be drawn').waitFor()
  await page.unrouteAll({ behavior: 'ignoreErrors' })
  await button(page, 'Try again').click()
  await lane(page, 'Some news').waitFor()
})

it('makes no request while the page is hidden', async () => {
  let requests = 0
  const settle = () => page.evaluate(() => fetch('/'))
  page.on('request', (request) => request.url().endsWith('/agent-sync/ask') && requests++)
  await page.clock.install()
  await page.evaluate(() => {
    Object.defineProperty(document, 'hidden', { value: true })
    document.dispatchEvent(new Event('visibilitychange'))
  })
  await page.clock.fastForward(MINUTE)
  await settle()
  const before = requests
  for (let minute = 0; minute < 10; minute++) await page.clock.fastForward(MINUTE)
  await settle()
  expect(requests).toBe(before)
})
