// Runs each `agent-sync` command of the docs, in the order of its page.
import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { catchUp, note, openSync, search, USER } from '@agent-sync/core'
import { changes } from '@agent-sync/core/changes'
import { openSession } from '@agent-sync/core/session'
import { PARTICIPANTS } from '@agent-sync/participants'
import { codexSession } from '@agent-sync/testkit/sessions'
import { expect, it } from 'vitest'
import { commandsFor } from '../../../scripts/docs/commands.ts'
import { createHome } from './run.ts'

const RUNS_ON = /^agent-sync (tail|ui)\b/
/** It rightly exits with 1 here. */
const FINDS_FAULT = /^agent-sync (check|doctor)\b/

/** A project in which Codex has worked. Gives what the docs' words in capitals stand for there. */
async function addWork(machine: ReturnType<typeof createHome>): Promise<Record<string, string>> {
  const { home, project: cwd } = machine
  const session = codexSession({ cwd, startMs: Date.now() - 60_000 })
  const file = machine.save(session.prompt('Fix the cart').run('npm test', { exitCode: 1 }).conclude('It still fails.'))
  const codex = { participant: 'codex', sessionId: session.sessionId, cwd }
  const user = { participant: USER, cwd }
  const sync = await openSync({ ...PARTICIPANTS, machine: { home, env: {} } })
  try {
    await catchUp(sync)
    const cart = join(cwd, 'src/cart.js')
    mkdirSync(join(cwd, 'src'))
    writeFileSync(cart, 'before\n')
    const hooks = await openSession(sync, codex, { deadline: Date.now() + 60_000 })
    const edit = { call: { kind: 'edit' as const, status: 'running' as const, paths: [cart] }, callId: 'edit' }
    hooks.beforeCall(edit)
    writeFileSync(cart, 'after\n')
    hooks.afterCall(edit)
    const question = note(sync, user, { text: 'Why?', to: 'codex' })
    note(sync, codex, { text: 'Rounding.', replyTo: question.id })
    return {
      SESSION: session.sessionId,
      FILE: file,
      HIT: (await search(sync, user, { query: 'cart' })).hits[0]!.id,
      CHANGE: changes(sync, user).changes[0]!.id,
      NOTE: question.id,
      QUESTION: note(sync, codex, { text: 'Which rate?', to: USER }).id,
      PARTICIPANT: 'codex',
      NAME: 'codex',
    }
  } finally {
    sync.close()
  }
}

function wordsOf(command: string): string[] {
  return execFileSync('sh', ['-fc', `printf '%s\\n' ${command}`], { encoding: 'utf8' })
    .trimEnd()
    .split('\n')
}

it.each(commandsFor('cli'))('runs the commands of $page', async ({ commands }) => {
  const home = createHome()
  const samples = await addWork(home)
  for (const command of commands) {
    const args = wordsOf(command)
      .slice(1)
      .map((word) => samples[word] ?? word)
    const { child, exited } = home.start(args[0] === 'ui' ? [...args, '--no-open'] : args)
    const runsOn = RUNS_ON.test(command) ? [once(child.stdout, 'data').then(() => ({ exitCode: 0, stderr: '' }))] : []
    const { exitCode, stderr } = await Promise.race([exited, ...runsOn])
    expect(FINDS_FAULT.test(command) ? [0, 1] : [0], `${command}\n${stderr}`).toContain(exitCode)
  }
})
