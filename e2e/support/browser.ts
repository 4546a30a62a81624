import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { type BrowserContextOptions, chromium, type Page } from 'playwright-core'
import type { World } from './world.ts'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe']

/** Opens `url` in a headless Chromium that closes with the world. Options include `locale` and `colorScheme`. */
export async function openPage(world: World, url: string, options?: BrowserContextOptions): Promise<Page> {
  const browser = await chromium.launch({
    executablePath: findChromium(world.env.PATH),
    env: world.env,
    args: [
      '--disable-background-networking',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
    ],
  })
  world.onClose(() => browser.close())
  const page = await browser.newPage({ locale: 'en-US', viewport: { width: 1280, height: 800 }, ...options })
  // With only loopback, Chromium says that it is offline, and DSH's page then waits to connect.
  await page.addInitScript(() => Object.defineProperty(navigator, 'onLine', { value: true }))
  await page.goto(url)
  return page
}

function findChromium(searchPath: string): string {
  const found = searchPath
    .split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)))
    .find(existsSync)
  if (!found) throw new Error(`Install Chromium: none of ${NAMES.join(', ')} is on PATH.`)
  return found
}
