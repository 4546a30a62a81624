import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join } from 'node:path'
import { listRecordings } from '@agent-sync/testkit'
import { workbuddySession } from '@agent-sync/testkit/sessions'
import { expect, it, onTestFinished } from 'vitest'

const nodeArgs = (example: string) => ['--conditions=@agent-sync/source', join(import.meta.dirname, example)]
const run = (example: string, ...args: string[]) =>
  execFileSync(process.execPath, [...nodeArgs(example), ...args], { encoding: 'utf8' })

it('read-session prints the edits and commands of a real session', () => {
  const { path, truth } = listRecordings('codex').find(({ name }) => name === 'codex/0.177.4-codemode')!
  const output = run('read-session.ts', path)
  for (const file of truth!.filesChanged) expect(output).toContain(file)
  for (const { command, exitCode } of truth!.commands)
    expect(output).toContain(`exit ${exitCode ?? undefined} ${command}`)
})

it('follow-live prints a prompt that is given while it runs', async () => {
  const child = spawn(process.execPath, nodeArgs('follow-live.ts'))
  onTestFinished(() => void child.kill())
  await once(child.stdout, 'data')

  const session = workbuddySession({ cwd: '/shop', startMs: Date.now() }).prompt('修一下购物车')
  const path = join(homedir(), session.path)
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, session.take())

  expect(String(await once(child.stdout, 'data'))).toBe('workbuddy: 修一下购物车\n')
})

it('ledger-alone stops two commands and passes one', () => {
  expect(
    run('ledger-alone.ts')
      .split('\n')
      .filter((line) => line.startsWith(' ')),
  ).toEqual([
    '  edited by codex: /shop/src/cart.js',
    expect.stringMatching(/running by codex: .*python train\.py/),
    '  passes',
  ])
})
