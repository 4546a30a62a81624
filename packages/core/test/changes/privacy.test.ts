import { mkdirSync } from 'node:fs'
import { check, exportEnvelopes, forget, syncMode } from '@agent-sync/core'
import { undo } from '@agent-sync/core/changes'
import { expect, it } from 'vitest'
import { createRandom } from '../stress/random.ts'
import { CART, createRig } from './rig.ts'

const MARK = 'zq9private'

it.for(['a file tool', 'a script', 'a script that commits', 'a call with no after-hook', 'a session with no hooks'])(
  'neither copies nor names what a private session wrote through %s',
  async (way) => {
    const { agent, sync, write, shell, rows, kept, file } = await createRig()
    const [a, secret] = [agent('codex'), agent('workbuddy')]
    syncMode(sync, secret.caller, { mode: 'off' })
    await a.script(() => {})
    const work = () => {
      write(`${MARK}.md`, MARK)
      write('cart.js', CART + MARK)
    }
    if (way === 'a file tool') for (const path of [`${MARK}.md`, 'cart.js']) await secret.write(path, CART + MARK)
    else if (way === 'a script') await secret.script(work)
    else if (way === 'a script that commits') await secret.script(() => (work(), shell('git add -A; git commit -qm x')))
    else if (way === 'a call with no after-hook') await secret.start('python3 x.py').then(work)
    else {
      work()
      secret.tell({ kind: 'edit', status: 'done', paths: [`${MARK}.md`, 'cart.js'].map(file) })
    }

    await a.script(() => write('own.txt', 'shared\n'))
    if (way !== 'a script that commits') await a.write('cart.js', `// top\n${CART}${MARK}`)
    await a.script(() => {})
    expect(kept() + JSON.stringify(rows())).not.toContain(MARK)
    if (way === 'a script') expect(rows()).toMatchObject([{ undoable: false }, { undoable: true }])
  },
)

it.for(['mv', 'a script'])('follows a private file that a shared session renames with %s', async (way) => {
  const { agent, sync, shell, rows, kept } = await createRig()
  const [a, secret] = [agent('codex'), agent('workbuddy')]
  syncMode(sync, secret.caller, { mode: 'off' })
  await secret.write('plan.md', MARK)
  const command = 'mv plan.md notes.md && echo more >> notes.md'
  await (way === 'mv' ? a.run(command) : a.script(() => shell(command)))
  await a.run('mv notes.md later.md')
  expect(kept() + JSON.stringify(rows())).not.toContain(MARK)

  await a.run('rm later.md; echo shared > own.md')
  expect(rows('own.md')).toMatchObject([{ undoable: true }])
})

it("erases a forgotten session's lines from the versions of a peer's later change", async () => {
  const { agent, sync, user, rows, kept } = await createRig()
  await agent('codex').write('cart.js', CART + MARK)
  await agent('workbuddy').write('cart.js', `// top\n${CART}${MARK}`)
  await agent('workbuddy').write('own.md', 'shared\n')
  forget(sync, user, { session: 'codex-1' })
  expect(kept() + JSON.stringify(rows())).not.toContain(MARK)
  expect(rows()).toMatchObject([{ undoable: true }, { undoable: false }])
})

it('finds no change where a session has only stopped sharing and started again', async () => {
  const { agent, sync, rows } = await createRig()
  const [a, b] = [agent('codex'), agent('workbuddy')]
  await a.write('cart.js', `${CART}// more\n`)
  await a.write('new.md', 'new\n')
  const ids = rows().map(({ id }) => id)
  syncMode(sync, a.caller, { mode: 'off' })
  await b.script(() => {})
  syncMode(sync, a.caller, { mode: 'both' })
  await b.script(() => {})
  expect(rows().map(({ id }) => id)).toEqual(ids)

  await b.write('new.md', 'new\nnewer\n')
  expect(rows()[0]).toMatchObject({ participant: 'workbuddy', added: 1, undoable: true })
})

