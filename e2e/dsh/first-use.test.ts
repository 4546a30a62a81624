// What a new user of the newest DSH does, from the README's install onwards.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { call, say } from '@agent-sync/testkit/model'
import { expect } from 'vitest'
import { createWorld, installCli, openPage, setUpCodex, startDshWeb } from '../support/index.ts'
import { installPlugin, itOnNewest, STOPPED } from './rig.ts'
import { createChat, openChat, screenshot, syncTab } from './tab-rig.ts'

itOnNewest("hears of Codex's edit, is stopped from overwriting it, takes over, and shows it all", async () => {
  const world = await createWorld({ files: { 'window.py': 'WINDOW = 30\n', 'check.sh': 'sleep 1; exit 4\n' } })
  world.env.AGENT_SYNC_WAIT_MS = '30000'
  const cli = await installCli(world)
  const codex = await setUpCodex(world)
  await world.run('dsh', ['--profile', 'web', '--dump-config'])
  await world.run('agent-sync', ['connect'])
  await codex.approveHooks()
  const web = await startDshWeb(world)
  const chat = await createChat(world, web)

  const { requests, toolResults } = await web.run(chat, 'Set the window to 45', [
    web.read('window.py'),
    async () => {
      await codex.run('Widen the window', [codex.edit('window.py', 'WINDOW = 30', 'WINDOW = 40'), say('Not finished.')])
      return web.write('window.py', 'WINDOW = 0\n')
    },
    call('agent_handoff', { takeOver: true }),
    web.shell('sed -i s/40/45/ window.py'),
    call('bash', { command: 'sh check.sh', description: 'Check', run_in_background: true }),
    ({ toolResults }) => call('job_output', { job_id: /bash-\w+/.exec(toolResults.at(-1) ?? '')?.[0], wait: true }),
    say('The window is 45, and the check fails.'),
  ])

  expect(toolResults[1]).toContain(STOPPED)
  expect(requests[2]?.messages.at(-1)).toEqual({
    role: 'user',
    text: expect.stringMatching(/Widen the window.*window\.py/s),
  })
  for (const fact of ['Widen the window', 'Not finished.', 'You have taken over'])
    expect(toolResults[2]).toContain(fact)
  expect(await world.read('window.py')).toBe('WINDOW = 45\n')
  await expect
    .poll(() => cli.json(['export']))
    .toContainEqual(expect.objectContaining({ command: 'sh check.sh', background: true, status: 'done', exitCode: 4 }))

  await web.rpc('session.rename', { sessionId: chat, title: 'The window' })
  const page = await openChat(world, web, 'The window')
  await syncTab(page).click()
  const codexLane = page.locator('.as-lane', { hasText: 'Widen the window' })
  expect(await codexLane.innerText()).toMatch(/Codex.*Not finished\./s)
  expect(await page.getByRole('region', { name: 'Needs attention' }).innerText()).toMatch(
    /window\.py.*Codex changed it/s,
  )
  await screenshot(page, 'first-use')
  expect(await cli.run(['doctor'])).toMatchObject({ exitCode: 0 })
})

itOnNewest('stops and starts again with its switch on the Plugins page', async () => {
  const world = await createWorld()
  await installPlugin(world, 'web')
  const web = await startDshWeb(world)
  const chat = await web.createSession()
  const page = await openPage(world, web.url)
  await page.getByRole('button', { name: 'Plugins', exact: true }).click()
  const toggle = page.getByRole('switch', { name: /Agent Sync/ })
  let turns = 0
  const tools = async () => (await web.run(chat, `Turn ${turns++}`, [say('Yes.')])).requests[0]?.tools

  await toggle.click()
  await expect.poll(tools).not.toContain('agent_watch')
  await toggle.click()
  await expect.poll(tools).toContain('agent_watch')

  const { toolResults } = await web.run(chat, 'Is syncing working?', [call('agent_watch'), say('It is.')])
  expect(toolResults[0]).toContain('"recentErrors":[]')
})

itOnNewest('has a title, a description and an icon on the Plugins page, in both languages', async () => {
  const world = await createWorld()
  await installPlugin(world, 'web')
  const web = await startDshWeb(world)

  for (const [locale, plugins, title, description] of [
    ['en-US', 'Plugins', 'Agent Sync', 'See, search and take over'],
    ['zh-CN', '插件', '智能体同步', '查看、搜索并接手'],
  ] as const) {
    const page = await openPage(world, web.url, { locale })
    await page.getByRole('button', { name: plugins, exact: true }).click()
    await page.getByText(title, { exact: true }).waitFor()
    await page.getByText(description).scrollIntoViewIfNeeded()
    await screenshot(page, `plugins-${locale}`)
    const icon = readFileSync(join(import.meta.dirname, '../../packages/dsh-plugin/icon.svg'), 'base64')
    expect(await page.locator(`img[src$="${icon}"]`).count()).toBe(1)
  }
})
