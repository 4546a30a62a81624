// A large store is not erased while somebody waits, so what is excluded has to be hidden meanwhile.
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { catchUpSoon, claim, note, search } from '@agent-sync/core'
import { changes } from '@agent-sync/core/changes'
import { conversation } from '@agent-sync/core/peers'
import { describe, expect, it } from 'vitest'
import { bytesOnDisk } from '../disk-bytes.ts'
import { listen, waysThatShow } from '../ways-out.ts'
import { createWorld, type World } from '../world.ts'

async function largeStore() {
  const world = await createWorld()
  const vault = world.addProject('vault')
  const hurried = Object.create(world, { catchUp: { value: () => catchUpSoon(world.sync) } }) as World
  const learn = listen(hurried)
  const insider = world
    .codex({ cwd: vault })
    .does((s) => s.prompt('All about quince').edit('quince.ts').conclude('Done'))
  const visitor = world.codex().does((s) => {
    s.prompt('All about the cart').edit('cart.ts').edit(join(vault, 'quince.md')).edit('private/quince.txt')
    s.run(`cp '${vault}/quince.csv' about.csv`).run('npm test').conclude('Done')
  })
  await world.catchUp()
  note(world.sync, { ...world.user, cwd: vault }, { text: 'A note about quince' })
  note(world.sync, world.user, { text: 'Mind this', paths: ['private/quince.txt'] })
  claim(world.sync, world.user, { paths: ['private/quince.txt'] })

  const db = new DatabaseSync(world.sync.bus.path)
  db.exec('CREATE TABLE ballast AS SELECT zeroblob(25 * 1024 * 1024); PRAGMA wal_checkpoint(truncate)')
  db.close()

  async function shown() {
    const learnt = await learn({ paths: [], commands: ['npm test'], sessions: [insider, visitor] })
    const { sync, user } = world
    const exact = await search(sync, user, { all: true, query: 'quince', exact: true })
    return {
      ...learnt,
      exact: JSON.stringify(exact.hits),
      changes: JSON.stringify(changes(sync, user, { all: true, patch: true })),
      show: JSON.stringify(conversation(sync, user, { session: visitor.sessionId })),
    }
  }
  return { world, shown, exclude: [vault, join(world.project, 'private')] }
}

describe('a change of `exclude` in a large store', () => {
  it('hides by every way out at once, and erases when there is time', async () => {
    const { world, shown, exclude } = await largeStore()
    const ways = ['digest', 'search', 'exact', 'changes', 'show', 'status', 'overview', 'export', 'handoff', 'deep']
    expect(Object.keys(waysThatShow(await shown(), 'quince'))).toEqual(expect.arrayContaining(ways))

    world.configure({ exclude })
    const meanwhile = await shown()
    expect(waysThatShow(meanwhile, 'quince')).toEqual({})
    expect(meanwhile.show).toContain('npm test')
    expect(bytesOnDisk(world)).toContain('quince.csv')

    await world.catchUp()
    expect(bytesOnDisk(world)).not.toMatch(/quince\.(?:csv|ts|md)|All about quince/)
    expect(waysThatShow(await shown(), 'quince')).toEqual({})
  })

  it('hides from a process that only reads', async () => {
    const { world, exclude } = await largeStore()
    world.configure({ exclude })
    await world.restart({ isHook: true })
    const reader = await world.open({ readOnly: true })
    expect((await search(reader, world.user, { all: true, query: 'quince' })).hits).toEqual([])
  })

  it.each([true, false])('shows it all again once the pattern is gone (erased by then: %s)', async (isErased) => {
    const { world, exclude } = await largeStore()
    const found = async () =>
      (await search(world.sync, world.user, { all: true, query: 'quince', exact: true })).hits.map(({ text }) => text)
    const before = await found()
    world.configure({ exclude })
    await (isErased ? world.catchUp() : catchUpSoon(world.sync))
    expect(await found()).toEqual([])
    world.configure({})
    await world.catchUp()
    expect(await found()).toEqual(before)
  })
})
