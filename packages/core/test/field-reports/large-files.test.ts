import { statSync, truncateSync } from 'node:fs'
import { MAX_LINE_BYTES } from '@agent-sync/contract/internal'
import { sourceHealth } from '@agent-sync/core'
import { expect, it } from 'vitest'
import { startActor } from '../stress/actor.ts'
import { scaled } from '../stress/scale.ts'
import { append, PROGRAMS, prompts, startSession, task } from './programs.ts'
import { worldOfEveryProgram } from './world.ts'

const MB = 1024 * 1024
const ONE_PER_PARSER = PROGRAMS.filter(({ name }) => !name.startsWith('old'))

it.each(ONE_PER_PARSER)('$name: reads a line of 50 MB, and what follows it', async (program) => {
  const world = await worldOfEveryProgram()
  const { path, linesOf, does } = startSession(world, program)
  const lines = linesOf((session) => session.prompt('look at this'))
  const image = `,"image":"data:image/png;base64,${'A'.repeat(50 * MB)}"}\n`
  const end = lines.indexOf('}\n', lines.lastIndexOf('look at this'))
  append(path, lines.slice(0, end) + image + lines.slice(end + 2))
  does(task('two'))
  await world.catchUp()
  expect(prompts(world.sync)).toEqual(['look at this', '请修复 two'])
  expect(sourceHealth(world.sync)[program.adapter.participant]).toMatchObject({ damagedLines: 0, tooLongLines: 0 })
})

it('skips and counts a line over the limit, without holding it or its file in memory', async () => {
  const world = await worldOfEveryProgram()
  const lineBytes = scaled(6 * MAX_LINE_BYTES, 5000 * MB)
  const { path, does } = startSession(world, PROGRAMS[0]!)
  does(task('one'))
  // A hole, which takes no room on the disk.
  truncateSync(path, statSync(path).size + lineBytes)
  append(path, '\n')
  does(task('two'))

  const actor = startActor(world.home)
  const before = await actor.peakBytes()
  expect(await actor.catchUp()).toEqual({ complete: true, problems: [] })
  expect((await actor.peakBytes()) - before).toBeLessThan(3 * MAX_LINE_BYTES)
  expect(prompts(world.sync)).toEqual(['请修复 one', '请修复 two'])
  expect(sourceHealth(world.sync).codex).toMatchObject({ tooLongLines: 1 })
})
