// Codex's hooks, as Codex calls them.
import assert from 'node:assert/strict'
import { appendFileSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import { execaSync } from 'execa'
import type { Home } from './home.ts'
import type { Installation } from './install.ts'
import { inside } from './measure.ts'
import { startSession } from './peer.ts'

interface HookedSession {
  sessionId: string
  cwd: string
  path?: string
}

export function promptEvent({ sessionId, cwd, path }: HookedSession, more: object = {}): string {
  return JSON.stringify({
    hook_event_name: 'UserPromptSubmit',
    session_id: sessionId,
    cwd,
    transcript_path: path,
    ...more,
  })
}

export function callEvent(
  session: HookedSession,
  event: 'PreToolUse' | 'PostToolUse',
  { id, tool, command }: { id: string; tool: string; command: string },
): string {
  return promptEvent(session, { hook_event_name: event, tool_use_id: id, tool_name: tool, tool_input: { command } })
}

export function editOf(id: string, path: string) {
  return { id, tool: 'apply_patch', command: `*** Begin Patch\n*** Update File: ${path}\n@@\n-a\n+b\n*** End Patch` }
}

/** A hook that fails lets the call pass, and leaves only this. */
export function assertNoFault({ dataFolder }: Home): void {
  assert.ok(!existsSync(join(dataFolder, 'health/codex.fault.json')))
}

export const CHANGED_FILE = 'undone.txt'

/** Each call of the result has a hooked command write to `CHANGED_FILE`, and gives the id of that change. */
export function createChanger({ cli }: Installation, home: Home): () => string {
  const session = startSession(home)
  const run = (args: string[], input?: string) => execaSync(cli, args, { ...inside(home), input }).stdout
  let calls = 0
  return () => {
    const call = { id: `call_${calls++}`, tool: 'Bash', command: `echo line >> ${CHANGED_FILE}` }
    run(['hook', 'codex'], callEvent(session, 'PreToolUse', call))
    appendFileSync(join(home.project, CHANGED_FILE), 'line\n')
    run(['hook', 'codex'], callEvent(session, 'PostToolUse', call))
    return (JSON.parse(run(['changes', CHANGED_FILE, '--json', '--limit', '1'])) as { id: string }).id
  }
}
