// The harness itself, on a DSH without plugins.
import { hold, say } from '@agent-sync/testkit/model'
import { expect, it } from 'vitest'
import { createWorld, openPage, startDshWeb } from '../support/index.ts'
import { composer } from './tab-rig.ts'

it('DSH on the web streams to Chromium, and keeps a session over a restart', async () => {
  const world = await createWorld()
  const web = await startDshWeb(world)
  const sessionId = await web.createSession()
  await web.run(sessionId, 'Remember the word quince', [say('Noted.')])
  await web.restart()
  expect((await web.run(sessionId, 'Which word?', [say('That one.')])).text).toContain('quince')

  const answer = hold('Thinking it over')
  world.model.script([answer], { route: 'main' })
  const page = await openPage(world, web.url)
  await composer(page).fill('Hello')
  await page.keyboard.press('Enter')
  await page.getByText('Thinking it over').waitFor()
  answer.release()
})
