// What the person sees of a chat's mode, outside the Sync tab.
import { join } from 'node:path'
import { call, say } from '@agent-sync/testkit/model'
import type { Page } from 'playwright-core'
import { expect, it } from 'vitest'
import { createWorld, dshRelease, openPage, startDshWeb } from '../support/index.ts'
import { installPlugin, itOnNewest, profileFolder } from './rig.ts'
import { composer, createChat, openChat, screenshot } from './tab-rig.ts'

const DONE = say('Done.')
const modeLine = (page: Page) => page.locator('.as-mode')

async function setUp() {
  const world = await createWorld()
  await installPlugin(world, 'web')
  return { world, web: await startDshWeb(world) }
}

async function send(page: Page, text: string): Promise<void> {
  await composer(page).fill(text)
  await page.keyboard.press('Enter')
}

it('answers /sync in a new chat, and takes the mode along to another workspace', async () => {
  const { world, web } = await setUp()
  const page = await openPage(world, web.url, { locale: 'zh-CN' })
  const shows = (text: string) => modeLine(page).getByText(text).waitFor()

  await send(page, '/sync 双向')
  await shows('双向')
  await send(page, '/sync 关掉')
  await shows('没有做任何更改。 用法：/sync [双向')
  await screenshot(page, `${dshRelease}-refused`)
  await send(page, '/sync 关闭')
  await shows('私密对话 · 关闭')

  const diary = join(world.root, 'diary')
  await world.write(join(diary, 'today.md'), '\n')
  await web.rpc('workspace.create', { path: diary })
  await page.getByRole('button', { name: '选择工作区' }).click()
  const moved = page.waitForResponse((response) => response.request().postData()?.includes('movedFrom') ?? false)
  await page.getByRole('menuitem', { name: 'diary' }).click()
  await moved
  await shows('私密对话 · 关闭')
  await screenshot(page, `${dshRelease}-new-chat`)

  const { requests } = world.model.script([say('Planned.')], { route: 'main' })
  await send(page, 'Plan the surprise party')
  await page.getByText('Planned.').waitFor()
  await send(page, '/sync see only')
  await shows('私密对话 · 只看')
  await page.getByText('同步模式：只看').first().waitFor()
  await screenshot(page, `${dshRelease}-private`)

  const { text } = await web.run(await web.createSession(), 'Look around', [
    call('agent_chat', { all: true }),
    call('agent_target', { all: true }),
    DONE,
  ])
  expect(requests[0]?.text).toContain(diary)
  expect(text).not.toMatch(/party|diary/)
  expect(text).not.toMatch(/^- dsh /m)
})

itOnNewest('shows that a phrase or the model has made a chat private, until it is shared again', async () => {
  const { world, web } = await setUp()
  const chat = await createChat(world, web)
  await web.run(chat, 'Hello', [DONE])
  await web.rpc('session.rename', { sessionId: chat, title: 'Greetings' })
  const page = await openChat(world, web, 'Greetings', { colorScheme: 'dark' })

  await web.run(chat, "Don't sync this chat", [DONE])
  await modeLine(page).getByText('Private chat · Off').waitFor()
  await send(page, '/sync two-way')
  await modeLine(page).waitFor({ state: 'detached' })

  await web.run(chat, 'The others need not know of this', [call('sync_mode', { mode: 'off' }), DONE])
  await modeLine(page).getByText('Private chat · Off').waitFor()
  await screenshot(page, 'private-dark')
})

itOnNewest('says in a new chat that /sync changed nothing, when a setting is wrong', async () => {
  const world = await createWorld()
  await installPlugin(world, 'web')
  await world.write(
    join(profileFolder(world, 'web'), 'cordis.patch.yml'),
    '[{ id: agent-sync, config: { gaet: warn } }]',
  )
  const page = await openPage(world, (await startDshWeb(world)).url)

  await send(page, '/sync off')

  expect(await modeLine(page).innerText()).toMatch(/^Nothing was changed\..*gaet/)
})
