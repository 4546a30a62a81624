import { mkdirSync, readdirSync, readFileSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { exportEnvelopes } from '@agent-sync/core'
import { changes, undo, writeEarlierVersion } from '@agent-sync/core/changes'
import { openSession } from '@agent-sync/core/session'
import { describe, expect, it } from 'vitest'
import { MINUTE } from '../world.ts'
import { CART, createRig } from './rig.ts'

const DISCOUNT = CART.replace('  return sum', '  sum -= discountFor(items)\n  return sum')
const RATE = (text: string) => text.replace('rate = 1', 'rate = 2')

async function twoAgents(options?: Parameters<typeof createRig>[0]) {
  const rig = await createRig(options)
  return { ...rig, a: rig.agent('codex'), b: rig.agent('workbuddy') }
}

describe.for([true, false])('an overwrite from a script (git: %s)', (git) => {
  it('has its author, is told to both, and is undone with later work kept', async () => {
    const { a, b, sync, user, rows, read, write } = await twoAgents({ git })
    await a.write('cart.js', DISCOUNT)
    const told = await b.script(() => write('cart.js', CART))
    const [overwrite, edit] = rows()
    expect(rows()).toHaveLength(2)
    expect(edit).toMatchObject({ participant: 'codex', certain: true, added: 1, removed: 0 })
    expect(overwrite).toMatchObject({ participant: 'workbuddy', certain: true, undoable: true, removed: 1 })
    for (const text of [told, await a.news()]) {
      expect(text).toContain('sum -= discountFor(items)')
      expect(text).toContain(`agent-sync undo ${overwrite!.id}`)
    }

    write('cart.js', RATE(CART))
    const { undone } = undo(sync, b.caller, { ids: [overwrite!.id] })
    expect(read('cart.js')).toBe(RATE(DISCOUNT))
    expect(rows().map(({ participant }) => participant)).toEqual(['workbuddy', null, 'workbuddy', 'codex'])
    undo(sync, user, { ids: [undone[0]!.id!] })
    expect(read('cart.js')).toBe(RATE(CART))
  })
})

describe('no loss is told', () => {
  it('of reformatting', async () => {
    const { a, b, write } = await twoAgents()
    await a.write('cart.js', DISCOUNT)
    expect(
      await b.script(() =>
        write('cart.js', DISCOUNT.replace('  sum -= discountFor(items)', '\tsum -= discountFor( items );')),
      ),
    ).not.toContain('undo')
  })

  it('of lines that were committed', async () => {
    const { a, b, write } = await twoAgents()
    await a.write('cart.js', DISCOUNT)
    await a.run('git commit -qam Discount')
    expect(await b.script(() => write('cart.js', CART))).not.toContain('undo')
  })

  it('of lines that were read, unless the read was of other lines', async () => {
    const { a, b, write, file } = await twoAgents()
    for (const lines of [undefined, [1, 2], [3, 5]] as ([number, number] | undefined)[]) {
      await a.write('cart.js', DISCOUNT)
      await a.run('true')
      b.tell({ kind: 'read', status: 'done', paths: [file('cart.js')], lines })
      expect((await b.script(() => write('cart.js', CART))).includes('undo')).toBe(lines?.[0] === 1)
    }
  })
})

it("brings back a peer's old work and the person's after git clean and reset", async () => {
  const { a, b, sync, user, read, write, skip } = await twoAgents()
  write('notes.md', 'mine\r\n')
  await a.write('new.js', 'export const fresh = 1\n')
  await a.write('cart.js', DISCOUNT)
  skip(40 * MINUTE)
  expect(await b.run('git clean -fdq && git reset -q --hard')).toContain('export const fresh = 1')
  expect(undo(sync, user, { session: 'workbuddy-1', dryRun: true }).undone).toHaveLength(3)
  expect(read('new.js')).toBeUndefined()
  expect(undo(sync, user, { session: 'workbuddy-1' }).leftAlone).toEqual([])
  expect(['notes.md', 'new.js', 'cart.js'].map(read)).toEqual(['mine\r\n', 'export const fresh = 1\n', DISCOUNT])
})

it("keeps edits that a call also committed, and takes what git brought in for nobody's writing", async () => {
  const { a, b, sync, user, rows } = await twoAgents()
  await b.news()
  await a.run('git switch -qc topic && for n in 1 2 3; do echo $n > f$n; done && git add -A && git commit -qm More')
  expect(rows()).toHaveLength(3)
  await b.news()
  await a.run('git switch -q main')
  expect(rows()).toHaveLength(3)
  const moves = [...exportEnvelopes(sync, user, {})].filter(({ kind }) => kind === 'checkout')
  expect(moves.at(-1)).toMatchObject({ participant: 'codex', action: 'switch', from: 'topic', to: 'main', files: 3 })
  expect(await b.news()).toContain('switched this checkout from `topic` to `main`')
})

describe('a change is uncertain', () => {
  it('after five seconds, unless the call names the file', async () => {
    const { a, rows, write, skip } = await twoAgents()
    const end = await a.start('python3 slow.py > named.txt')
    skip(6000)
    for (const path of ['named.txt', 'other.txt']) write(path, 'x\n')
    await end()
    expect(rows('named.txt')).toMatchObject([{ participant: 'codex', certain: true }])
    expect(rows('other.txt')).toMatchObject([{ participant: 'codex', certain: false }])
  })

  it.for(['hooks', 'no hooks', 'a detached job'])('beside another command with %s', async (kind) => {
    const { a, b, rows, write } = await twoAgents()
    if (kind === 'hooks') await b.start('python3 sweep.py')
    else if (kind === 'no hooks') b.tell({ kind: 'command', status: 'running', command: 'python3 sweep.py' })
    else await (await b.start('nohup python3 sweep.py &'))()
    await a.script(() => write('out.txt', 'x\n'))
    await a.write('cart.js', DISCOUNT)
    expect(rows()).toMatchObject([{ certain: true }, { participant: 'codex', certain: false }])
  })

  it('and then a chat gets only its path and counts, and only the person undoes it, by its id', async () => {
    const { a, b, sync, user, world, rows, read, write, skip } = await twoAgents()
    await a.script(() => (write('diary.md', 'dear diary\n'), skip(6000)))
    const [{ id, patch }] = rows() as [ReturnType<typeof rows>[0]]
    expect(patch).toContain('+dear diary')
    const seen = [changes(sync, b.caller, { patch: true }), [...exportEnvelopes(sync, b.caller, {})], await b.news()]
    expect(JSON.stringify([seen, await world.call(b.caller, 'agent_chat', { paths: ['diary.md'] })])).not.toContain(
      'dear',
    )
    expect(seen[2]).toContain('changed during its calls: diary.md')
    expect(() => undo(sync, a.caller, { ids: [id] })).toThrow('only the user')
    expect(undo(sync, user, { session: 'codex-1' })).toMatchObject({ undone: [], leftAlone: [{}] })
    undo(sync, user, { ids: [id] })
    expect(read('diary.md')).toBeUndefined()
  })
})

it('gives no author to what changed between calls, and does not undo it with the next edit', async () => {
  const { a, sync, user, rows, read, write } = await twoAgents()
  await a.script(() => {})
  write('cart.js', RATE(CART))
  await a.write('cart.js', RATE(DISCOUNT))
  expect(rows()).toMatchObject([
    { participant: 'codex', removed: 0 },
    { participant: null, sessionId: null, certain: false, removed: 1 },
  ])
  undo(sync, user, { session: 'codex-1' })
  expect(read('cart.js')).toBe(RATE(CART))
})

it('closes a window with its turn when the after-hook never comes', async () => {
  const { a, b, rows, write, skip, sync } = await twoAgents()
  await a.startWrite('cart.js')
  write('cart.js', RATE(CART))
  skip(MINUTE)
  ;(await a.session()).endTurn()
  expect(rows()).toMatchObject([{ certain: false }])
  write('cart.js', CART)
  await b.script(() => write('b.txt', 'b\n'))
  expect(changes(sync, b.caller).changes).toMatchObject([
    { participant: 'workbuddy', certain: true },
    { participant: null },
    {},
  ])
})

it('lets a chat undo only its own changes, and leaves a clash alone', async () => {
  const { a, b, sync, user, rows, read, write, file } = await twoAgents()
  await a.write('cart.js', RATE(CART))
  const { id } = rows()[0]!
  expect(() => undo(sync, b.caller, { ids: [id] })).toThrow('only its own')
  expect(() => undo(sync, b.caller, { session: 'codex-1' })).toThrow('only its own')
  expect(() => undo(sync, user, { ids: ['nonsense!'] })).toThrow('There is no change')
  write('cart.js', CART.replace('rate = 1', 'rate = 3'))
  expect(undo(sync, a.caller, { ids: [id] }).leftAlone).toEqual([
    { path: file('cart.js'), obstacle: 'clash', reason: expect.stringContaining('clash') },
  ])
  expect(() => writeEarlierVersion(sync, user, id, 'cart.js')).toThrow('exists already')
  writeEarlierVersion(sync, user, id, 'old.js')
  expect([read('old.js'), read('cart.js')]).toEqual([CART, CART.replace('rate = 1', 'rate = 3')])
})

it('answers from a transcript for a session with no hooks, with the request and the remark', async () => {
  const { world, sync, user, b, rows } = await twoAgents()
  world.codex().does((s) => s.prompt('Make the window a parameter').say('I will pass it in.').edit('strategy.py'))
  const { text } = await world.call(b.caller, 'agent_chat', { paths: ['strategy.py'] })
  for (const part of ['Make the window a parameter', 'I will pass it in.', '@@']) expect(text).toContain(part)
  const asked = await world.call(b.caller, 'agent_chat', { paths: ['strategy.py'], query: 'quince' })
  expect(asked.text).toContain('Not used beside paths: query.')
  const ofOthers = await world.call(b.caller, 'agent_chat', { paths: ['strategy.py'], participants: ['workbuddy'] })
  expect(ofOthers.data).toMatchObject({ changes: [] })
  expect(rows()).toMatchObject([{ participant: 'codex', certain: true, undoable: false }])
  expect(undo(sync, user, { ids: [rows()[0]!.id] }).leftAlone[0]!.reason).toContain('no version was kept')
})

it.for([
  ['whole lines', '@@ -11,1 +11,1 @@\n-const rate = 1\n+const rate = 2'],
  ['parts of lines', '@@\n-rate = 1\n+rate = 2'],
  ['the whole file', `@@\n${RATE(CART).trimEnd().replaceAll(/^/gm, '+')}`],
])('shows an edit with no hooks once if a look finds just what its patch of %s says', async ([, patch]) => {
  for (const yours of ['', '// mine\n']) {
    const { a, b, rows, write, file } = await twoAgents()
    await a.script(() => {})
    write('cart.js', RATE(CART) + yours)
    const path = file('cart.js')
    b.tell({ kind: 'edit', status: 'done', paths: [path], patches: [{ path, added: 1, removed: 1, patch }] })
    expect(rows()).toHaveLength(yours ? 2 : 1)
    expect(rows().filter(({ certain }) => certain)).toMatchObject([{ participant: 'workbuddy', undoable: !yours }])
  }
})

it('finds changes by a file, a folder or a glob, which no shell on Windows expands', async () => {
  const { a, rows, file } = await twoAgents()
  await a.run("mkdir -p 'app/[id]' && echo 1 > 'app/[id]/page.ts' && echo 2 > top.ts && echo 3 > app/notes.md")
  const found = (path: string) =>
    rows(path)
      .map((row) => row.path)
      .sort()
  expect(found('*.ts')).toEqual([file('top.ts')])
  expect(found('**/*.ts')).toEqual(['app/[id]/page.ts', 'top.ts'].map(file))
  expect(found('app/[id]')).toEqual([file('app/[id]/page.ts')])
  expect(found('app/notes.md')).toEqual([file('app/notes.md')])
  expect(found('top.ts/inner')).toEqual([])
})

describe('bad input', () => {
  it('takes no look in a home folder', async () => {
    const { world, sync, kept } = await twoAgents()
    writeFileSync(join(world.home, 'diary.md'), 'dear diary')
    const session = await openSession(sync, { participant: 'codex', sessionId: 'home', cwd: world.home })
    session.beforeCall({ call: { kind: 'command', status: 'running', command: 'python3 x.py' }, callId: 'c' })
    expect(kept()).toBe('')
  })

  it('names a huge file, a binary and a link, and copies none of them', async () => {
    const { a, world, rows, write, file, kept } = await twoAgents()
    writeFileSync(join(world.home, 'outside.txt'), 'not of this project')
    await a.script(() => {
      write('data.bin', '')
      truncateSync(file('data.bin'), 5e9)
      write('logo.png', new Uint8Array([0, 1, 2, 0]))
      symlinkSync(join(world.home, 'outside.txt'), file('link.txt'))
    })
    await a.write('link.txt', 'still not of this project')
    expect(rows('data.bin', 'logo.png').map(({ undoable }) => undoable)).toEqual([false, false])
    expect(kept()).not.toContain('of this project')
    expect(readFileSync(join(world.home, 'outside.txt'), 'utf8')).toContain('still')
  })

  it('says when a look was partial, and still covers the named files', async () => {
    const { a, sync, user, write, file } = await twoAgents()
    mkdirSync(file('data'))
    for (let n = 0; n <= 5000; n++) write(`data/${n}`, '')
    await a.run('echo a > named.txt; sh -c "touch other$((1)).txt"')
    await a.script(() => write('cart.js', DISCOUNT))
    expect(changes(sync, user, { paths: ['cart.js', 'named.txt'] })).toMatchObject({
      partialAt: expect.any(Number),
      changes: [{ certain: false }, { certain: true }],
    })
  })

  it('loses no change of a large batch to a hook that is out of time', async () => {
    const { a, b, sync, user, shell, write, read } = await twoAgents()
    for (let n = 0; n < 100; n++) write(`f${n}.txt`, `file ${n}\n`)
    const call = { call: { kind: 'command', status: 'running', command: 'git clean -fdq' }, callId: 'clean' } as const
    ;(await a.session()).beforeCall(call)
    shell('git clean -fdq')
    ;(await openSession(sync, a.caller, { deadline: Date.now() })).afterCall(call)
    const { changes: found } = changes(sync, b.caller, { limit: 500 })
    expect(found.filter(({ participant }) => participant === 'codex')).toHaveLength(100)
    undo(sync, user, { ids: found.map(({ id }) => id) })
    expect(read('f99.txt')).toBe('file 99\n')
  })

  it('follows a change into a submodule once', async () => {
    const { a, world, shell, rows, read, sync, user } = await twoAgents()
    const library = world.addProject('library')
    shell(`cd ${library} && echo one > lib.txt && git add -A && git commit -qm Lib`)
    shell(`git -c protocol.file.allow=always submodule -q add ${library} lib && git commit -qm Sub`)
    await a.run('cd lib && echo two > lib.txt')
    expect(rows()).toMatchObject([{ participant: 'codex', certain: true }])
    undo(sync, user, { session: 'codex-1' })
    expect(read('lib/lib.txt')).toBe('one\n')
  })
})

it('undoes nothing when it cannot record that', async () => {
  const { a, world, rows, read } = await twoAgents()
  await a.write('cart.js', DISCOUNT)
  const { id } = rows()[0]!
  const readOnly = await world.open({ readOnly: true })
  expect(() => undo(readOnly, a.caller, { ids: [id] })).toThrow('Ask the user')
  expect(read('cart.js')).toBe(DISCOUNT)
})

it('starts afresh from a damaged state', async () => {
  const { a, world, rows, write } = await twoAgents()
  await a.write('cart.js', DISCOUNT)
  const folder = join(world.folder, 'versions', 'looks')
  for (const name of readdirSync(folder)) truncateSync(join(folder, name), 40)
  await a.script(() => write('cart.js', RATE(DISCOUNT)))
  expect(rows()).toMatchObject([{ certain: true, added: 1, removed: 1 }, { removed: 0 }])
})

it.for(['is ignored', 'is taken again'])('keeps a renamed file whose old name %s', async (why) => {
  const { agent, sync, user, write, read } = await createRig()
  if (why === 'is ignored') write('.gitignore', 'data.csv\n')
  write('data.csv', 'precious\n')
  await agent('codex').run('mv data.csv moved.csv')
  if (why === 'is taken again') write('data.csv', 'another\n')

  const { undone, leftAlone } = undo(sync, user, { session: 'codex-1' })
  expect([undone, leftAlone.at(-1)!.obstacle, read('moved.csv')]).toEqual([[], 'renamed', 'precious\n'])
})

it('gives a call both halves of the rename of a folder, and undoes both', async () => {
  const { agent, sync, user, shell, read } = await createRig()
  shell('mkdir src && echo one > src/a.js && git add -A && git commit -qm More')
  await agent('codex').run('mv src lib')

  expect(undo(sync, user, { session: 'codex-1' }).leftAlone).toEqual([])
  expect([read('src/a.js'), read('lib/a.js')]).toEqual(['one\n', undefined])
})

it("is certain of a command whose hooks give no id, and knows it by the transcript's record", async () => {
  const { agent, shell, rows } = await createRig()
  const kimi = agent('kimi-code')
  const call = { kind: 'command', status: 'running', command: 'echo more >> cart.js' } as const
  ;(await kimi.session()).beforeCall({ call })
  kimi.tell(call)
  shell(call.command)
  ;(await kimi.session()).afterCall({ call })
  expect(rows()).toMatchObject([{ certain: true, undoable: true, command: call.command }])
})

it('finds an older change by a glob with braces, and one that was made through a link', async () => {
  const { agent, shell, file, rows } = await createRig()
  shell('mkdir src && ln -s src link')
  const edit = (path: string) => agent('codex').tell({ kind: 'edit', status: 'done', paths: [file(path)] })
  for (const path of ['src/a.js', 'link/b.ts']) edit(path)
  for (let count = 0; count < 250; count++) edit(`other/${count}.md`)

  expect(rows('src/b.ts')).toHaveLength(1)
  for (const path of ['src', 'src/*.{js,ts}', 'src/{a.js,b.ts}']) expect(rows(path)).toHaveLength(2)
})
