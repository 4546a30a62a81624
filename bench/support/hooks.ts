// What Codex gives a hook on stdin.
import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Home } from './home.ts'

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
