import { renameSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { check, handoff, listSessions, sourceHealth } from '@agent-sync/core'
import { describe, expect, it } from 'vitest'
import { HOUR } from '../world.ts'
import { append, PROGRAMS, prompts, startSession, stored, task } from './programs.ts'
import { worldOfEveryProgram } from './world.ts'

const WRAPPERS: Record<string, string> = {
  codex: '# Context from my IDE setup:\n\n## Active file: src/cart.js\n\n## My request for Codex:\n修复购物车',
  workbuddy: '<system-reminder>Today is Monday.</system-reminder>\n修复购物车',
  'claude-code':
    '<ide_opened_file>src/cart.js</ide_opened_file>\n<system-reminder>Be brief.</system-reminder>\n修复购物车',
}

describe.each(PROGRAMS)('$name', (program) => {
  const { participant } = program.adapter

  describe.each(['forkOf', 'parent'] as const)('a session that starts as a copy, by %s', (link) => {
    it.each(['origin', 'copy'] as const)('has only its own work, with the %s read first', async (first) => {
      const world = await worldOfEveryProgram()
      const origin = startSession(world, program, { startMs: Date.now() - 2 * HOUR })
      task('old')(origin.builder)
      const copy = startSession(world, program, { [link]: origin.builder })
      task('new')(copy.builder)
      for (const session of first === 'origin' ? [origin, copy] : [copy, origin]) {
        session.does(() => {})
        await world.catchUp()
      }

      const edits = stored(world.sync).filter((envelope) => envelope.kind === 'edit')
      expect(edits.sort((a, b) => a.ts - b.ts)).toMatchObject([
        { sessionId: origin.sessionId, paths: [join(world.project, 'src', 'old.js')] },
        { sessionId: copy.sessionId, paths: [join(world.project, 'src', 'new.js')] },
      ])
      expect(prompts(world.sync)).toEqual(['请修复 old', '请修复 new'])
      const conflictsOver = (path: string) => check(world.sync, world.dsh(), { paths: [path] }).conflicts.length
      expect([conflictsOver('src/old.js'), conflictsOver('src/new.js')]).toEqual([0, 1])
    })
  })

  it('takes title and goal from what the person typed, not from what is wrapped round it', async () => {
    const world = await worldOfEveryProgram()
    const { does, sessionId } = startSession(world, program)
    // The desktop app's builder adds its own wrapper.
    does((session) => session.prompt(program.name === 'WorkBuddy' ? '修复购物车' : WRAPPERS[participant]!))
    await world.catchUp()
    expect(listSessions(world.sync, world.user, { limit: 9 }).sessions).toMatchObject([{ title: '修复购物车' }])
    expect(handoff(world.sync, world.user, { session: sessionId }).userMessages).toEqual(['修复购物车'])
  })

  it('knows a Windows file by any of its spellings', async () => {
    const world = await worldOfEveryProgram()
    startSession(world, program, { cwd: 'C:\\Work\\Shop' }).does(task('Cart'))
    await world.catchUp()
    const caller = world.dsh('chat', { cwd: 'c:/work/shop' })
    const spellings = ['\\\\?\\C:\\Work\\Shop\\src\\Cart.js', 'c:/work/shop/src/cart.js', '/c/WORK/shop/src/Cart.js']
    for (const path of [...spellings, 'SRC\\CART.JS']) {
      expect(check(world.sync, caller, { paths: [path] }).conflicts, path).toHaveLength(1)
    }
    expect(listSessions(world.sync, caller, { limit: 9 }).sessions).toHaveLength(1)
  })

  it('knows a project through a link to its folder', async () => {
    const world = await worldOfEveryProgram()
    const link = join(world.home, 'shortcut')
    symlinkSync(world.project, link, 'junction')
    startSession(world, program, { cwd: link }).does(task('cart'))
    await world.catchUp()
    expect(listSessions(world.sync, world.user, { limit: 9 }).sessions).toHaveLength(1)
    expect(check(world.sync, world.dsh(), { paths: ['src/cart.js'] }).conflicts).toHaveLength(1)
  })

  it('counts damaged lines and new record types, once, for the health report', async () => {
    const world = await worldOfEveryProgram()
    const { path, does, sessionId } = startSession(world, program)
    does(task('one'))
    const record = { timestamp: new Date().toISOString(), type: 'from-a-later-release', sessionId, payload: {} }
    append(path, `${JSON.stringify(record)}\n`)
    append(path, Buffer.from('{"text":"购').subarray(0, -1))
    append(path, '\n')
    await world.catchUp()
    does(task('two'))
    await world.catchUp()
    const { damagedLines, unknownRecords } = sourceHealth(world.sync)[participant]!
    expect([damagedLines, unknownRecords]).toEqual([1, { 'from-a-later-release': 1 }])
    expect(prompts(world.sync)).toHaveLength(2)
  })
})

it.each([true, false])('finds sessions under ~/.workbuddy-ai, with ~/.workbuddy there: %s', async (hasBoth) => {
  const world = await worldOfEveryProgram()
  const workbuddy = PROGRAMS.find(({ name }) => name === 'WorkBuddy')!
  startSession(world, workbuddy).does(task('one'))
  renameSync(join(world.home, '.workbuddy'), join(world.home, '.workbuddy-ai'))
  if (hasBoth) startSession(world, workbuddy).does(task('two'))
  await world.catchUp()
  expect(prompts(world.sync)).toHaveLength(hasBoth ? 2 : 1)
})
