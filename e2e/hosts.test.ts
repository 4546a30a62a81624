import { say } from '@agent-sync/testkit/model'
import { expect, it } from 'vitest'
import {
  type Agent,
  createWorld,
  setUpClaudeCode,
  setUpCodeBuddy,
  setUpCodex,
  setUpDsh,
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
