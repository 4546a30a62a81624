import { appendFileSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { CallDraft } from '@agent-sync/contract/parser'
import { type Caller, USER } from '@agent-sync/core'
import { changes, undo } from '@agent-sync/core/changes'
import { renderChanges, renderUndo } from '@agent-sync/core/internal'
import { openSession } from '@agent-sync/core/session'
import { scene, type Stage } from './stage.ts'

const PRICES =
  'def load(path):\n    prices = read_csv(path)\n    return prices\n\n\ndef latest(prices):\n    return prices[-1]\n'

/** A real file is overwritten between two hooks, and then brought back. */
export async function showOverwrite({ sync, project: cwd }: Stage, codex: Caller, workbuddy: Caller): Promise<void> {
  const file = join(cwd, 'prices.py')
  async function write(caller: Caller, call: CallDraft, text: string): Promise<string> {
    const session = await openSession(sync, caller)
    session.beforeCall({ call, callId: 'prices' })
    writeFileSync(file, text)
    session.afterCall({ call, callId: 'prices' })
    return session.warnings() ?? ''
  }

  writeFileSync(file, PRICES)
  const edited = PRICES.replace('    return prices\n', '    prices = prices.dropna()\n    return prices\n')
  await write(codex, { kind: 'edit', status: 'running', paths: [file] }, edited)
  const told = await write(workbuddy, { kind: 'command', status: 'running', command: 'python regenerate.py' }, PRICES)
  scene(
    "WorkBuddy runs a script that writes over Codex's edit. Both are told at once, WorkBuddy like this:",
    undefined,
    told,
  )
  ;(await openSession(sync, codex)).warnings()

  const user: Caller = { participant: USER, cwd }
  const rows = changes(sync, user, { paths: [file], patch: true, limit: 1 }).changes
  scene(
    'See who did it.',
    'agent-sync changes prices.py --patch --limit 1',
    renderChanges(sync, rows, { folder: cwd }).join('\n'),
  )
  appendFileSync(file, "\n\nCURRENCY = 'EUR'\n")
  const { id } = rows[0]!
  scene(
    'You have added a line since. Take the overwrite back.',
    `agent-sync undo ${id}`,
    renderUndo(undo(sync, user, { ids: [id] }), cwd),
  )
  scene("Codex's line is back, and yours has stayed.", 'cat prices.py', readFileSync(file, 'utf8').trimEnd())
}
