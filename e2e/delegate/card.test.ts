// Set SCREENSHOTS to a folder to keep a picture of each state.
import { join } from 'node:path'
import { call, hold, say, type Step } from '@agent-sync/testkit/model'
import type { BrowserContextOptions, Page } from 'playwright-core'
import { afterAll, beforeAll, beforeEach, expect, it, onTestFinished } from 'vitest'
import { dshRelease, dshTools, openPage } from '../support/index.ts'
import { BRIEF, DONE, FILES, FIX, openRig, type Rig } from './rig.ts'

const { edit, read, shell, write } = dshTools

let rig: Rig
beforeAll(async () => void (rig = await openRig('plugin')))
beforeEach(() => rig.world.write('src/sum.js', FILES['src/sum.js']))
afterAll(() => rig.world.close())

/** Types a prompt into a new chat, on which the lead delegates each brief in turn. */
async function delegateInPage(briefs: object[], coderSteps: Step[], options?: BrowserContextOptions) {
  const { world, web } = rig
  const page = await openPage(world, web.url, {
    viewport: { width: 1200, height: 1100 },
    deviceScaleFactor: 1.5,
    ...options,
  })
  onTestFinished(() => page.context().browser()?.close())
  const errors: Error[] = []
  page.on('pageerror', (error) => errors.push(error))
  const calls = briefs.map((brief) => call('delegate_coding', { ...BRIEF, ...brief }))
  world.model.script([...calls, say('Reviewed.')], { route: 'main' })
  world.model.script(coderSteps, { route: 'cheap' })
  const prompt = page.locator('textarea:enabled, [contenteditable=true]').last()
  await prompt.fill('Have the coder fix sum')
  await prompt.press('Enter')
  const card = page.locator('.dc-card')
  return { page, card, errors, shows: (text: string | RegExp) => card.getByText(text).first().waitFor() }
}

async function screenshot(page: Page, name: string): Promise<void> {
  if (!process.env.SCREENSHOTS) return
  await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-page.png`) })
  await page
    .locator('.dc-card')
    .last()
    .screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) })
}

it("streams, survives a reload and opens the coder's session", async () => {
  const task = 'sum(a, b) in src/sum.js subtracts. Make it add, and export it from a new src/index.js.'
  const first = hold('I will add the export first.', write('src/index.js', "export { sum } from './sum.js'\n"))
  const repair = hold('The operator is still a minus.', read('src/sum.js'))
  const report = say('sum now adds, and src/index.js exports it.\nSTATUS: DONE')
  const steps = [first, say('STATUS: DONE'), repair, edit('src/sum.js', 'a - b', 'a + b'), report]
  const { page, card, errors, shows } = await delegateInPage(
    [{ task }],
    steps.map((step) => ({ ...step, usage: { inputTokens: 1200, outputTokens: 40 } })),
  )

  await shows('I will add the export first.')
  expect(await card.locator('header').innerText()).toMatch(/Coder\s+cheap\/small\s+Working/)
  first.release()
  await shows('The operator is still a minus.')
  await page.reload()
  await shows('The operator is still a minus.')
  expect(await card.locator('.dc-log li').allInnerTexts()).toEqual([
    'I will add the export first.',
    'write src/index.js',
    'Created file',
    'STATUS: DONE',
    'Acceptance failed (exit 1). Repair 1 of 2.',
    'The operator is still a minus.',
  ])
  await screenshot(page, 'running')

  repair.release()
  await page.getByText('Reviewed.').waitFor()
  await shows('Passed · exit 0 · 1 repair')
  expect(await card.locator('.dc-list code').allInnerTexts()).toEqual(['src/index.js', 'src/sum.js'])
  await screenshot(page, 'done')

  await page.reload()
  await shows('Done')
  expect(await card.locator('pre').isVisible()).toBe(false)
  await card.getByText('Report').click()
  expect(await card.locator('pre').innerText()).toBe('sum now adds, and src/index.js exports it.')
  await screenshot(page, 'reloaded')
  await card.getByText('Activity').click()
  await shows('edit src/sum.js')

  await card.getByRole('button', { name: 'Open coder session' }).click()
  await page.getByText('You may change only').waitFor()
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, 'coder-session.png') })
  expect(errors).toEqual([])
})

it('shows what went wrong, in Chinese and in the dark, and keeps markup as text', async () => {
  const markup = '<img src=x onerror="document.body.remove()">'
  const blocked = say(`${markup}\nSTATUS: BLOCKED\nNEED: 修改 notes.md 的权限`)
  const { page, card, shows } = await delegateInPage(
    [
      { task: '把 sum 改成加法。' },
      { task: '更新说明文档。' },
      { task: `修复 sum。${'保持导出名不变，不要改动测试。'.repeat(12)}` },
    ],
    [DONE, DONE, DONE, write('notes.md', ''), blocked, ...FIX, shell('echo A=1 >> .env'), DONE],
    { locale: 'zh-CN', colorScheme: 'dark', viewport: { width: 1200, height: 1900 } },
  )

  await page.getByText('Reviewed.').waitFor()
  expect(await card.getByRole('status').allInnerTexts()).toEqual(['验收未通过', '受阻', '范围外有改动'])
  await shows('修改 notes.md 的权限')
  await card.nth(1).getByText('报告').click()
  expect(await card.nth(1).locator('pre').innerText()).toBe(markup)
  expect(await card.nth(2).locator('.dc-list code').allInnerTexts()).toEqual(['src/sum.js', '.env'])
  await expect.poll(() => card.getByRole('button', { name: '打开编码会话' }).count()).toBe(3)
  await screenshot(page, 'chinese-dark')
})

it('shows the acceptance run, and after a cancel still finds the coder', async () => {
  const { page, card, shows } = await delegateInPage([{ acceptance: 'sleep 600' }], [...FIX, DONE], {
    colorScheme: 'dark',
    viewport: { width: 520, height: 900 },
  })

  await shows('Checking')
  await page.getByRole('button', { name: /Stop/ }).click()
  await shows('Cancelled')
  await page.reload()
  await shows('cheap/small')
  await shows('src/sum.js')
  await screenshot(page, 'cancelled')
  await card.getByRole('button', { name: 'Open coder session' }).click()
  await page.getByText('You may change only').waitFor()
})

it("opens the coder's session from a fork of the lead's", async () => {
  const { page, card, shows } = await delegateInPage([{}], [...FIX, DONE])
  await page.getByText('Reviewed.').waitFor()
  await page.getByText('1 subagent').waitFor()
  await page
    .getByRole('button', { name: /Branch|Fork/ })
    .last()
    .click()
  await page.getByText('1 subagent').waitFor({ state: 'hidden' })

  await card.getByText('Activity').click()
  await shows('edit src/sum.js')
  await card.getByRole('button', { name: 'Open coder session' }).click()
  await page.getByText('You may change only').waitFor()
})

it.runIf(dshRelease === 'oldest')(
  'falls back to the plain result when the card cannot be drawn, and the page lives on',
  async () => {
    const { page, shows } = await delegateInPage([{}], [...FIX, DONE])
    await shows('Passed')

    await page.route('**/api/session.history', async (route) => {
      const body = await (await route.fetch()).text()
      await route.fulfill({ contentType: 'application/json', body: body.replace('"status":"DONE"', '"status":"NEW"') })
    })
    await page.reload()
    await shows(/^model: cheap\/small\s+status: DONE/)
    expect(await page.getByText('Reviewed.').isVisible()).toBe(true)
  },
)
