import { appendFileSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { type Envelope, mergeAll } from '@agent-sync/contract'
import { type Following, memoryStore } from '@agent-sync/follower'
import { codex } from '@agent-sync/parser-codex'
import { codexSession } from '@agent-sync/testkit/sessions'
import { onTestFinished } from 'vitest'

export const DAY_MS = 86_400_000

export function scratchFolder(): string {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), 'agent-sync-follower-')))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  return folder
}

export function append(path: string, content: string | Buffer): void {
  mkdirSync(dirname(path), { recursive: true })
  appendFileSync(path, content)
}

/** A home folder, and a follower of its Codex sessions that remembers all that it is handed. */
export function scratchHome(onBatch?: () => void) {
  const home = scratchFolder()
  const delivered: Envelope[] = []
  const store = memoryStore((envelopes) => {
    delivered.push(...envelopes)
    onBatch?.()
  })
  const following: Following = { adapters: [codex], machine: { home, env: {} }, store }

  function session(startMs = Date.now()) {
    const builder = codexSession({ cwd: '/shop', startMs })
    const path = join(home, builder.path)
    const linesOf = (prompts: readonly string[]) => prompts.map((text) => builder.prompt(text).take()).join('')
    return { builder, path, linesOf, says: (...prompts: string[]) => append(path, linesOf(prompts)) }
  }

  const promptsIn = (envelopes: Envelope[]) =>
    envelopes.filter((each) => each.kind === 'prompt').map(({ text }) => text)
  return {
    home,
    following,
    delivered,
    session,
    /** As they were handed over, repeats included. */
    prompts: () => promptsIn(delivered),
    mergedPrompts: () => promptsIn(mergeAll(delivered)),
  }
}

/** 1,000 of them make a file of about a megabyte. */
export function numbered(count: number, prefix = 'prompt'): string[] {
  return Array.from({ length: count }, (_, n) => `${prefix} ${n}`)
}
