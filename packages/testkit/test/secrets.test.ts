import { type Draft, redact, seal } from '@agent-sync/contract'
import { MAX_TEXT_CHARS } from '@agent-sync/contract/parser'
import { leakedSecrets, SECRETS } from '@agent-sync/testkit'
import { describe, expect, it } from 'vitest'

const base = { key: 'k', ts: 0 }
const call = { ...base, status: 'done' } as const

function sealed(drafts: Draft[]): string {
  return JSON.stringify(drafts.map((draft) => seal(draft, { participant: 'p', sessionId: 's', sourceId: 'f' })))
}

it('has at least 30 kinds, each told apart by a piece of it', () => {
  expect(SECRETS.length).toBeGreaterThanOrEqual(30)
  for (const { kind, text, value } of SECRETS) {
    expect(text).toContain(value)
    expect(leakedSecrets(Buffer.from(value.slice(2, 12)))).toEqual([kind])
  }
})

describe.each(SECRETS)('$kind', ({ text }) => {
  it('is redacted without the words around it', () => {
    const safe = redact(`请用 ${text} 部署`)
    expect(safe).toMatch(/^请用 .*\[redacted\].* 部署$/s)
    expect(redact(safe)).toBe(safe)
  })

  it('is redacted inside a string literal, and inside one in another', () => {
    const quoted = JSON.stringify(`cd app\n${text}\nmake`)
    expect(leakedSecrets(redact(quoted))).toEqual([])
    expect(leakedSecrets(redact(JSON.stringify(quoted)))).toEqual([])
  })

  it('is in no field of an envelope', () => {
    const drafts: Draft[] = [
      { ...base, kind: 'session', title: text, branch: text, cwd: text },
      { ...base, kind: 'prompt', text },
      { ...base, kind: 'answer', text },
      { ...call, kind: 'command', command: text, output: text },
      { ...call, kind: 'edit', paths: [text], removed: [text] },
      { ...call, kind: 'read', paths: [text] },
      { ...call, kind: 'tool', name: text, text },
      { ...base, kind: 'plan', items: [{ id: text, text }] },
      { ...base, kind: 'turn', phase: 'failed', text },
      { ...base, kind: 'note', text, paths: [text] },
      { ...base, kind: 'claim', text, command: text, paths: [text], expiresAt: 0 },
    ]
    expect(leakedSecrets(sealed(drafts))).toEqual([])
  })

  it('does not show where a text is cut through it', () => {
    const filler = (length: number) => ''.padEnd(length, '. ')
    const drafts: Draft[] = [
      { ...base, kind: 'prompt', text: `${filler(MAX_TEXT_CHARS - text.length + 3)} ${text} ${filler(5000)}` },
    ]
    for (let inside = 0; inside < text.length; inside += 3) {
      drafts.push(
        { ...call, kind: 'tool', text: `${filler(400 - inside)} ${text} ${filler(5000)}` },
        { ...call, kind: 'command', output: `${filler(20_000)} ${text} ${filler(1000 - inside)}` },
      )
    }
    expect(leakedSecrets(sealed(drafts))).toEqual([])
  })
})
