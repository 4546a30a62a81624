import { join } from 'node:path'
import { call, say } from '@agent-sync/testkit/model'
import { claudeCodeSession, codexSession, workbuddySession } from '@agent-sync/testkit/sessions'
import type { BrowserContextOptions, Page } from 'playwright-core'
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest'
import { createWorld, type DshWeb, openWorld, startDshWeb, type World } from '../support/index.ts'
import { dataFolder, installPlugin, itOnNewest } from './rig.ts'
import { composer, createChat, MINUTE, openChat, screenshot, syncTab, writeSession } from './tab-rig.ts'

const TITLE = 'Add an RSS feed'
const DONE = say('Done.')
/** Enough to push a line out of the part of an output that is stored. */
const PROGRESS = 'running a spec\n'.repeat(500)
const HTML = '<img src=x onerror="document.title = 666">'

const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true })
const lane = (page: Page, text: string) => page.locator('.as-lane', { hasText: text })

describe('with three other agents at work', () => {
  let world: World
  let web: DshWeb
  let chat: string
  let codex: ReturnType<typeof writeSession>

  beforeAll(async () => {
    world = await openWorld({ files: { 'src/routes.ts': 'export const routes = []\n' } })
    await installPlugin(world, 'web')
    await world.write(
      join(dataFolder(world), 'config.json'),
      '{ "participants": ["codex", "workbuddy", "claude-code"] }',
    )
    web = await startDshWeb(world)
    const start = Date.now() - 14 * MINUTE
    const at = (minutes: number) => start + minutes * MINUTE

    const claude = writeSession(world, claudeCodeSession, at(0))
    claude((session) => session.prompt('Upgrade the Markdown renderer and fix what breaks'))
    claude((session) =>
      session.at(at(0.6)).edit('package.json').at(at(0.9)).run('pnpm install', { durationMs: 48_000 }),
    )
    claude((session) => session.at(at(2.3)).edit('src/render.ts').at(at(2.8)).edit('src/footnotes.ts'))
    claude((session) => session.at(at(3.2)).run('pnpm test render', { durationMs: 75_000 }))
    claude((session) =>
      session.at(at(5)).conclude('Upgraded. Footnotes needed the new plugin API; all 42 render tests pass.'),
    )

    codex = writeSession(world, (options) => codexSession({ ...options, dialect: 'direct' }), at(2))
    codex((session) => session.prompt('Paginate the archive, 20 posts to a page'))
    codex((session) => session.at(at(3.1)).edit('src/archive.ts').at(at(3.9)).edit('src/pagination.ts'))
    const output = 'FAIL archive.test.ts\n  expected 20 posts on the last page, got 21'
    codex((session) => session.at(at(4.5)).run('pnpm test archive', { exitCode: 1, output, durationMs: 95_000 }))
    codex((session) =>
      session
        .at(at(7))
        .edit('src/pagination.ts')
        .at(at(7.6))
        .run('pnpm test archive', { output: `${PROGRESS}18 archive specs are green\n${PROGRESS}`, durationMs: 80_000 }),
    )
    codex((session) => session.at(at(9.8)).edit('src/config.ts').at(at(10.4)).edit('src/routes.ts'))
    codex((session) => session.at(at(11.2)).start('pnpm build'))

    const workbuddy = writeSession(world, workbuddySession, at(6))
    workbuddy((session) => session.prompt('Translate the About page into Chinese'))
    workbuddy((session) => session.at(at(7.2)).edit('content/about.zh.md').at(at(8.1)).edit('src/config.ts'))
    workbuddy((session) => session.at(at(8.5)).run('pnpm lint', { durationMs: 25_000 }))
    workbuddy((session) => session.at(at(9.4)).conclude('The page is at /zh/about, and the locale is in the config.'))

    chat = await createChat(world, web)
    await web.run(chat, 'Add an RSS feed of the latest posts', [
      call('agent_write', { action: 'claim', paths: ['src/feed'], text: 'Writing the RSS feed' }),
      web.write('src/feed/rss.ts', 'export {}\n'),
      web.edit('src/routes.ts', '[]', '[rss]'),
      say('The feed is written. Codex is changing the routes, so I will add mine after it.'),
    ])
    await web.rpc('session.rename', { sessionId: chat, title: TITLE })
  })
  afterAll(() => world.close())

  async function openTab(options?: BrowserContextOptions): Promise<Page> {
    const page = await openChat(world, web, TITLE, { viewport: { width: 1360, height: 860 }, ...options })
    const errors: Error[] = []
    page.on('pageerror', (error) => errors.push(error))
    onTestFinished(async () => {
      await page.context().browser()?.close()
      expect(errors).toEqual([])
    })
    await syncTab(page).click()
    await page.locator('.as-checks').waitFor()
    return page
  }

  it('shows the lanes, the stopped call, the contested file and the health', async () => {
    const page = await openTab({ deviceScaleFactor: 1.25 })
    await screenshot(page, 'light')

    expect(await lane(page, 'Paginate').innerText()).toMatch(/Codex.*Working.*pnpm build.*running/s)
    expect(await lane(page, 'Translate').innerText()).toMatch(/WorkBuddy.*Idle/s)
    expect(await region(page, 'Stopped calls').innerText()).toMatch(
      /src\/routes\.ts.*This chat was stopped.*Codex changed it.*Paginate/s,
    )
    expect(await region(page, 'Contested files').innerText()).toMatch(/src\/config\.ts.*Codex.*WorkBuddy.*Translate/s)
    expect(await region(page, 'Health').innerText()).toContain('All well')
  })

  itOnNewest("shows an item's detail, from the keyboard alone", async () => {
    const page = await openTab()
    await lane(page, 'Paginate').locator('.as-heading').focus()
    for (const key of ['Tab', 'Home', 'ArrowRight', 'ArrowRight', 'ArrowRight']) await page.keyboard.press(key)

    await page.getByText('expected 20 posts on the last page').waitFor()
    expect(await page.locator('.as-line[aria-expanded="true"]').innerText()).toContain('exit 1 · 1 min 35 s')
    await screenshot(page, 'detail')
    await page.keyboard.press('Escape')
    expect(await page.locator('.as-panel').count()).toBe(0)
  })

  itOnNewest('searches, with filters and in tool output', async () => {
    const page = await openTab()
    const hits = () => page.locator('.as-hits > li').allInnerTexts()
    await page.getByRole('searchbox', { name: 'Search', exact: true }).fill('what is in the config?')
    await expect.poll(hits).toHaveLength(3)
    expect(await page.locator('.as-hits mark').allInnerTexts()).toEqual(['config', 'config', 'config'])
    await page.locator('.as-hits button').last().click()
    await screenshot(page, 'search')

    await page.getByLabel('Any agent').selectOption('WorkBuddy')
    await page.getByLabel('Any kind').selectOption('Answer')
    await expect.poll(hits).toEqual([expect.stringContaining('/zh/about')])

    await page.getByRole('button', { name: 'Back to the timeline' }).click()
    await page.getByRole('searchbox', { name: 'Search', exact: true }).fill('green')
    await page.getByText('Nothing found').waitFor()
    await page.getByLabel('Any session').selectOption('Codex · Paginate the archive, 20 posts to a page')
    await page.getByLabel('Tool output too').check()
    await expect.poll(hits).toEqual([expect.stringContaining('Output')])
  })

  it('is drawn in Chinese, in the dark and in a narrow window', async () => {
    const page = await openTab({ locale: 'zh-CN', colorScheme: 'dark' })
    expect(await region(page, '被拦截的调用').innerText()).toContain('当前对话 被拦截')
    await screenshot(page, 'dark-zh')
    await lane(page, 'Paginate').locator('.as-heading').click()
    await page.getByRole('button', { name: '交接摘要' }).click()
    await page.getByLabel('交接摘要').getByText('pagination.ts').waitFor()
    await screenshot(page, 'dark-zh-brief')

    await page.setViewportSize({ width: 430, height: 900 })
    await lane(page, 'Paginate').locator('.as-heading').click()
    await expect
      .poll(() =>
        page.locator('.as-tab').evaluate((tab) => tab.clientWidth > 300 && tab.scrollWidth <= tab.clientWidth),
      )
      .toBe(true)
    await screenshot(page, 'narrow')
  })

  it('binds a session, and puts a takeover in the composer after what is there', async () => {
    const page = await openTab()
    await composer(page).fill('Be quick.')
    await lane(page, 'Paginate').locator('.as-heading').click()
    await page.getByRole('button', { name: 'Bind to this chat' }).click()
    await page.getByRole('button', { name: 'Unbind' }).waitFor()
    await page.getByRole('button', { name: 'Take over' }).click()

    await composer(page).and(page.locator(':focus')).getByText('Take over').or(page.locator('textarea:focus')).waitFor()
    const request = await composer(page).evaluate((box: HTMLElement) =>
      'value' in box ? String(box.value) : box.innerText,
    )
    const id = /^Be quick\.\n+Take over Codex session (\S+):/.exec(request)?.[1]
    const { toolResults } = await web.run(chat, 'Which is bound?', [call('agent_target', { action: 'current' }), DONE])
    expect(toolResults.at(-1)).toContain(`codex ${id}`)
  })

  itOnNewest('releases a claim, and switches the mode and the participants', async () => {
    const page = await openTab()
    const mode = async () => JSON.stringify(await web.command(chat, '/sync'))
    await page.getByRole('button', { name: 'Release src/feed' }).click()
    await region(page, 'Claims').getByText('None').waitFor()

    await page.getByRole('checkbox', { name: 'WorkBuddy' }).click()
    await expect.poll(mode).toContain('Hears from: dsh, codex, claude-code')
    await page.getByRole('radio', { name: 'Off' }).click()
    await lane(page, TITLE).waitFor({ state: 'detached' })
    expect(await mode()).toContain('Mode: off')

    await web.command(chat, '/sync both all')
    await lane(page, TITLE).waitFor()
  })

  itOnNewest("shows a line as it is appended, and a peer's HTML as text", async () => {
    const page = await openTab()
    codex((session) => session.at(Date.now()).finish().prompt(HTML))

    await lane(page, 'Paginate').getByText(HTML).waitFor()
    await lane(page, 'Paginate').locator('.as-mark').last().click()
    await page.locator('.as-detail').getByText(HTML).waitFor()
    expect(await page.locator('.as-tab img').count()).toBe(0)
    expect(await page.title()).not.toBe('666')
  })

  it('makes no request while the page is hidden, and only that for the mode while the tab is', async () => {
    const page = await openTab()
    await page.clock.install()
    const setHidden = (value: boolean) =>
      page.evaluate((hidden) => {
        Object.defineProperty(document, 'hidden', { value: hidden, configurable: true })
        document.dispatchEvent(new Event('visibilitychange'))
      }, value)
    const endpoints: string[] = []
    page.on('request', (request) => {
      if (request.url().endsWith('/agent-sync/ask'))
        endpoints.push((request.postDataJSON() as { payload: { endpoint: string } }).payload.endpoint)
    })
    async function requestsInTenMinutes(): Promise<string[]> {
      await page.evaluate(() => fetch('/'))
      const before = endpoints.length
      for (let minute = 0; minute < 10; minute++) await page.clock.fastForward(MINUTE)
      await page.evaluate(() => fetch('/'))
      return endpoints.slice(before)
    }

    await setHidden(true)
    expect(await requestsInTenMinutes()).toEqual([])
    await setHidden(false)
    await expect.poll(requestsInTenMinutes).toContain('overview')
    await page.getByRole('tab', { name: 'Chat' }).click()
    expect((await requestsInTenMinutes()).filter((name) => name !== 'status')).toEqual([])
  })

  it('leaves the page standing when its data cannot be drawn, or its channel is refused', async () => {
    const page = await openTab()
    await page.route('**/agent-sync/ask', async (route) => {
      const response = await route.fetch()
      await route.fulfill({ response, body: (await response.text()).replace('"lanes":', '"renamed":') })
    })
    await page.getByRole('alert').getByText('cannot be drawn').waitFor()

    await page.unrouteAll({ behavior: 'ignoreErrors' })
    await page.route('**/agent-sync/ask', (route) => route.fulfill({ status: 404 }))
    await page.getByRole('tab', { name: 'Chat' }).click()
    await page.getByText('The feed is written.').waitFor()
    await syncTab(page).click()
    await page.getByRole('alert').getByText('gets no data').waitFor()
  })
})

