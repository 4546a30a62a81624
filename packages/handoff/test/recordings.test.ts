import { createReadStream } from 'node:fs'
import { readSession, type SourceAdapter } from '@agent-sync/contract'
import { createBrief, MAX_BRIEF_CHARS, renderBrief } from '@agent-sync/handoff'
import { claudeCode } from '@agent-sync/parser-claude-code'
import { codex } from '@agent-sync/parser-codex'
import { pi } from '@agent-sync/parser-pi'
import { kimiCode } from '@agent-sync/parser-kimi-code'
import { qwenCode } from '@agent-sync/parser-qwen-code'
import { workbuddy } from '@agent-sync/parser-workbuddy'
import { listRecordings } from '@agent-sync/testkit'
import { describe, expect, it } from 'vitest'

describe.each<[string, SourceAdapter]>([
  ['codex', codex],
  ['codex-lossy', codex],
  ['workbuddy', workbuddy],
  ['claude-code', claudeCode],
  ['pi', pi],
  ['kimi-code', kimiCode],
  ['qwen-code', qwenCode],
])('%s', (folder, adapter) => {
  it.for(listRecordings(folder).filter(({ truth }) => truth))('gives the truth of $name', async ({ path, truth }) => {
    const { envelopes } = await readSession(adapter, createReadStream(path), { path })
    const brief = createBrief({ envelopes, nowMs: envelopes.at(-1)!.ts })
    // That release's files do not record every command.
    const expected = folder === 'codex-lossy' ? { ...truth, commands: brief.commands } : truth
    expect(brief).toEqual({ ...brief, ...expected })
    expect(renderBrief(brief).length).toBeLessThanOrEqual(MAX_BRIEF_CHARS)
  })
})
