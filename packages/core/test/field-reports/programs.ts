// Runs one test against each program that writes session files.
import { appendFileSync, mkdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Envelope, SourceAdapter } from '@agent-sync/contract'
import { exportEnvelopes, openSync, type Sync } from '@agent-sync/core'
import { claudeCode } from '@agent-sync/parser-claude-code'
import { codex } from '@agent-sync/parser-codex'
import { workbuddy } from '@agent-sync/parser-workbuddy'
import {
  claudeCodeSession,
  codexSession,
  type SessionBuilder,
  type SessionOptions,
  workbuddySession,
} from '@agent-sync/testkit/sessions'

export interface Program {
  name: string
  adapter: SourceAdapter
  build: (options: SessionOptions) => SessionBuilder
}

export const PROGRAMS: Program[] = [
  { name: 'Codex', adapter: codex, build: codexSession },
  { name: 'old Codex', adapter: codex, build: (options) => codexSession({ ...options, dialect: 'legacy' }) },
  { name: 'WorkBuddy', adapter: workbuddy, build: (options) => workbuddySession({ ...options, dialect: 'desktop' }) },
  {
    name: 'old WorkBuddy',
    adapter: workbuddy,
    build: (options) => workbuddySession({ ...options, dialect: 'legacy' }),
  },
  { name: 'Claude Code', adapter: claudeCode, build: claudeCodeSession },
]

const ADAPTERS = [codex, workbuddy, claudeCode]
const PARTICIPANTS = ADAPTERS.map(({ participant }) => participant)
export const EVERY_PROGRAM = { adapters: ADAPTERS, host: { participants: PARTICIPANTS } }

/** A connection that reads all programs' files under `home`. */
export function openAt(home: string, baseDir?: string): Promise<Sync> {
  return openSync({ adapters: ADAPTERS, machine: { home, env: {} }, host: { participants: PARTICIPANTS, baseDir } })
}

export function append(path: string, content: string | Buffer): void {
  mkdirSync(dirname(path), { recursive: true })
  appendFileSync(path, content)
}

/** By default, one that began in the project five minutes ago. */
export function startSession(
  { home, project }: { home: string; project: string },
  { build }: Program,
  options: Partial<SessionOptions> = {},
) {
  const builder = build({ cwd: project, startMs: Date.now() - 300_000, ...options })
  const path = join(home, builder.path)
  const linesOf = (steps: (session: SessionBuilder) => unknown) => {
    steps(builder)
    return builder.take()
  }
  const does = (steps: (session: SessionBuilder) => unknown) => append(path, linesOf(steps))
  return { builder, sessionId: builder.sessionId, path, linesOf, does }
}

/** One whole turn. */
export function task(name: string) {
  return (session: SessionBuilder) =>
    session
      .prompt(`请修复 ${name}`)
      .edit(`src/${name}.js`)
      .run(`npm test ${name}`, { exitCode: 1, output: `${name} failed` })
      .conclude(`Tried ${name}`)
}

/** All that came from files, by id. */
export function stored(sync: Sync): Envelope[] {
  const envelopes = exportEnvelopes(sync, { participant: 'user', cwd: '/' }, { all: true, participants: PARTICIPANTS })
  return [...envelopes].sort((a, b) => (a.id < b.id ? -1 : 1))
}

export function prompts(sync: Sync): string[] {
  const envelopes = stored(sync).filter((envelope) => envelope.kind === 'prompt')
  return envelopes.sort((a, b) => a.ts - b.ts).map(({ text }) => text)
}