it('copies a file again once it has been committed', async () => {
  const { agent, sync, shell, rows, write } = await createRig()
  const [a, secret] = [agent('codex'), agent('workbuddy')]
  syncMode(sync, secret.caller, { mode: 'read' })
  await secret.write('cart.js', 'new\n')
  shell('git commit -qam New')
  await a.script(() => {})
  await a.script(() => write('cart.js', 'newer\n'))
  expect(rows()).toMatchObject([{ participant: 'codex', undoable: true }])
})

it.for(['forget', 'forget --before', 'mode off', 'exclude', 'exclude a folder', 'keepVersions'])(
  '%s erases copies',
  async (way) => {
    const { agent, sync, world, user, write, kept, file } = await createRig()
    const [a, b] = [agent('codex'), agent('workbuddy')]
    mkdirSync(file('inner'))
    await a.script(() => write('inner/plan.md', MARK))
    expect(kept()).toContain(MARK)

    if (way === 'forget') forget(sync, user, { session: 'codex-1' })
    else if (way === 'forget --before') await b.run('sleep 0.01').then(() => forget(sync, user, { beforeTs: Infinity }))
    else if (way === 'mode off') syncMode(sync, a.caller, { mode: 'off' })
    else {
      world.configure(
        way === 'keepVersions' ? { keepVersions: false } : { exclude: [file(way === 'exclude' ? '.' : 'inner')] },
      )
      await world.catchUp()
    }
    expect(kept()).not.toContain(MARK)
    if (way !== 'forget --before') await b.script(() => write('other.txt', 'x\n'))
    expect(kept()).not.toContain(MARK)
  },
)

it('still tells who changed a file with keepVersions off', async () => {
  const { agent, write, rows, kept } = await createRig({ config: { keepVersions: false } })
  await agent('codex').script(() => write('cart.js', MARK))
  expect(rows()).toMatchObject([{ participant: 'codex', certain: true, undoable: false }])
  expect(kept()).not.toContain(MARK)
})

it('redacts what it shows of a copy, and copies no credentials', async () => {
  const { agent, write, rows, kept } = await createRig()
  const token = `ghp_${'aB3dE5fG7h'.repeat(4).slice(0, 36)}`
  await agent('codex').write('client.js', `const token = '${token}'\n`)
  const told = await agent('workbuddy').script(() => (write('client.js', '\n'), write('.env', MARK)))
  expect(told).toContain('const token')
  expect(told + JSON.stringify(rows())).not.toContain(token)
  expect(kept()).not.toContain(MARK)
})

it.for(['itself', 'the user'])("follows a private session's file when %s renames its folder", async (who) => {
  const { agent, sync, shell, rows, kept } = await createRig()
  const [a, secret] = [agent('codex'), agent('workbuddy')]
  syncMode(sync, secret.caller, { mode: 'off' })
  await a.script(() => {})
  await secret.script(() => shell(`mkdir drafts; echo ${MARK} > drafts/plan.md`))
  await (who === 'itself' ? secret.run('mv drafts notes') : shell('mv drafts notes'))
  await a.script(() => {})
  await a.run('git clean -fdq')
  expect(kept() + JSON.stringify(rows())).not.toContain(MARK)
})

it('copies nothing of a folder that a private session moves in', async () => {
  const { agent, sync, shell, rows, kept } = await createRig()
  const [a, secret] = [agent('codex'), agent('workbuddy')]
  syncMode(sync, secret.caller, { mode: 'off' })
  shell(`mkdir -p ~/drafts/old; echo ${MARK} > ~/drafts/old/plan.md`)
  await a.script(() => {})
  await secret.script(() => shell('mv ~/drafts .'))
  await a.script(() => {})
  expect(kept() + JSON.stringify(rows())).not.toContain(MARK)
})

