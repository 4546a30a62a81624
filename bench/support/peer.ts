import { appendFileSync, mkdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { codexSession, type SessionBuilder } from '@agent-sync/testkit/sessions'
import type { Home } from './home.ts'

/** A Codex session that is at work in the home's project. */
export interface LiveSession {
  sessionId: string
  cwd: string
  path: string
  /** Appends these steps to the file, at the present time. */
  does(steps: (session: SessionBuilder) => unknown): void
  /** A test run and an edit of a file that nobody has touched. Returns that file. */
  works(): string
}

export function startSession({ folder, project }: Pick<Home, 'folder' | 'project'>): LiveSession {
  const session = codexSession({ cwd: project, startMs: Date.now() - 1000 })
  const path = join(folder, session.path)
  let edits = 0
  const live: LiveSession = {
    sessionId: session.sessionId,
    cwd: project,
    path,
    does(steps) {
      steps(session.at(Date.now() - 500))
      appendFileSync(path, session.take())
    },
    works() {
      const file = `src/news-${Date.now()}-${edits++}.ts`
      const output = ' ✓ test/cart.test.ts > rounds the total 3ms\n'.repeat(100)
      live.does((steps) => steps.run(`npm test -- ${file}`, { output }).edit(file))
      return file
    },
  }
  mkdirSync(dirname(path), { recursive: true })
  live.does((steps) => steps.prompt('Round the cart total').read('README.md'))
  return live
}
