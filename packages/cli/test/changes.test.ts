import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { createHome } from './run.ts'

it('lists what a hooked command changed, and undoes it or exits 1', async () => {
  const cli = createHome()
  const file = join(cli.project, '价格.js')
  const call = { tool_name: 'Bash', tool_input: { command: 'python3 make.py > 价格.js' }, tool_use_id: 'call_1' }
  const hook = (hook_event_name: string) =>
    cli.run(['hook', 'codex'], {
      input: JSON.stringify({ hook_event_name, session_id: 'abcd1234', cwd: cli.project, ...call }),
    })
  writeFileSync(file, 'one\r\n')
  await hook('PreToolUse')
  writeFileSync(file, 'two\x1b[2J\r\n')
  await hook('PostToolUse')

  const [row] = await cli.json<{ id: string }>(['changes', '价格.js', '--patch'])
  expect(row).toMatchObject({ path: file, participant: 'codex', sessionId: 'abcd1234', certain: true, undoable: true })
  expect(row).toMatchObject({ added: 1, removed: 1, patch: expect.stringContaining('+++ b/价格.js\n@@') })
  const { stdout } = await cli.run(['changes', '--patch'])
  expect([stdout.includes('+two'), stdout.includes('\x1b')]).toEqual([true, false])

  writeFileSync(file, 'three\r\n')
  expect(await cli.run(['undo', row!.id])).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('clash') })
  writeFileSync(file, 'two\x1b[2J\r\n')
  expect(await cli.run(['undo', row!.id], { env: { CODEX_THREAD_ID: 'other' } })).toMatchObject({ exitCode: 2 })
  expect(await cli.run(['undo', '--session', 'abcd'], { env: { CODEX_THREAD_ID: 'abcd1234' } })).toMatchObject({
    exitCode: 0,
  })
  expect(readFileSync(file, 'utf8')).toBe('one\r\n')
})
