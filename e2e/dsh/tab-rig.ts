// A DSH chat open in Chromium.
import { join } from 'node:path'
import type { BrowserContextOptions, Page } from 'playwright-core'
import { type DshWeb, openPage, type World } from '../support/index.ts'

/** The sidebar lists a chat under its workspace only if it was created there. */
export async function createChat(world: World, web: DshWeb): Promise<string> {
  const { workspace } = await web.rpc<{ workspace: { workspaceId: string } }>('workspace.create', {
    path: world.project,
  })
  return (await web.rpc<{ sessionId: string }>('session.create', { workspaceId: workspace.workspaceId })).sessionId
}

export async function openChat(
  world: World,
  web: DshWeb,
  title: string,
  options?: BrowserContextOptions,
): Promise<Page> {
  const page = await openPage(world, web.url, options)
  await page.getByText(title, { exact: true }).first().click()
  await syncTab(page).waitFor()
  return page
}

/** Set SCREENSHOTS to a folder to keep a picture of each state. */
export async function screenshot(page: Page, name: string): Promise<void> {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) })
}

export function composer(page: Page) {
  return page.locator('textarea, [contenteditable=true]').last()
}

export function syncTab(page: Page) {
  return page.getByRole('tab', { name: /^(Sync|同步)( \(\d+\))?$/ })
}
