// Each screen and action of the page, for every mount. The tests share one page and one project, and run in order.
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { status } from '@agent-sync/core'
import type { Locator, Page } from 'playwright-core'
import { afterEach, beforeAll, beforeEach, expect, it } from 'vitest'
import type { World } from '../support/index.ts'
import { CONFIG, PAGE_SIZE, type Scene } from './scene.ts'

export interface Mounted {
  world: World
  scene: Scene
  page: Page
  /** Ends what serves the page, and gives a function that starts it again. */
  cut: () => Promise<() => Promise<unknown>>
}

const HTML = '<img src=x onerror="document.title = 666"> ![x](http://127.0.0.1:1/x.png)'

export const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true })
export const button = (within: Pick<Page, 'getByRole'>, name: string) =>
  within.getByRole('button', { name, exact: true })
export const lane = (page: Page, text: string) => page.locator('.as-lane', { hasText: text })
export const textOf = (locator: Locator) => expect.poll(() => locator.innerText())

export function testScreens(mounted: () => Mounted): void {
  let { world, scene, page } = {} as Mounted
  const errors: Error[] = []
  const concern = (kind: string) => page.locator(`[data-concern=${kind}]`)
  const notice = () => page.locator('.as-notice')
  const searchBox = () => page.getByRole('searchbox', { name: 'Search', exact: true })
  const claims = () =>
    status(scene.sync, { participant: 'user', cwd: world.project }, { limit: 0 }).claims.map(
      ({ participant, paths }) => `${participant} ${paths[0]?.slice(world.project.length + 1)}`,
    )

  beforeAll(() => {
    ;({ world, scene, page } = mounted())
    page.on('pageerror', (error) => errors.push(error))
  })
  beforeEach(() => button(page, 'Timeline').click())
  afterEach(() => expect(errors).toEqual([]))

  it('puts what needs attention first at every width, and keeps live sessions in view', async () => {
    await textOf(region(page, 'Needs attention')).toMatch(/Overwritten.*footnote syntax.*Stopped.*No sign of life/s)
    expect(await concern('stop').innerText()).toMatch(/WorkBuddy was stopped.*Codex claimed it.*Codex changed it/s)
    await textOf(region(page, 'Health')).toContain('All well')

    for (const width of [400, 800, 1360]) {
      await page.setViewportSize({ width, height: 600 })
      const top = async (name: string) => (await region(page, name).boundingBox())!.y
      await page.locator('.as-root').evaluate((root) => root.scrollTo(0, 0))
      await expect.poll(() => top('Needs attention')).toBeLessThan(400)
      expect(await top('Needs attention')).toBeLessThanOrEqual(Math.min(await top('Claims'), await top('Timeline')))
      expect(await page.locator('.as-root').evaluate((root) => root.scrollWidth - root.clientWidth)).toBe(0)
      await page.locator('.as-root').evaluate((root) => root.scrollTo(0, root.scrollHeight))
      expect(await top('Live sessions')).toBeGreaterThanOrEqual(0)
    }
    await page.setViewportSize({ width: 1360, height: 860 })
  })

  it('filters the lanes, and never the live sessions', async () => {
    const titles = () => expect.poll(() => page.locator('.as-lane .as-heading strong').allInnerTexts())
    await page.getByLabel('Any agent').selectOption('WorkBuddy')
    await titles().toHaveLength(2)
    await page.getByLabel('Filter by title').fill('about')
    await titles().toEqual(['Translate the About page into Chinese'])
    expect(await region(page, 'Live sessions').innerText()).toContain('Paginate')
    await page.getByLabel('Filter by title').press('Escape')
    await page.getByLabel('Any agent').selectOption('')
    await lane(page, 'Paginate').waitFor()
  })

  it('opens a conversation at a mark, from the keyboard alone, and renders its brief', async () => {
    await lane(page, 'Paginate').locator('.as-heading').focus()
    for (const key of ['Tab', 'Home', 'ArrowRight', 'ArrowRight', 'ArrowRight', 'Enter']) await page.keyboard.press(key)
    await textOf(page.locator('[aria-current=true]')).toMatch(/exit 1 · 1 min 35 s.*expected 20 posts/s)
    expect(await page.getByRole('log').innerText()).toMatch(/Paginate the archive.*counts one post twice/s)

    await button(page, 'Brief').click()
    await textOf(region(page, 'Files changed')).toContain('src/pagination.ts')
    scene.codex.does((session) => session.at(Date.now()).finish().edit('src/late.ts'))
    await textOf(region(page, 'Files changed')).toContain('src/late.ts')
    await button(page, 'Its changes').click()
    await textOf(page.locator('.as-changes')).toContain('src/late.ts')
  })

  it('leads from a stop and from a contested file to their session and their diff', async () => {
    await button(concern('stop'), 'Diff').click()
    await textOf(page.locator('.as-changes [aria-current]')).toContain('+export const routes = [archive]')
    await button(concern('stop'), 'WorkBuddy').click()
    await textOf(page.getByRole('log').locator('[aria-current]')).toMatch(/src\/routes\.ts.*stopped/s)
    await button(page, '← Back').click()
    await page.locator('.as-changes').waitFor()

    await button(page, 'Diff src/config.ts').click()
    await textOf(page.locator('.as-changes')).toMatch(
      /locales\.js.*- {2}postsPerPage.*Cannot be undone: no hook saw it/s,
    )
    await button(region(page, 'Contested files'), 'Codex').click()
    await textOf(page.locator('.as-session')).toContain('Paginate')
  })

  it('undoes an overwrite after a preview, once, and keeps later work', async () => {
    const later = '// Saved later\n'
    await world.write('src/config.ts', CONFIG + later)
    await button(concern('overwrite'), 'Undo…').click()
    await textOf(page.getByRole('group', { name: 'What the undo will do' })).toMatch(
      /edits src.config.*\+ {2}postsPer/s,
    )
    expect(await world.read('src/config.ts')).toBe(CONFIG + later)

    await button(page, 'Undo this change').dblclick()
    await concern('overwrite').waitFor({ state: 'detached' })
    expect(await world.read('src/config.ts')).toBe(CONFIG.replace('  author', `${PAGE_SIZE}  author`) + later)
    await button(notice(), 'Redo').click()
    await textOf(notice()).toContain('is back')
    expect(await world.read('src/config.ts')).toBe(CONFIG + later)
  })

  it('searches, with filters and in tool output, and leads from a hit to its session and its diff', async () => {
    const hits = () => expect.poll(() => page.locator('.as-hits > li').allInnerTexts())
    await searchBox().fill('"footnotes"')
    await page.getByLabel('Any kind').selectOption('Answer')
    await hits().toEqual([expect.stringMatching(/Claude Code\s+Upgrade the Markdown.*plugin API\. All 42/s)])
    await page.locator('.as-hit').click()
    await hits().toEqual([expect.stringContaining('plugin API.\nAll 42')])
    await searchBox().dispatchEvent('keydown', { key: 'Escape', isComposing: true })
    await button(page.locator('.as-hits'), 'Claude Code').click()
    await textOf(page.locator('[aria-current=true]')).toContain('All 42 render tests pass')

    await button(page, '← Back').click()
    await page.getByLabel('Any kind').selectOption('Edit')
    await button(page.locator('.as-hits'), 'Diff').click()
    await textOf(page.locator('.as-changes')).toContain('src/footnotes.ts')

    await button(page, 'Timeline').click()
    await searchBox().fill('green')
    await page.getByText('Nothing found').waitFor()
    await page.getByLabel('Any session').selectOption('Codex · Paginate the archive, 20 posts to a page')
    await page.getByLabel('Tool output too').check()
    await hits().toEqual([expect.stringContaining('18 archive specs are green')])
  })

  it('adds a hit as it is written, with its match in view on a phone', async () => {
    await page.setViewportSize({ width: 400, height: 860 })
    await searchBox().fill('回归')
    await page.getByText('Nothing found').waitFor()
    scene.claude.does((session) =>
      session.at(Date.now()).prompt(`${'先把各个模块逐一检查一遍，'.repeat(12)}再跑回归测试`),
    )
    await page.locator('.as-root').evaluate((root) => root.scrollTo(0, 0))
    const mark = (await page.locator('.as-hit mark').boundingBox())!
    const text = (await page.locator('.as-hit').boundingBox())!
    expect(mark.y + mark.height).toBeLessThanOrEqual(text.y + text.height)
    expect(mark.y).toBeLessThan(700)
    expect(mark.x + mark.width).toBeLessThanOrEqual(text.x + text.width)
    await page.setViewportSize({ width: 1360, height: 860 })
  })

  it('sends a note to one agent or to all, shows its receipt, and replies, pins and resolves', async () => {
    const notes = region(page, 'Notes')
    const note = (text: string) => notes.getByRole('listitem').filter({ hasText: text })
    await notes.getByLabel('To', { exact: true }).selectOption('Codex · Paginate the archive, 20 posts to a page')
    await notes.getByLabel('Note', { exact: true }).fill('Use 25 posts')
    await button(notes, 'Send').dblclick()
    await textOf(note('Use 25')).toMatch(/You → Codex.*Queued/s)
    expect(await scene.workbuddy.news()).not.toContain('Use 25 posts')
    expect(await scene.codex.news()).toContain('Use 25 posts')
    await textOf(note('Use 25')).toContain('Delivered')

    await button(concern('note'), 'Reply').click()
    await concern('note').getByRole('textbox').fill('Keep it')
    await page.keyboard.press('Control+Enter')
    await concern('note').waitFor({ state: 'detached' })
    expect(await scene.claude.news()).toContain('Keep it')

    await notes.getByLabel('To', { exact: true }).selectOption('')
    await notes.getByLabel('Note', { exact: true }).fill('No new dependencies')
    await button(notes, 'Send').click()
    await button(note('No new'), 'Pin').click()
    await textOf(note('No new')).toContain('Pinned')
    await button(note('No new'), 'Resolve…').dblclick()
    await textOf(note('No new')).toContain('It will reach nobody')
    await button(note('No new'), 'Resolve').click()
    await note('No new').waitFor({ state: 'detached' })
    expect(await scene.workbuddy.news()).not.toContain('No new dependencies')
  })

  it('releases one claim on a double click, gives it back, and makes one', async () => {
    const panel = region(page, 'Claims')
    expect(await panel.innerText()).toMatch(/1 h 2\d min left/)
    await button(panel, 'Release src/routes.ts').dblclick({ delay: 150 })
    await textOf(notice()).toContain('Released src/routes.ts')
    expect(claims()).toEqual(['codex src/archive'])
    await button(notice(), 'Give it back').click()
    await expect.poll(claims).toHaveLength(2)

    await button(panel, 'New claim').click()
    await panel.getByRole('textbox', { name: 'File or folder' }).fill('src/archive')
    await page.keyboard.press('Enter')
    await textOf(panel.getByRole('alert')).toContain('Codex claimed it')
    await button(panel, 'End that claim and take it').click()
    await expect.poll(() => claims().sort()).toEqual(['codex src/routes.ts', 'user src/archive'])
  })

  it('dismisses a dead run, and clears a stop from the list', async () => {
    await button(concern('dead'), 'Mark as over…').click()
    await textOf(concern('dead')).toContain('No process is ended')
    await button(concern('dead'), 'Mark as over').click()
    await concern('dead').waitFor({ state: 'detached' })
    expect(await region(page, 'Live sessions').innerText()).not.toContain('Check every link')

    await button(concern('stop'), 'Clear').click()
    await button(page, '1 cleared').click()
    await button(concern('stop'), 'Bring back').click()
    await button(concern('stop'), 'Clear').waitFor()
  })

  it("shows a peer's HTML as text, and a failure though a success follows at once", async () => {
    const peer = scene.agent('codex')
    peer.does((session) => session.prompt(HTML).run('make a', { exitCode: 2 }).run('make b').conclude(HTML))
    await lane(page, '<img').locator('.as-mark[data-outcome=failed]').click()
    await page.getByRole('log').getByText(HTML).first().waitFor()
    await button(page, 'Brief').click()
    await textOf(region(page, 'Last conclusion')).toContain(HTML)
    expect(await page.locator('.as-root img').count()).toBe(0)
    expect(await page.title()).not.toBe('666')
  })

  it('pages through a long conversation, writes to its session, and looks a file up', async () => {
    const peer = scene.agent('codex')
    peer.does((session) => {
      session.prompt('Rename everything')
      for (let n = 1; n <= 120; n++) session.edit(`lib/${n}.ts`)
      return session.conclude('All renamed.')
    })
    await lane(page, 'All renamed.').locator('.as-heading').click()
    await button(page, '↑ Earlier').click()
    await textOf(page.getByRole('log')).toMatch(/Rename everything(?!.*All renamed)/s)
    await button(page, 'To the end').click()
    await textOf(page.getByRole('log')).toContain('All renamed.')

    await button(page, 'Write a note').click()
    await page.keyboard.type('Thanks')
    await button(region(page, 'Session'), 'Send').click()
    await expect.poll(() => peer.news()).toContain('Thanks')

    await button(page, 'Changes').click()
    await page.getByRole('searchbox', { name: 'File or folder' }).fill('lib/7.ts')
    await expect.poll(() => page.locator('.as-changes .as-path').allInnerTexts()).toEqual(['lib/7.ts'])
  })

  it('says when the store is locked or the server is gone, and recovers', async () => {
    const alert = page.locator('.as-alert')
    const rival = new DatabaseSync(join(scene.sync.folder, 'bus.sqlite'), { timeout: 60_000 })
    rival.exec('BEGIN IMMEDIATE')
    await textOf(alert).toContain('locked the store')
    await button(page, 'Release src/routes.ts').click()
    await textOf(notice()).toContain('Nothing was changed')
    rival.close()
    await alert.waitFor({ state: 'detached' })
    expect(claims()).toHaveLength(2)

    const restart = await mounted().cut()
    await textOf(alert).toContain('No connection')
    scene.agent('codex').does((session) => session.prompt('Begun meanwhile'))
    await restart()
    await lane(page, 'Begun meanwhile').waitFor()
    expect(await alert.count()).toBe(0)
  })
}
