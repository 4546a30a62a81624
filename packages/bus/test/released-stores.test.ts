// `stores/` has one store of each released format, as the build of its day wrote it. Add to it, and never write one again.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { expect, it } from 'vitest'
import { open, prompt, scratchFolder, sessionOf, T0, texts } from './scratch.ts'

const FORMATS = [1]

it.each(FORMATS)('opens a store of format %i whole', (format) => {
  const folder = scratchFolder()
  const stored = readFileSync(join(import.meta.dirname, `stores/format-${format}.sqlite.gz`))
  mkdirSync(folder)
  writeFileSync(join(folder, 'bus.sqlite'), gunzipSync(stored))

  const bus = open(folder)
  const chat = sessionOf(bus, 'chat', 'dsh')
  expect(bus.checkIntegrity()).toEqual([])
  expect(bus.events.ofSession(chat)).toMatchObject([
    { kind: 'prompt', text: '修复购物车的 roundTotal', cwd: '/shop', ts: T0 },
    { kind: 'command', command: 'npm test', exitCode: 1, output: '1 failing' },
    { kind: 'note', text: 'Leave cart.ts to me' },
    { kind: 'claim', paths: ['/shop/cart.ts'], expiresAt: T0 + 60_000 },
  ])
  expect(texts(bus, { text: '购物 total' })).toEqual(['修复购物车的 roundTotal'])
  expect(bus.sessions.state(chat, 'participants')).toEqual(['codex'])
  expect(bus.privacy.modeOf(sessionOf(bus, 'private', 'dsh'))).toBe('off')

  bus.append([prompt('Another matter', T0 + 20, { participant: 'dsh', sessionId: 'forgotten' })])
  expect(texts(bus, { text: 'matter' })).toEqual([])
})
