import { readFileSync, renameSync, rmSync, symlinkSync, truncateSync, utimesSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { zstdCompressSync } from 'node:zlib'
import { catchUpAll } from '@agent-sync/follower'
import { codex } from '@agent-sync/parser-codex'
import { describe, expect, it } from 'vitest'
import { append, DAY_MS, numbered, scratchHome } from './scratch.ts'

const DONE = { complete: true, problems: [] }
const HISTORY = `${' '.repeat(1024 * 1024)}\n`.repeat(9)

function archive(home: string, path: string): string {
  const archived = join(home, '.codex', 'archived_sessions', basename(path))
  append(archived, '')
  renameSync(path, archived)
  return archived
}

it('hands over each event once, as files appear and grow', async () => {
  const { following, session, prompts } = scratchHome()
  expect(await catchUpAll(following)).toEqual(DONE)
  const first = session()
  first.says('one')
  await catchUpAll(following)
  await catchUpAll(following)
  first.says('two')
  await Promise.all([catchUpAll(following), catchUpAll(following)])
  expect(prompts()).toEqual(['one', 'two'])
})

it('reads the newest files first, and reports its progress', async () => {
  const { following, session, prompts } = scratchHome()
  for (const days of [2, 3, 1]) {
    const startMs = Date.now() - days * DAY_MS
    const { path, says } = session(startMs)
    says(`${days} days old`)
    utimesSync(path, new Date(startMs), new Date(startMs))
  }
  const percents: number[] = []
  await catchUpAll(following, { onProgress: (at) => percents.push(Math.round((100 * at.doneBytes) / at.totalBytes)) })
  expect(prompts()).toEqual(['1 days old', '2 days old', '3 days old'])
  expect(percents).toEqual([33, 67, 100])
})

it('stops when told to, and carries on from there', async () => {
  const stop = new AbortController()
  const { following, session, prompts } = scratchHome(() => stop.abort())
  session().says(...numbered(1000))
  expect(await catchUpAll(following, { deadline: 0 })).toMatchObject({ complete: false })
  expect(await catchUpAll(following, { signal: stop.signal })).toMatchObject({ complete: false })
  expect(prompts().length).toBeLessThan(1000)
  expect(await catchUpAll(following)).toEqual(DONE)
  expect(prompts()).toEqual(numbered(1000))
})

it('leaves history to the process that holds the lease, until that one lets go', async () => {
  const { following, session, prompts } = scratchHome()
  const { path, says } = session()
  says('history')
  append(path, HISTORY)
  let asked = 0
  following.store.leaseBackfill = () => {
    if (asked < 2) expect(prompts()).toEqual([])
    return ++asked > 2
  }
  expect(await catchUpAll(following)).toEqual(DONE)
  expect([asked > 2, prompts()]).toEqual([true, ['history']])
})

it('reads a file again for a newer parser, and keeps a place for each version', async () => {
  const { following, session, prompts } = scratchHome()
  const newer = { ...following, adapters: [{ ...codex, version: codex.version + 1 }] }
  session().says('one')
  for (const build of [following, newer, following, newer]) await catchUpAll(build)
  expect(prompts()).toEqual(['one', 'one'])
})

describe('a file that moves', () => {
  it('keeps its place', async () => {
    const { home, following, session, prompts } = scratchHome()
    const { path, says, linesOf } = session()
    says('one')
    await catchUpAll(following)
    const archived = archive(home, path)
    await catchUpAll(following)
    expect(following.store.heads()).toMatchObject([{ path: archived }])
    append(archived, linesOf(['two']))
    await catchUpAll(following)
    expect(prompts()).toEqual(['one', 'two'])
  })

  it('is read beside a copy that has gone its own way, and neither again', async () => {
    const { home, following, session, prompts } = scratchHome()
    const { path, says, linesOf } = session()
    says('shared')
    append(join(home, '.codex', 'archived_sessions', basename(path)), readFileSync(path, 'utf8') + linesOf(['copy']))
    says('original')
    for (let round = 0; round < 3; round++) await catchUpAll(following)
    expect(prompts().toSorted()).toEqual(['copy', 'original', 'shared', 'shared'])
  })

  it('is read once when a linked folder shows it twice, and links go round', async () => {
    const { home, following, session, prompts } = scratchHome()
    const { path, says } = session()
    says('one')
    symlinkSync(join(home, '.codex', 'sessions'), join(home, '.codex', 'archived_sessions'), 'junction')
    symlinkSync(dirname(path), join(dirname(path), 'loop'), 'junction')
    expect(await catchUpAll(following)).toEqual(DONE)
    expect(prompts()).toEqual(['one'])
  })
})

describe('a file that changes in mid-read', () => {
  /** Changes the file right after the first batch. */
  function disturbed(change: (path: string, home: string) => void) {
    let batches = 0
    const scratch = scratchHome(() => ++batches === 1 && change(file.path, scratch.home))
    const file = scratch.session()
    return { ...scratch, ...file }
  }

  it('is followed into the archive in the same catch-up', async () => {
    const { following, says, prompts } = disturbed((path, home) => archive(home, path))
    says(...numbered(1000))
    expect(await catchUpAll(following)).toEqual(DONE)
    expect(prompts()).toEqual(numbered(1000))
  })

  it('hides no other file when it vanishes', async () => {
    const { following, says, session, prompts } = disturbed((path) => rmSync(path))
    const other = session()
    other.says('other')
    utimesSync(other.path, 1, 1)
    says(...numbered(1000))
    expect(await catchUpAll(following)).toEqual(DONE)
    expect(prompts().at(-1)).toBe('other')
  })

  it('loses nothing that is written after it shrinks', async () => {
    const { following, says, mergedPrompts } = disturbed((path) =>
      truncateSync(path, readFileSync(path).indexOf('\n') + 1),
    )
    says(...numbered(1000))
    await catchUpAll(following)
    says('after')
    await catchUpAll(following)
    expect(mergedPrompts().at(-1)).toBe('after')
  })

  it('is read anew when it is rewritten in place', async () => {
    const { following, path, linesOf, mergedPrompts } = disturbed((file) => writeFileSync(file, rewritten))
    const head = linesOf(['first'])
    const rewritten = head + linesOf(numbered(1000, 'new'))
    append(path, head + linesOf(numbered(1000, 'old')))
    expect(await catchUpAll(following)).toEqual(DONE)
    expect(mergedPrompts().filter((text) => text.startsWith('new'))).toEqual(numbered(1000, 'new'))
  })
})

describe('a compressed file', () => {
  const framesOf = (text: string, count: number) => {
    const [bytes, size] = [Buffer.from(text), Math.ceil(Buffer.byteLength(text) / count)]
    return Array.from({ length: count }, (_, n) => zstdCompressSync(bytes.subarray(n * size, (n + 1) * size)))
  }

  it.each([1, 2, 50])('is read to the end of its %i frames, with a stop on the way', async (count) => {
    const stop = new AbortController()
    const { following, session, prompts } = scratchHome(() => stop.abort())
    const { path, linesOf } = session()
    append(`${path}.zst`, Buffer.concat(framesOf(linesOf(numbered(1000, '购物车')), count)))
    expect(await catchUpAll(following, { signal: stop.signal })).toMatchObject({ complete: false })
    expect(await catchUpAll(following)).toEqual(DONE)
    expect(prompts()).toEqual(numbered(1000, '购物车'))
  })

  it('is passed over while the plain one is still there', async () => {
    const { following, session, prompts } = scratchHome()
    const { path, says } = session()
    says('one')
    append(`${path}.zst`, 'half written')
    expect(await catchUpAll(following)).toEqual(DONE)
    expect(prompts()).toEqual(['one'])
  })

  it('that is cut short gives what comes before, and the rest once it is whole', async () => {
    const { following, session, mergedPrompts } = scratchHome()
    const { path, linesOf } = session()
    append(`${path}.zst`, zstdCompressSync(linesOf(['one'])))
    const last = zstdCompressSync(linesOf(['two']))
    append(`${path}.zst`, last.subarray(0, 40))
    await catchUpAll(following)
    expect(mergedPrompts()).toEqual(['one'])
    append(`${path}.zst`, last.subarray(40))
    expect(await catchUpAll(following)).toEqual(DONE)
    expect(mergedPrompts()).toEqual(['one', 'two'])
  })

  it('that ends in garbage gives what comes before, and is reported', async () => {
    const { following, session, prompts } = scratchHome()
    const { path, linesOf } = session()
    append(`${path}.zst`, zstdCompressSync(linesOf(['one'])))
    append(`${path}.zst`, 'garbage, and more of it')
    expect(await catchUpAll(following)).toMatchObject({ complete: true, problems: [{ path: `${path}.zst` }] })
    expect(prompts()).toEqual(['one'])
  })
})

it('reports a file on which its parser fails, each time, and reads the others', async () => {
  const { following, session, prompts } = scratchHome()
  const parse: typeof codex.parse = (line, ...rest) => {
    if (line.includes('poison')) throw new Error('parser fault')
    codex.parse(line, ...rest)
  }
  const [good, bad] = [session(), session()]
  good.says('good')
  bad.says('poison')
  for (let round = 0; round < 2; round++) {
    const { problems } = await catchUpAll({ ...following, adapters: [{ ...codex, parse }] })
    expect(problems).toEqual([{ participant: 'codex', path: bad.path, message: 'parser fault' }])
  }
  expect(prompts()).toEqual(['good'])
})

it("passes on the store's faults, which concern every file", async () => {
  const { following, session } = scratchHome(() => {
    throw new Error('disk full')
  })
  session().says('one')
  await expect(catchUpAll(following)).rejects.toThrow('disk full')
})
