// The worker's side of an answer that the main thread has stopped waiting for.
import { join } from 'node:path'
import { expect, it, onTestFinished } from 'vitest'
import { createTicket, takeTicket, type Wait } from '../src/ticket.ts'
import { createService } from '../src/worker/service.ts'
import { createMachine } from './host.ts'

const awaited = (): Wait => ({ deadline: Date.now() + 30_000, ticket: createTicket() })

function abandoned(): Wait {
  const wait = awaited()
  takeTicket(wait.ticket)
  return wait
}

function setUp() {
  const machine = createMachine()
  const { home, project } = machine
  const append = machine.codex()
  append((session) => session.prompt('Fix the headline').edit('post.md').conclude('Headline fixed.'))
  const service = createService({ machine: { home, env: {} }, config: undefined, waitMs: 30_000 }, expect.unreachable)
  onTestFinished(() => service.close())
  return { service, append, chat: { participant: 'dsh', sessionId: 'chat', cwd: project } }
}

it('keeps the one stop for a call that can still be stopped', async () => {
  const { service, chat } = setUp()
  const edit = { kind: 'edit' as const, status: 'running' as const, ts: Date.now(), paths: [join(chat.cwd, 'post.md')] }

  expect(await service.gate(chat, { ...edit, key: 'late' }, abandoned())).toEqual({ action: 'pass' })
  await service.record(chat, [{ ...edit, key: 'late', status: 'failed' }])
  expect(await service.gate(chat, { ...edit, key: 'next' }, awaited())).toMatchObject({ action: 'stop' })
})

it('hands a late digest to the next step as it is, and later news to the step after', async () => {
  const { service, chat, append } = setUp()
  const late = await service.digest(chat, true, abandoned())
  append((session) => session.at(Date.now()).prompt('Now the footer').conclude('Footer fixed.'))

  expect(late.text).toContain('Headline fixed.')
  expect(await service.digest(chat, false, awaited())).toEqual(late)
  await service.moveDigest(chat, late.cursor)
  expect((await service.digest(chat, false, awaited())).text).toContain('Footer fixed.')
})

it('drops a late digest when the chat has since been switched off', async () => {
  const { service, chat } = setUp()
  await service.digest(chat, true, abandoned())
  await service.setMode(chat, { mode: 'off' })
  expect(await service.digest(chat, true, awaited())).toEqual({})
})