it.for([1, 2, 3, 4])('copies no private line in any order of calls and switches (seed %i)', async (seed) => {
  const random = createRandom(seed)
  const { agent, sync, read, write, rows, kept } = await createRig({ git: seed % 2 > 0 })
  const chats = ['codex', 'workbuddy', 'dsh'].map((name, index) => ({ ...agent(name), isPrivate: index === 0 }))
  syncMode(sync, chats[0]!.caller, { mode: 'off' })
  const late: (() => Promise<unknown>)[] = []
  for (let step = 0; step < 16; step++) {
    const chat = chats[random(chats.length)]!
    if (random(6) === 0) {
      chat.isPrivate = !chat.isPrivate
      syncMode(sync, chat.caller, { mode: chat.isPrivate ? 'read' : 'both' })
    }
    const path = `${random(5)}.txt`
    const end = await (random(2) > 0 ? chat.startWrite(path) : chat.start(`python3 step${step}.py`))
    if (random(3) === 0) await late.pop()?.()
    write(path, `${read(path) ?? ''}${chat.isPrivate ? MARK : 'shared'} ${step}\n`)
    if (random(3) === 0) late.push(end)
    else await end()
    expect(kept()).not.toContain(MARK)
  }
  expect(JSON.stringify(rows()) + kept()).not.toContain(MARK)
})

it.for(['the user', 'a shared session'])('keeps a file private through a stash by %s', async (who) => {
  const { agent, sync, shell, write, rows, kept } = await createRig()
  const [a, secret] = [agent('codex'), agent('workbuddy')]
  const git = async (command: string) => (who === 'the user' ? shell(command) : a.run(command))
  syncMode(sync, secret.caller, { mode: 'off' })
  await secret.script(() => (write('cart.js', CART + MARK), write('plan.md', MARK)))
  await git('git stash -uq')
  await a.script(() => shell('git commit -q --allow-empty -m Between'))
  await git('git stash pop -q')
  await a.run("sed -i 's/rate = 1/rate = 2/' cart.js; rm plan.md")
  expect(kept() + JSON.stringify(rows())).not.toContain(MARK)

  shell('git commit -qam All')
  await a.script(() => {})
  await a.script(() => write('cart.js', 'new\n'))
  expect(rows()[0]).toMatchObject({ undoable: true })
})

it.for(['forget', 'mode off'])("%s takes a session's lines out of the undos of its changes", async (way) => {
  const { agent, sync, user, write, rows, kept } = await createRig()
  const a = agent('codex')
  await a.script(() => (write('cart.js', CART + MARK), write('plan.md', MARK)))
  const undoLatest = () =>
    undo(sync, user, {
      ids: rows()
        .slice(0, 2)
        .map(({ id }) => id),
    })
  for (let round = 0; round < 3; round++) expect(undoLatest().undone).toHaveLength(2)
  expect(rows()[0]!.patch).toContain(`-${MARK}`)

  if (way === 'forget') forget(sync, user, { session: 'codex-1' })
  else syncMode(sync, a.caller, { mode: 'off' })
  expect(kept() + JSON.stringify([rows(), [...exportEnvelopes(sync, user, {})]])).not.toContain(MARK)
})

it("gives a model no line of the person's own edit once that is undone", async () => {
  const { agent, sync, world, user, write, rows } = await createRig()
  const a = agent('codex')
  await a.script(() => {})
  write('cart.js', CART + MARK)
  undo(sync, user, { ids: [rows()[0]!.id] })

  expect(rows()[0]!.patch).toContain(MARK)
  const paths = ['cart.js']
  const told = [await world.call(a.caller, 'agent_chat', { paths }), check(sync, a.caller, { paths })]
  expect(JSON.stringify(told)).not.toContain(MARK)
})

it("names no private session's file in a check of its folder", async () => {
  const { agent, sync, write } = await createRig()
  const secret = agent('workbuddy')
  syncMode(sync, secret.caller, { mode: 'off' })
  agent('codex').tell({ kind: 'command', status: 'done', command: 'python3 other.py' })
  await secret.script(() => write(`${MARK}.md`, 'x'))
  expect(JSON.stringify(check(sync, agent('dsh').caller, { paths: ['.'] }))).not.toContain(MARK)
})
