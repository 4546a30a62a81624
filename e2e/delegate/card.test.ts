// Set SCREENSHOTS to a folder to keep a picture of each state.
import { readFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { call, hold, say, type Step } from '@agent-sync/testkit/model'
import type { BrowserContextOptions, Page } from 'playwright-core'
import { afterAll, beforeAll, beforeEach, expect, it, onTestFinished } from 'vitest'
import { dshRelease, dshTools, openPage } from '../support/index.ts'
import { BRIEF, CHEAP, configure, DONE, FILES, FIX, openRig, settingsFile, type Rig } from './rig.ts'

const { edit, read, shell, write } = dshTools
const CHINESE_DARK: BrowserContextOptions = { locale: 'zh-CN', colorScheme: 'dark' }

let rig: Rig
beforeAll(async () => void (rig = await openRig('plugin')))
beforeEach(async () => {
  await rig.world.run('git', ['checkout', '.'])
  await rig.world.run('git', ['clean', '-fd'])
  await configure(rig.world, CHEAP)
})
afterAll(() => rig.world.close())

/** Types a prompt into a new chat, on which the lead delegates each brief in turn. */
async function delegateInPage(briefs: object[], coderSteps: Step[], options?: BrowserContextOptions) {
  const { world, web } = rig
  const scale = process.env.SCREENSHOTS ? 1.5 : 1
  const page = await openPage(world, web.url, {
    viewport: { width: 1200, height: 1100 },
    deviceScaleFactor: scale,
    ...options,
  })
  const errors: Error[] = []
  page.on('pageerror', (error) => errors.push(error))
  onTestFinished(async ({ task }) => {
    if (task.result?.state === 'fail') await screenshot(page, 'failed')
    await page.context().browser()?.close()
    expect(errors).toEqual([])
  })

  async function prompt(next: object[], steps: Step[], answer: string, more: Step[] = []) {
    const calls = next.map((brief) => ({
      ...call('delegate_coding', { ...BRIEF, ...brief }),
      usage: { inputTokens: 900, outputTokens: 60 },
    }))
    const scripts = [
      world.model.script([...calls, ...more, say(answer)], { route: 'main' }),
      world.model.script(steps, { route: 'cheap' }),
    ]
    onTestFinished(() => scripts.forEach(({ remaining }) => void remaining.splice(0)))
    const composer = page.locator('textarea:enabled, [contenteditable=true]').last()
    await composer.fill('Have the coder fix sum')
    await composer.press('Enter')
    return scripts[0]!
  }

  const asked = page.waitForRequest((request) => !!request.postData()?.includes('"endpoint":"usage"'), { timeout: 0 })
  const sessionId = asked.then(
    (request) => /"sessionId":"(.*?)"/.exec(request.postData() ?? '')?.[1] ?? '',
    () => '',
  )
  await prompt(briefs, coderSteps, 'Reviewed.')
  const card = page.locator('.dc-card')
  return {
    page,
    card,
    prompt,
    sessionId,
    shows: (text: string | RegExp) => card.getByText(text).first().waitFor(),
    button: (name: string | RegExp) => card.getByRole('button', { name, exact: true }),
    files: () => card.locator('.dc-file code').allInnerTexts(),
    /** A DSH that folds finished turns has moved the cards by then. */
    turnEnds: async () => {
      await page.getByText('Reviewed.').waitFor()
      if (dshRelease === 'newest') await page.locator('[data-turn-tail] .dc-card').first().waitFor()
    },
  }
}

async function screenshot(page: Page, name: string): Promise<void> {
  if (!process.env.SCREENSHOTS) return
  const path = join(process.env.SCREENSHOTS, `${dshRelease}-${name}`)
  await page.screenshot({ path: `${path}-page.png` })
  if (name !== 'failed')
    await page
      .locator('.dc-card')
      .last()
      .screenshot({ path: `${path}.png` })
}

it("streams, survives a reload, shows the diff, undoes it and opens the coder's session", async () => {
  const task = 'sum(a, b) in src/sum.js subtracts. Make it add, and export it from a new src/index.js.'
  const first = hold('I will add the export first.', write('src/index.js', "export { sum } from './sum.js'\n"))
  const repair = hold('The operator is still a minus.', read('src/sum.js'))
  const report = say('sum now adds, and src/index.js exports it.\nSTATUS: DONE')
  const steps = [first, say('STATUS: DONE'), repair, edit('src/sum.js', 'a - b', 'a + b'), report]
  const { page, card, shows, button, files, turnEnds, prompt } = await delegateInPage(
    [{ task, acceptance: 'node check.js && echo 1 passed' }],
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
  await shows(/^\d+ s · 3 steps · 2,400 tokens in, 80 out$/)
  await screenshot(page, 'running')

  repair.release()
  await turnEnds()
  await shows('Passed · exit 0 · 1 repair')
  await shows('This session: coder 6,200 tokens, lead 1,070')
  await expect.poll(files).toEqual(['src/index.js', 'src/sum.js'])
  await button(/src\/sum\.js \+1 −1/).click()
  await shows('a + b')
  expect(await card.locator('[data-sign="+"]').allInnerTexts()).toEqual(['export const sum = (a, b) => a + b'])
  await page.mouse.move(0, 0)
  await screenshot(page, 'done')

  await button('Undo').dblclick()
  await shows('Restored 2 files.')
  expect(await rig.world.read('src/sum.js')).toBe(FILES['src/sum.js'])
  await expect.poll(() => card.getByRole('status').innerText()).toBe('Undone')
  await screenshot(page, 'undone')
  const lead = await prompt([], [], 'Noted.')
  await page.getByText('Noted.').waitFor()
  expect(lead.requests[0]?.text).toMatch(/The user undid a delegation[^]*restored: src\/sum\.js, src\/index\.js/)
  await button('Redo').click()
  await expect.poll(() => card.getByRole('status').innerText()).toBe('Done')
  expect(await rig.world.read('src/sum.js')).toContain('a + b')

  for (const title of ['Report', 'Acceptance output', 'Activity']) await card.getByText(title, { exact: true }).click()
  expect(await card.locator('pre').allInnerTexts()).toEqual(['1 passed', 'sum now adds, and src/index.js exports it.'])
  await shows('edit src/sum.js')
  await button('Open coder session').click()
  await page.getByText('You may change only').waitFor()
})

it('shows what went wrong, in Chinese and in the dark, keeps markup as text, and reaches every file', async () => {
  const markup = '<img src=x onerror="document.body.remove()">'
  const blocked = say(`${markup}\n状态：受阻\n需要：修改 notes.md 的权限`)
  const careless = shell(
    `for n in $(seq 201); do echo $n > src/$n.js; done; echo '${markup}' > notes.md; echo // > check.js`,
  )
  const { page, card, shows, button, files, turnEnds } = await delegateInPage(
    [{ task: '把 sum 改成加法。' }, { task: '更新说明文档。' }, { task: '修复 sum，不要改动测试。\n'.repeat(300) }],
    [DONE, DONE, DONE, write('notes.md', ''), shell('git add -A'), blocked, careless, DONE],
    { ...CHINESE_DARK, viewport: { width: 1200, height: 2200 } },
  )

  await turnEnds()
  expect(await card.getByRole('status').allInnerTexts()).toEqual(['验收未通过', '受阻', '范围外有改动'])
  await shows('修改 notes.md 的权限')
  await card.nth(1).getByText('报告').click()
  expect(await card.nth(1).locator('pre').innerText()).toBe(markup)
  for (const index of [0, 1]) await card.nth(index).getByText('过程').click()
  await shows('验收未通过，第 2 次修复')
  await shows('git add 被拒绝')
  await shows('改动了 203 个文件')
  expect((await files()).slice(0, 3)).toEqual(['check.js', 'notes.md', 'src/1.js'])
  await button(/^notes\.md/).click()
  await card.locator('.dc-diff').getByText(markup).waitFor()
  await shows('通过，但测试被改动过')
  await card.nth(2).locator('.dc-task').click()
  await screenshot(page, 'chinese-dark')

  await button('还原此文件').click()
  await shows('已还原 1 个文件')
  expect(await rig.world.read('notes.md')).toBe(FILES['notes.md'])
  await button('再显示 195 个').click()
  expect(await files()).toHaveLength(203)
  expect((await card.nth(2).boundingBox())?.height).toBeLessThan(1300)
  await rig.world.write('src/99.js', 'by the user\n')
  await button('撤销').click()
  await shows('已还原 200 个文件。1 个保持原样。')
  await shows('无法撤销：与之后的修改冲突')
})

it('offers the models that have a key, keeps the choice, and hears of an undo by the lead', async () => {
  await rm(settingsFile(rig.world))
  const options = dshRelease === 'newest' ? {} : CHINESE_DARK
  const { page, card, shows, button, turnEnds, prompt } = await delegateInPage([{}], [], options)
  await turnEnds()
  await card.getByRole('combobox').selectOption('cheap/small')
  expect((await card.locator('option:enabled').allInnerTexts()).sort()).toEqual(['cheap/small', 'main/big'])
  await button(/Use as coder|设为编码模型/).click()
  await shows(/from now on|今后由/)
  await screenshot(page, 'picker')
  expect(JSON.parse(await rig.world.read(settingsFile(rig.world)))).toEqual(CHEAP)

  await prompt([{}], [...FIX, DONE], 'Again.')
  await page.getByText('Again.').waitFor()
  await shows(/^(Done|已完成)$/)
  await prompt([], [], 'Taken back.', [call('undo_delegation')])
  await shows(/^(Undone|已撤销)$/)
})

it('shows the acceptance run and a cancel on a narrow page, and refuses Undo in plan mode', async () => {
  const { page, shows, button, sessionId } = await delegateInPage([{ acceptance: 'sleep 600' }], [...FIX, DONE], {
    colorScheme: 'dark',
    viewport: { width: 420, height: 900 },
  })
  await shows('Checking')
  await page.getByRole('button', { name: /Stop/ }).click()
  await shows('Cancelled')

  await page.reload()
  await rig.web.command(await sessionId, '/plan')
  await button('Undo').click()
  await shows('this session is in plan mode')
  await button(/src\/sum\.js/).click()
  await shows('a + b')
  await screenshot(page, 'cancelled')
})

it("opens the coder's session from a fork of the lead's", async () => {
  const { page, card, shows, button, turnEnds } = await delegateInPage([{}], [...FIX, DONE])
  await turnEnds()
  await page.getByText('1 subagent').waitFor()
  await page
    .getByRole('button', { name: /Branch|Fork/ })
    .last()
    .click()
  await page.getByText('1 subagent').waitFor({ state: 'hidden' })

  await card.getByText('Activity').click()
  await shows('edit src/sum.js')
  await button('Open coder session').click()
  await page.getByText('You may change only').waitFor()
})

it.runIf(dshRelease === 'newest')('has a title and an icon on the Plugins page', async () => {
  const page = await openPage(rig.world, rig.web.url, CHINESE_DARK)
  onTestFinished(() => page.context().browser()?.close())
  await page.getByText('插件', { exact: true }).first().click()
  await page.getByText('每次委派都能查看改动').waitFor()
  const icon = await readFile(new URL('../../packages/delegate-coder/icon.svg', import.meta.url), 'base64')
  expect(await page.content()).toContain(icon)
})

// The test rewrites the answer that holds the history, which only this release sends as one.
it.runIf(dshRelease === 'oldest')(
  'draws a result from an older version of ours, and an unknown one as text',
  async () => {
    const { page, shows, files, turnEnds } = await delegateInPage([{}], [...FIX, DONE])
    await turnEnds()
    async function reloadWith(change: (body: string) => string) {
      await page.route('**/api/session.history', async (route) => {
        await route.fulfill({ contentType: 'application/json', body: change(await (await route.fetch()).text()) })
      })
      await page.reload()
    }

    const added = new Set([
      'later',
      'checks',
      'notKept',
      'ended',
      'diff',
      'steps',
      'group',
      'check',
      'added',
      'removed',
    ])
    const older = (key: string, value: unknown) =>
      added.has(key) || (key === 'id' && /^\w{8}$/.test(String(value))) ? undefined : value
    await reloadWith((body) => JSON.stringify(JSON.parse(body, older)))
    await shows('no longer kept')
    expect(await files()).toEqual(['src/sum.js'])

    await reloadWith((body) => body.replace('"status":"DONE"', '"status":"NEW"'))
    await shows(/^model: cheap\/small\s+status: DONE/)
    expect(await page.getByText('Reviewed.').isVisible()).toBe(true)
  },
)

it('says that DSH is down, and after its restart lists and undoes the changes', async () => {
  const held = hold('One more thing.')
  const [options, words] =
    dshRelease === 'newest'
      ? [CHINESE_DARK, { down: '无法连接 DSH', ended: '已中断', undo: '撤销', undone: '已还原 2 个文件' }]
      : [{}, { down: 'DSH is not answering', ended: 'Interrupted', undo: 'Undo', undone: 'Restored 2 files' }]
  const { page, shows, button, files, sessionId } = await delegateInPage(
    [{}],
    [...FIX, shell('echo new > src/new.js'), held],
    options,
  )
  await shows('One more thing.')
  await rig.web.stop('SIGKILL')
  await shows(words.down)
  await screenshot(page, 'down')

  await rig.web.restart()
  await rig.web.rpc('session.rename', { sessionId: await sessionId, title: 'Killed' })
  await page.goto(rig.web.url)
  await page.getByText('Killed', { exact: true }).first().click()
  await shows(words.ended)
  await expect.poll(files).toEqual(['src/new.js', 'src/sum.js'])
  await button(/src\/sum\.js/).click()
  await shows('a + b')
  await screenshot(page, 'interrupted')
  await button(words.undo).click()
  await shows(words.undone)
  expect(await rig.world.read('src/sum.js')).toBe(FILES['src/sum.js'])
})
