import { createReader, inSessionOrder, mergeAll } from '@agent-sync/contract'
import { createAbridger, createBrief } from '@agent-sync/handoff'
import { codex } from '@agent-sync/parser-codex'
import { workbuddy } from '@agent-sync/parser-workbuddy'
import { codexSession, workbuddySession } from '@agent-sync/testkit/sessions'
import { describe, expect, it } from 'vitest'

const log = (line: string) => `${'compiling\n'.repeat(60)}${line}\n${'cleaning up\n'.repeat(60)}`

describe.each([
  ['Codex', codex, codexSession],
  ['WorkBuddy', workbuddy, workbuddySession],
] as const)('a long session of %s, abridged', (_, adapter, build) => {
  const session = build({ cwd: '/work/shop', startMs: Date.UTC(2027, 0, 1) })
  session
    .prompt('Mend the build')
    .say('I have hard-coded the port for now, as a temporary workaround.')
    .run('cargo test | tail -200', { output: log('test result: FAILED. 1 failed') })
    .run('pytest | tail -200', { output: log('1 failed') })
    .run('pytest | tail -200', { output: log('3 passed') })
    .run('git commit -m Mend', { output: log('[main 1a2b3c4] Mend') })
    .start('npm run dev')
  for (let turn = 0; turn < 700; turn++)
    session
      .prompt(`Step ${turn}`)
      .say('Looking.')
      .read('a.ts', 'text')
      .edit(`src/${turn % 7}.ts`)
      .conclude(`Did ${turn}.`)
  session.prompt('Read it all').say('Reading.')
  for (let file = 0; file < 200; file++) session.read(`${file}.ts`, 'text')

  const batches = session.take().split(/(?<=\n)/)
  const reader = createReader(adapter, { path: session.path })
  const abridger = createAbridger()
  const all = batches.flatMap((line) => {
    const envelopes = reader.push(Buffer.from(line))
    abridger.add(envelopes)
    return envelopes
  })
  const [whole, abridged] = [inSessionOrder(mergeAll(all)), inSessionOrder(abridger.take())]
  const nowMs = whole.at(-1)!.ts

  it('has far fewer events', () => {
    expect(abridged.length).toBeLessThan(whole.length - 1000)
  })

  it('gives the same brief, but for the start of an old failure’s output', () => {
    const [expected, brief] = [whole, abridged].map((envelopes) => createBrief({ envelopes, nowMs }))
    const unfinished = expected!.unfinished.map((item) =>
      item.kind === 'failed-command' ? { ...item, output: expect.stringContaining('FAILED') } : item,
    )
    expect(unfinished).toContainEqual(expect.objectContaining({ command: 'cargo test | tail -200' }))
    expect(expected!.keyCommands).toContainEqual(expect.objectContaining({ made: '[main 1a2b3c4] Mend' }))
    expect(expected!.points).toContainEqual(expect.objectContaining({ kind: 'temporary' }))
    expect(brief).toEqual({ ...expected, unfinished })
  })
})
