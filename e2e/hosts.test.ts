import { hold, say } from '@agent-sync/testkit/model'
import { expect, it } from 'vitest'
import {
  type Agent,
  createWorld,
  openPage,
  setUpClaudeCode,
  setUpCodeBuddy,
  setUpCodex,
  setUpDsh,
  startDshWeb,
  type World,
} from './support/index.ts'

const programs: Record<string, (world: World) => Promise<Agent>> = {
  Codex: setUpCodex,
  'Codex in code mode': (world) => setUpCodex(world, { codeMode: true }),
  CodeBuddy: setUpCodeBuddy,
  WorkBuddy: (world) => setUpCodeBuddy(world, { workbuddy: true }),
  'Claude Code': setUpClaudeCode,
  DSH: setUpDsh,
}

it.for(Object.entries(programs))('%s edits files and runs a command', async ([, setUp]) => {
  const world = await createWorld({ files: { 'post.md': 'draft\n' } })
  const agent = await setUp(world)

  const turn = await agent.run('Publish the post', [
    agent.read('post.md'),
    agent.edit('post.md', 'draft', 'published'),
    agent.write('notes.md', '已发布\n'),
    agent.shell('cat notes.md'),
    say('The post is out.'),
  ])

  expect(await world.read('post.md')).toBe('published\n')
  expect(turn.toolResults.at(-1)).toContain('已发布')
  expect(turn.stdout).toContain('The post is out.')
  expect(turn.sessionId).toMatch(/[\da-f-]{36}/)
})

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
  await page.getByRole('textbox').last().fill('Hello')
  await page.keyboard.press('Enter')
  await page.getByText('Thinking it over').waitFor()
  answer.release()
})