itOnNewest('shows a session with no sign of life as such, until the person marks it as over', async () => {
  const world = await createWorld()
  await installPlugin(world, 'web')
  const write = writeSession(world, workbuddySession, Date.now() - 90 * MINUTE)
  write((session) => session.prompt('Sweep the windows').start('python sweep.py'))
  const web = await startDshWeb(world)
  const chat = await createChat(world, web)
  await web.run(chat, 'Hello', [DONE])
  await web.rpc('session.rename', { sessionId: chat, title: TITLE })
  const page = await openChat(world, web, TITLE)
  await syncTab(page).click()

  await lane(page, 'Sweep').getByText('No sign of life since').click()
  await screenshot(page, 'no-sign-of-life')
  await page.getByRole('button', { name: 'Mark as over' }).click()
  await page.getByText('No sign of life since').waitFor({ state: 'detached' })
  expect(await page.getByRole('alert').count()).toBe(0)
})

itOnNewest('says what to do when no other agent has worked, and names a bad setting', async () => {
  const world = await createWorld()
  await installPlugin(world, 'web')
  const web = await startDshWeb(world)
  const chat = await createChat(world, web)
  await web.run(chat, 'Hello', [{ status: 400, text: 'The model is unavailable' }])
  await web.rpc('session.rename', { sessionId: chat, title: TITLE })
  const page = await openChat(world, web, TITLE)
  await syncTab(page).click()

  await page.getByText('Start Codex, WorkBuddy or another DSH chat').waitFor()
  expect(await lane(page, TITLE).innerText()).toMatch(/Failed.*The model is unavailable/s)
  await page.locator('.as-checks summary').click()
  await screenshot(page, 'empty')

  await world.write(join(dataFolder(world), 'config.json'), '{ "gate": "maybe" }')
  await page.getByRole('alert').getByText('"gate" is "maybe"').waitFor()
  await screenshot(page, 'bad-setting')
})
