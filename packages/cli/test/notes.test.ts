import { codexSession } from '@agent-sync/testkit/sessions'
import { expect, it } from 'vitest'
import { createHome } from './run.ts'

function setUp() {
  const home = createHome()
  const codex = codexSession({ cwd: home.project, startMs: Date.now() - 60_000 })
  home.save(codex.prompt('Round the prices').edit('价格.js'))
  const asCodex = { env: { CODEX_THREAD_ID: codex.sessionId } }
  async function hook(hook_event_name: string, fields: object = {}): Promise<string> {
    const input = JSON.stringify({ session_id: codex.sessionId, cwd: home.project, hook_event_name, ...fields })
    return (await home.run(['hook', 'codex'], { input })).stdout
  }
  return { ...home, codex, asCodex, hook }
}

it('asks a session, holds it, and waits for its reply', async () => {
  const { run, hook, asCodex } = setUp()
  const { id } = JSON.parse((await run(['note', '几位小数？', '--to', 'codex', '--json'])).stdout) as { id: string }
  expect(await run(['wait', '--reply', id, '--timeout', '0'])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/^Timed out.*queued/),
  })

  const hold = JSON.parse(await hook('Stop')) as { reason: string }
  expect(hold).toEqual({ decision: 'block', reason: expect.stringContaining('agent_watch') })
  expect(await hook('UserPromptSubmit', { prompt: `Stop hook feedback:\n[hook]: ${hold.reason}` })).toBe('{}\n')
  expect(await hook('PostToolUse', { tool_name: 'update_plan' })).toContain(id)
  expect((await run(['status'])).stdout).toMatch(
    new RegExp(`Open notes\n${id} +the user → codex \\S+ +delivered +几位小数`),
  )

  const waiting = run(['wait', '--reply', id])
  await run(['note', '两位', '--reply', id], asCodex)
  expect(await waiting).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('两位') })
  expect((await run(['note', '--resolve', id])).stdout).toContain('resolved')
  expect((await run(['status'])).stdout).not.toContain('几位小数')
})

it("lists today's stopped calls", async () => {
  const { run, hook } = setUp()
  await run(['claim', 'src'])
  const call = { tool_name: 'Bash', tool_input: { command: 'rm src/a.js' }, tool_use_id: 'c1' }
  expect(await hook('PreToolUse', call)).toContain('waitFor')
  expect((await run(['status'])).stdout).toMatch(/Stopped today\n.*codex.*stopped: claimed by user +src/)
})

it.each([
  [['wait'], 'exactly one'],
  [['wait', '--claim', 'src', '--timeout', 'soon'], 'Give a span'],
  [['note', '--resolve', 'abc', '--pin'], 'cannot be used with'],
])('refuses %j', async (args, message) => {
  expect(await setUp().run(args)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) })
})
