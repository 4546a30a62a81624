import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { say } from '@agent-sync/testkit/model'
import { afterAll, beforeAll, expect, it } from 'vitest'
import { openWorld, type World } from '../support/index.ts'
import { lastResult, type Name, type Rig, STOPPED, toldIn, wireAll } from './rig.ts'

interface Row {
  id: string
  path: string
  participant: string | null
  sessionId: string | null
  certain: boolean
}

const PAIRS: [first: Name, second: Name][] = [
  ['Codex', 'CodeBuddy'],
  ['CodeBuddy', 'DSH'],
  ['DSH', 'Codex'],
  ['Codex in code mode', 'Claude Code'],
  ['Claude Code', 'Codex in code mode'],
]
const CART = 'def total(items):\n    amount = sum(items)\n    return amount\n\n\n\nRATE = 1\n'
const DISCOUNT = '    amount = sum(items) - discount(items)'
/** Like any formatter, it finds the files itself. */
const FORMATTER = `import glob, sys\nfor path in glob.glob(sys.argv[1] + '/*.py'):\n    text = open(path).read()\n    open(path, 'w').write(text.replace('    ', '\\t'))\n`

const folderOf = (name: Name) => name.replaceAll(' ', '-')

let world: World
let rig: Rig

beforeAll(async () => {
  const carts = PAIRS.map(([first]) => [`${folderOf(first)}/cart.py`, CART] as const)
  world = await openWorld({ files: { ...Object.fromEntries(carts), 'tidy.py': FORMATTER } })
  rig = await wireAll(world)
})
afterAll(() => world.close())

it.for(PAIRS)("%s's work comes back after %s's heredoc, formatter and git clean", async ([firstName, secondName]) => {
  const [first, second] = [rig.agents[firstName], rig.agents[secondName]]
  const folder = folderOf(firstName)
  const [cart, fresh, notes] = ['cart.py', 'fresh.txt', 'notes.md'].map((name) => `${folder}/${name}`) as [
    string,
    string,
    string,
  ]
  const heredoc = `python3 - <<'PY'\nimport os\nopen(os.path.join('${folder}', 'cart' + '.py'), 'w').write(${JSON.stringify(CART)})\nPY`
  const clean = second.shell(`git clean -fdq ${folder}`)
  let told: string[] = []
  let overwriter = ''

  const victim = await first.run('Add the discount', [
    first.read(cart),
    first.edit(cart, '    amount = sum(items)', DISCOUNT),
    first.write(fresh, 'a line that is in no commit\n'),
    async () => {
      await world.write(notes, 'my own notes\n')
      const turn = await second.run('Tidy up', [
        second.shell(`python3 tidy.py ${folder}`),
        second.shell(heredoc),
        clean,
        (request) => (lastResult(request).includes(STOPPED) ? clean : second.shell('true')),
        say('Done.'),
      ])
      told = turn.requests.map(toldIn)
      overwriter = turn.sessionId
      return first.shell('true')
    },
    say('Done.'),
  ])

  expect(told[1]).not.toContain('agent-sync undo')
  for (const text of [told[2], toldIn(victim)]) expect(text).toMatch(/discount\(items\)[^]*agent-sync undo/)
  for (const text of [told[4], toldIn(victim)]) expect(text).toContain('a line that is in no commit')
  expect(existsSync(join(world.project, notes))).toBe(false)

  const rows = await rig.cli.json<Row>(['changes', folder, '--session', overwriter])
  expect(rows.map(({ path }) => path).sort()).toEqual(
    [cart, cart, fresh, notes].map((path) => join(world.project, path)),
  )
  expect(rows.map(({ participant }) => participant)).toEqual(rows.map(() => second.participant))
  expect(await rig.cli.json<Row>(['changes', folder, '--session', victim.sessionId])).toMatchObject([
    { participant: first.participant, certain: true, undoable: true },
    { participant: first.participant, certain: true, undoable: true },
  ])

  await world.write(cart, CART.replace('RATE = 1', 'RATE = 2'))
  // On a slow machine a call takes too long to be certain, and then it is undone only by its id.
  const what = rows.every(({ certain }) => certain) ? ['--session', overwriter] : rows.map(({ id }) => id)
  expect(await rig.cli.run(['undo', ...what])).toMatchObject({ exitCode: 0 })
  expect(await Promise.all([cart, fresh, notes].map(world.read))).toEqual([
    CART.replace('    amount = sum(items)', DISCOUNT).replace('RATE = 1', 'RATE = 2'),
    'a line that is in no commit\n',
    'my own notes\n',
  ])
})
