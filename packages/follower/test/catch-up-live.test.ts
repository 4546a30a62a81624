import { utimesSync } from 'node:fs'
import { basename, join } from 'node:path'
import { catchUpAll, catchUpLive, skim } from '@agent-sync/follower'
import { expect, it } from 'vitest'
import { append, DAY_MS, numbered, scratchHome } from './scratch.ts'

const BULK = `${' '.repeat(64 * 1024)}\n`.repeat(160)

it("reads today's files, and leaves unknown history alone", async () => {
  const { following, session, prompts } = scratchHome()
  session(Date.now() - 90 * DAY_MS).says('history')
  const today = session()
  today.says('one')
  await catchUpLive(following)
  today.says('two')
  const { complete, watched } = await catchUpLive(following)
  expect([complete, prompts()]).toEqual([true, ['one', 'two']])
  expect(watched).toContain(today.path)
})

it('reads a file that a hook names, but none outside the roots', async () => {
  const { home, following, session, prompts } = scratchHome()
  const [named, stray] = [session(Date.now() - 90 * DAY_MS), session()]
  named.says('named')
  const outside = join(home, '.codex', 'sessions-private', basename(stray.path))
  append(outside, stray.linesOf(['outside']))
  const roundabout = `${join(home, '.codex', 'sessions')}/../sessions-private/${basename(stray.path)}`
  await catchUpLive(following, { paths: [named.path, outside, roundabout] })
  expect(prompts()).toEqual(['named'])
})

it('reads the end of a large backlog at once, and the full pass fills the gap', async () => {
  const { following, session, mergedPrompts } = scratchHome()
  const { path, says } = session()
  append(path, '\uFEFF\r\n')
  says('start')
  append(path, BULK)
  says('end')
  expect(await catchUpLive(following)).toMatchObject({ complete: false })
  says('later')
  await catchUpLive(following)
  expect(mergedPrompts()).toEqual(['end', 'later'])

  await catchUpAll(following)
  expect(mergedPrompts()).toEqual(['end', 'later', 'start'])
  expect(await catchUpLive(following)).toMatchObject({ complete: true })
})

it('reads the end of a modest backlog first, and then the rest', async () => {
  const { following, session, mergedPrompts } = scratchHome()
  session().says(...numbered(1000))
  expect(await catchUpLive(following)).toMatchObject({ complete: true })
  expect(mergedPrompts()[0]).not.toBe('prompt 0')
  expect(mergedPrompts().toSorted()).toEqual(numbered(1000).toSorted())
})

it('does not get in the way of a backfill of the same file', async () => {
  const { following, session } = scratchHome()
  const { path, says } = session()
  says(...numbered(1000))
  append(path, BULK)
  says('end')
  await catchUpLive(following)
  const stop = new AbortController()
  await catchUpAll(following, { signal: stop.signal, onProgress: () => stop.abort() })

  const before = structuredClone(following.store.heads())
  await catchUpLive(following)
  expect(following.store.heads()).toEqual(before)
})

it('says that it is incomplete when time runs out', async () => {
  const { following, session } = scratchHome()
  session().says('one')
  expect(await catchUpLive(following, { deadline: 0 })).toMatchObject({ complete: false })
})

it('skims only the files asked for, however old', async () => {
  const { following, session, prompts } = scratchHome()
  const wanted = session(Date.now() - 90 * DAY_MS)
  wanted.says('wanted')
  utimesSync(wanted.path, 1, 1)
  session().says('other')
  await skim(following, (path) => path === wanted.path)
  expect(prompts()).toEqual(['wanted'])
})
