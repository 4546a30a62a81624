// Random sessions whose calls overlap, with hooks that are missing or late. Every line says who wrote it.
import { undo } from '@agent-sync/core/changes'
import { expect, it } from 'vitest'
import { createRandom } from '../stress/random.ts'
import { createRig } from './rig.ts'

const FILES = ['a.txt', 'b.txt', 'c.txt']
const STEPS = 36

it.for([1, 2, 3, 4])('blames no session for the work of another, and undoes an undo (seed %i)', async (seed) => {
  const random = createRandom(seed)
  const { agent, sync, user, read, write, rows, shell } = await createRig({ git: seed % 4 > 0 })
  let count = 0
  const scribble = (name: string, path: string) => {
    const lines = read(path)?.split('\n') ?? ['']
    lines.splice(random(lines.length), 0, `${name} wrote ${count++}`)
    write(path, lines.join('\n'))
  }
  for (const path of FILES) scribble('nobody', path)
  if (seed % 4 > 0) shell('git add -A && git commit -qm Files')

  async function* calls(name: string, hooks: 'all' | 'some' | 'none') {
    const session = agent(name)
    const fires = () => hooks === 'all' || (hooks === 'some' && random(3) > 0)
    for (;;) {
      const path = FILES[random(FILES.length)]!
      const call = session.describe(random(2) > 0 ? { path } : { command: `python3 step${count++}.py` })
      if (!fires()) call.tell('running')
      else if (!(await call.before())) continue
      yield
      scribble(name, path)
      yield
      // The transcript tells of the end at once. The hook may come late, or never.
      call.tell('done')
      if (hooks === 'some') yield
      if (fires()) await call.after()
      yield
    }
  }
  const sessions = [calls('codex', 'all'), calls('workbuddy', 'some'), calls('dsh', 'none')]
  for (let step = 0; step < STEPS; step++) {
    const session = sessions[random(sessions.length)]!
    for (let left = 1 + random(4); left > 0; left--) await session.next()
  }

  const found = rows().filter(({ undoable }) => undoable)
  const certain = found.filter((row) => row.certain)
  expect(certain.length).toBeGreaterThan(0)
  for (const { participant, patch = '' } of certain)
    expect(new Set(patch.match(/(?<=^\+)\w+(?= wrote)/gm))).toEqual(new Set([participant]))

  const before = FILES.map(read)
  const { undone } = undo(sync, user, { ids: found.map(({ id }) => id) })
  expect(FILES.map(read)).not.toEqual(before)
  undo(sync, user, { ids: undone.map(({ id }) => id!) })
  expect(FILES.map(read)).toEqual(before)
})
