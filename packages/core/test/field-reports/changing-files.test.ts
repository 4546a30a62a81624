// What can go wrong inside one file is tested for every parser by the testkit's suite. Here, files change over time.
import { readFileSync, renameSync, rmSync, statSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { zstdCompressSync } from 'node:zlib'
import { catchUpQuickly, check, createFeed, listSessions, search, sourceHealth, takeDigest } from '@agent-sync/core'
import { describe, expect, it, vi } from 'vitest'
import { HOUR } from '../world.ts'
import { append, EVERY_PROGRAM, PROGRAMS, prompts, startSession, stored, task } from './programs.ts'
import { cleanRun, worldOfEveryProgram } from './world.ts'

const MONTHS_AGO = Date.now() - 90 * 24 * HOUR
const BOTH = ['请修复 one', '请修复 two']

describe.each(PROGRAMS)('$name', (program) => {
  const { participant } = program.adapter

  /** One turn has been read. `news` gives what has been stored since. */
  async function afterOneTurn(startMs?: number) {
    const world = await worldOfEveryProgram()
    const session = startSession(world, program, startMs ? { startMs } : {})
    session.does(task('one'))
    await world.catchUp()
    return { world, ...session, news: createFeed(world.sync, world.user, { all: true }) }
  }

  it('reads a half-written line once, when it is complete, across restarts', async () => {
    const { world, path, linesOf } = await afterOneTurn()
    const rest = Buffer.from(linesOf(task('two')))
    let from = 0
    for (const to of [1, rest.lastIndexOf('请') + 1, rest.indexOf('failed'), rest.length - 1, rest.length]) {
      append(path, rest.subarray(from, to))
      from = to
      await world.restart(EVERY_PROGRAM)
      await world.catchUp()
    }
    expect(prompts(world.sync)).toEqual(BOTH)
    expect(stored(world.sync)).toEqual(await cleanRun(world))
    expect(sourceHealth(world.sync)[participant]).toMatchObject({ damagedLines: 0 })
  })

  it('sees a file grow while its time stands still', async () => {
    const { world, path, does } = await afterOneTurn()
    utimesSync(path, 1, 1)
    await world.catchUp()
    does(task('two'))
    utimesSync(path, 1, 1)
    await catchUpQuickly(world.sync)
    expect(prompts(world.sync)).toEqual(BOTH)
  })

  it('sees a months-old session resume, without a full check', async () => {
    const { world, path, does } = await afterOneTurn(MONTHS_AGO)
    does((session) => task('two')(session.at(Date.now())))
    utimesSync(dirname(path), 1, 1)
    await catchUpQuickly(world.sync)
    expect(prompts(world.sync)).toEqual(BOTH)
  })

  it('sees a new sub-agent of a session that began days ago', async () => {
    const { world, path, builder, does } = await afterOneTurn(MONTHS_AGO)
    does((session) => session.at(Date.now()).prompt('delegate'))
    const subagents = ['first', 'second'].map(() =>
      startSession(world, program, { parent: builder, startMs: Date.now() }),
    )
    subagents[0]!.does((session) => session.edit('first.js'))
    await world.catchUp()
    utimesSync(dirname(path), 1, 1)
    subagents[1]!.does((session) => session.edit('second.js'))
    await catchUpQuickly(world.sync)
    expect(check(world.sync, world.dsh(), { paths: ['second.js'] }).conflicts).toHaveLength(1)
  })

  it('does not take an old session for a live one when a tool touches its file', async () => {
    const { world, path, news } = await afterOneTurn(MONTHS_AGO)
    utimesSync(path, new Date(), new Date(Date.now() + 1000))
    await world.catchUp()
    expect(news()).toEqual([])
    expect(listSessions(world.sync, world.user, { sinceTs: Date.now() - HOUR, limit: 9 }).sessions).toEqual([])
    expect(check(world.sync, world.dsh(), { paths: ['src/one.js'] }).conflicts).toEqual([])
    expect(takeDigest(world.sync, world.dsh(), { atPrompt: true })).toBeUndefined()
  })

  it('follows a file into the archive or a renamed folder, for a deep search too', async () => {
    const { world, path, sessionId, linesOf, news } = await afterOneTurn()
    const folder =
      participant === 'codex' ? join(world.home, '.codex', 'archived_sessions') : `${dirname(path).slice(0, -1)}x`
    renameSync(dirname(path), folder)
    await world.catchUp()
    expect(news()).toEqual([])
    const { hits } = await search(world.sync, world.user, { query: 'one failed', deep: true, session: sessionId })
    expect(hits.map(({ kind }) => kind)).toContain('output')

    append(join(folder, basename(path)), linesOf(task('two')))
    await world.catchUp()
    expect(stored(world.sync)).toEqual(await cleanRun(world))
  })

  it.runIf(participant === 'codex')('follows a file that is compressed, and unpacked to be resumed', async () => {
    const { world, path, linesOf, does } = await afterOneTurn()
    const frames = [readFileSync(path, 'utf8'), linesOf(task('two'))]
    writeFileSync(`${path}.zst`, Buffer.concat(frames.map((frame) => zstdCompressSync(frame))))
    rmSync(path)
    await world.catchUp()
    expect(prompts(world.sync)).toEqual(BOTH)

    writeFileSync(path, frames.join(''))
    rmSync(`${path}.zst`)
    does(task('three'))
    await world.catchUp()
    expect(stored(world.sync)).toEqual(await cleanRun(world))
  })

  it('keeps what was cut from a file, and reads what is written after the cut', async () => {
    const { world, path, does } = await afterOneTurn()
    const firstTurn = readFileSync(path)
    does(task('two'))
    await world.catchUp()
    const { size } = statSync(path)
    writeFileSync(path, firstTurn)
    does(task('six'))
    does(task('ten'))
    expect(statSync(path).size).toBeGreaterThan(size)
    await world.catchUp()
    writeFileSync(path, '')
    await world.catchUp()
    expect(prompts(world.sync)).toEqual([...BOTH, '请修复 six', '请修复 ten'])
  })

  it.each<[string, (path: string, text: string) => void]>([
    ['is rewritten with other offsets', (path, text) => writeFileSync(path, text.replaceAll('\n', '\r\n\n'))],
    ['has its records written again', (path, text) => append(path, text.slice(text.indexOf('\n') + 1))],
    [
      'is replaced by a copy',
      (path, text) => {
        writeFileSync(`${path}.tmp`, text)
        renameSync(`${path}.tmp`, path)
      },
    ],
  ])('has no event twice from a file that %s', async (_, rewrite) => {
    const { world, path, does, news } = await afterOneTurn()
    const ids = stored(world.sync).map(({ id }) => id)
    rewrite(path, readFileSync(path, 'utf8'))
    await world.catchUp()
    expect(news()).toEqual([])
    expect(stored(world.sync).map(({ id }) => id)).toEqual(ids)
    does(task('two'))
    await world.catchUp()
    expect(prompts(world.sync)).toEqual(BOTH)
  })

  it('has no event twice after a newer parser has given them other ids', async () => {
    const { world } = await afterOneTurn()
    const { adapter } = program
    const parse = vi.fn<typeof adapter.parse>((line, state, sink) =>
      adapter.parse(line, state, { ...sink, emit: (draft) => sink.emit({ ...draft, key: `new-${draft.key}` }) }),
    )
    const count = stored(world.sync).length
    await world.restart({ ...EVERY_PROGRAM, adapters: [{ ...adapter, version: adapter.version + 1, parse }] })
    await world.catchUp()
    expect(stored(world.sync).map(({ id }) => id.includes(':new-'))).toEqual(Array.from({ length: count }, () => true))
  })

  // Mode bits stop no read by root, but a link to itself does.
  it.skipIf(process.platform === 'win32')('reports an unreadable file, reads the others, and it later', async () => {
    const world = await worldOfEveryProgram()
    const [good, bad] = [startSession(world, program), startSession(world, program, { startMs: Date.now() })]
    good.does(task('one'))
    append(join(dirname(bad.path), 'notes.txt'), 'not a session')
    symlinkSync(bad.path, bad.path)
    const { problems } = await world.catchUp()
    expect(problems).toMatchObject([{ participant, path: bad.path, message: expect.stringContaining('ELOOP') }])
    expect(prompts(world.sync)).toEqual(['请修复 one'])

    rmSync(bad.path)
    bad.does(task('two'))
    expect(await world.catchUp()).toEqual({ complete: true, problems: [] })
    expect(prompts(world.sync)).toEqual(BOTH)
  })
})
