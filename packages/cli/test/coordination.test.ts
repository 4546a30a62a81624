import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { codexSession, workbuddySession } from '@agent-sync/testkit/sessions'
import { expect, it } from 'vitest'
import { createHome } from './run.ts'

function codexAtWork() {
  const cli = createHome()
  const codex = codexSession({ cwd: cli.project, startMs: Date.now() - 60_000 })
    .prompt('Fix the cart')
    .edit('cart.ts')
  cli.save(codex)
  return { cli, codex, asCodex: { env: { CODEX_THREAD_ID: codex.sessionId } } }
}

it("check exits 1 on a peer's edit, and 0 for the session that made it", async () => {
  const { cli, asCodex } = codexAtWork()
  expect(await cli.run(['check', '--path', 'cart.ts'])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('Fix the cart'),
  })
  expect(await cli.run(['check', 'other.ts'])).toMatchObject({ exitCode: 0 })
  expect(await cli.run(['check', 'cart.ts'], asCodex)).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/^<agent-sync>/),
  })
})

it('takes the session that began last for the caller, when one agent runs inside another', async () => {
  const { cli, codex } = codexAtWork()
  const outer = workbuddySession({ cwd: cli.project, startMs: Date.now() - 120_000 }).prompt('Ask Codex')
  cli.save(outer)
  await cli.run(['index'])
  await cli.run(['note', 'from', 'inside'], {
    env: { CODEBUDDY_SESSION_ID: outer.sessionId, CODEX_THREAD_ID: codex.sessionId },
  })
  expect(await cli.json(['search', '--kind', 'note'])).toMatchObject([
    { sessionId: codex.sessionId, text: 'from inside' },
  ])
})

it('holds a claim against others until it is released or forced', async () => {
  const { cli, asCodex } = codexAtWork()
  expect(await cli.run(['claim', 'src/**', '--text', 'refactoring', '--minutes', '5'], asCodex)).toMatchObject({
    exitCode: 0,
  })
  expect((await cli.run([])).stdout).toMatch(/Claims\ncodex .*src[\\/]\*\*: refactoring/)
  expect(await cli.run(['claim', 'src/a.ts'])).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('refactoring'),
  })
  expect(await cli.run(['claim', 'src/a.ts', '--force'])).toMatchObject({ exitCode: 0 })
  expect(await cli.run(['check', 'src/a.ts'], asCodex)).toMatchObject({ exitCode: 1 })
  expect(await cli.json(['release'])).toEqual([{ released: [join(cli.project, 'src', 'a.ts')] }])
  expect(await cli.run(['check', 'src/a.ts'], asCodex)).toMatchObject({ exitCode: 0 })
})

it("puts the person's note in the agents' inbox", async () => {
  const { cli } = codexAtWork()
  await cli.run(['note', '别动 cart.ts'])
  const inbox = join(cli.home, '.dsh', 'agent-sync', 'inbox')
  const signpost = readFileSync(join(inbox, 'workbuddy.md'), 'utf8')
  const page = readFileSync(join(inbox, /→ (.*workbuddy\.md)/.exec(signpost)![1]!), 'utf8')
  expect(page).toContain('别动 cart.ts')
  expect(page).toContain('Fix the cart')
})

it('hides a session while it is off, and what it did then for good', async () => {
  const { cli, codex } = codexAtWork()
  expect(await cli.json(['mode', 'off', '--session', codex.sessionId])).toMatchObject([{ mode: 'off' }])
  const path = cli.save(codex.at(Date.now()).prompt('private matter'))
  expect(await cli.json(['sessions'])).toEqual([])

  await cli.run(['mode', 'both', '--session', codex.sessionId])
  for (const args of [['export'], ['handoff', path], ['search', '--deep', '--session', codex.sessionId]]) {
    const { stdout } = await cli.run(args)
    expect(stdout).toContain('Fix the cart')
    expect(stdout).not.toContain('private matter')
  }
})
