import type { Envelope } from '@agent-sync/contract'
import { footprintOf } from '@agent-sync/ledger'
import { describe, expect, it } from 'vitest'
import { claimed, edit, event, HOUR, judge, MINUTE, ran, read, SECOND, started } from './events.ts'

const CART = 'src/cart.ts'
const patched = (agoMs: number, path: string, patch: string, more = {}) =>
  edit(agoMs, path, { patches: [{ path: `/p/${path}`, added: 1, removed: 0, patch }], ...more })

describe('a program that names the file', () => {
  it.each([
    [`npx prettier --write ${CART}`, true],
    ['prettier -w "src/**/*.{ts,css}"', true],
    [`eslint -c x.js --fix ${CART}`, true],
    [`uv run ruff format ${CART}`, true],
    [`echo ${CART} | xargs sed -i s/a/b/`, true],
    ['ls src/*.ts | xargs sed -i s/a/b/', true],
    [`patch ${CART} < fix.patch`, true],
    ['rsync -a --delete ../old/ src/', true],
    ['rsync -a --delete ../old/src .', true],
    ['rsync ../old/cart.ts src/', true],
    [`prettier --check ${CART}`, false],
    [`black --diff ${CART}`, false],
    [`eslint --fix --config ${CART} b.ts`, false],
    ['prettier --write .', false],
    ['rsync -an --delete ../old/ src/', false],
    ['rsync -a --delete src/ host:src/', false],
    ['git apply fix.patch', false],
  ])("`%s` is stopped by a peer's edit and by its claim: %s", (command, expected) => {
    expect(judge(command, [edit(MINUTE, CART)])).toEqual(expected ? [`edited /p/${CART}`] : [])
    expect(judge(command, [claimed(CART)]).length > 0).toBe(expected)
  })

  it('is stopped from formatting a claimed folder', () => {
    expect(judge('prettier --write src/ui', [claimed('src')])).toEqual(['claimed /p/src/ui'])
  })
})

it('takes a change that a look saw for a write', () => {
  const change = event(MINUTE, { kind: 'change', path: `/p/${CART}`, added: 1, removed: 1, certain: false })
  expect(footprintOf(change).writes).toEqual([`/p/${CART}`])
  expect(judge(`rm ${CART}`, [change])).toEqual([`edited /p/${CART}`])
  expect(judge(`rm ${CART}`, [change], { own: [read(SECOND, CART)] })).toEqual([])
})

describe("a rewrite after a peer's change to line 90", () => {
  const peers = [patched(MINUTE, CART, '@@ -89,3 +89,3 @@\n line 89\n-old\n+line 90\n line 91')]
  const rewrite = edit(0, CART, { status: 'running', rewrite: true })
  const lines = (first: number, last: number) => read(SECOND, CART, { lines: [first, last] })

  it.each<[string, boolean, Envelope]>([
    ['a read of all', true, read(SECOND, CART)],
    ['a read of lines 80 to 90', true, lines(80, 90)],
    ['a read of lines 1 to 5', false, lines(1, 5)],
    ['an edit elsewhere', false, edit(SECOND, CART)],
    ...Object.entries({
      [`cat ${CART}`]: true,
      [`sed -n '85,$p' ${CART}`]: true,
      [`head -100 ${CART}`]: true,
      [`git diff ${CART}`]: true,
      [`sed -n 1,5p ${CART}`]: false,
      [`head ${CART}`]: false,
      [`cat ${CART} | head -5`]: false,
      [`grep total ${CART}`]: false,
    }).map(([command, passes]): [string, boolean, Envelope] => [command, passes, ran(SECOND, command)]),
  ])('passes after %s: %s', (_, passes, seen) => {
    for (const intent of [rewrite, `echo x > ${CART}`])
      expect(judge(intent, peers, { own: [seen] })).toHaveLength(passes ? 0 : 1)
    expect(judge(`sed -i s/a/b/ ${CART}`, peers, { own: [seen] })).toEqual([])
  })

  it("finds the change in the file's text when the patch has no line numbers", () => {
    const bare = [patched(MINUTE, CART, '@@\n-old\n+line 90')]
    const disk = { textOf: () => Array.from({ length: 100 }, (_, at) => `line ${at + 1}\r\n`).join('') }
    expect(judge(rewrite, bare, { own: [lines(85, 95)], disk })).toEqual([])
    expect(judge(rewrite, bare, { own: [lines(1, 85)], disk })).toHaveLength(1)
    expect(judge(rewrite, bare, { own: [lines(85, 95)] })).toHaveLength(1)
    expect(judge(rewrite, [edit(MINUTE, CART)], { own: [lines(51, 200), lines(1, 50)], disk })).toEqual([])
  })
})

describe('appending', () => {
  const appended = '@@ -3,1 +3,2 @@\n last\n+new'

  it.each<[string, Envelope]>([
    ['>>', ran(MINUTE, 'echo a >> README.md')],
    ['tee -a', ran(MINUTE, 'echo a | tee -a README.md')],
    ['Add-Content', ran(MINUTE, 'Add-Content README.md a', 0, { shell: 'powershell' })],
    ['a patch', patched(MINUTE, 'README.md', appended)],
  ])("passes after a peer's %s, and no other write does", (_, peer) => {
    expect(judge('echo b >> README.md', [peer])).toEqual([])
    expect(judge(patched(0, 'README.md', '@@\n last\n+mine', { status: 'running' }), [peer])).toEqual([])
    expect(judge('echo b > README.md; echo c >> README.md', [peer])).toHaveLength(1)
    expect(judge(patched(0, 'README.md', '@@\n-last\n+mine', { status: 'running' }), [peer])).toHaveLength(1)
  })

  it("is stopped after a peer's other edit", () => {
    expect(judge('echo b >> a.ts', [patched(MINUTE, 'a.ts', `${appended}\n after`)])).toHaveLength(1)
    expect(judge('echo b >> a.ts', [patched(MINUTE, 'a.ts', '@@\n somewhere\n+new')])).toHaveLength(1)
  })
})

describe("a write to what a peer's command names", () => {
  it.each([
    ['python sweep.py --config=conf/a.yaml', 'conf/a.yaml', true],
    ['for s in 1 2; do python sweep.py $s; done', 'sweep.py', true],
    ['bash run.sh', 'run.sh', true],
    ['python -m lab.train', 'lab/train.py', true],
    ['python sweep.py --configs conf/', 'conf/a.yaml', true],
    ['python sweep.py --note "conf/ and more"', 'conf/ and more/a', false],
    ['python sweep.py ./', 'a.py', false],
    ['python sweep.py', 'plot.py', false],
    ['node server.js', 'server.js', false],
    ['tsx --watch a.ts', 'a.ts', false],
    ['pytest tests/a.py', 'tests/a.py', false],
    ['tail -f a.csv', 'a.csv', false],
  ])('while `%s` runs, %s is in use: %s', (command, path, expected) => {
    expect(judge(edit(0, path), [started(MINUTE, command)])).toEqual(expected ? [`in-use /p/${path}`] : [])
  })

  it('passes once the run has ended, by its record or by the system', () => {
    const launch = ran(HOUR, 'nohup python sweep.py &')
    expect(footprintOf(launch).inputs).toEqual(['/p/sweep.py'])
    expect(judge('rm sweep.py', [launch])).toEqual(['in-use /p/sweep.py'])
    expect(judge('rm sweep.py', [launch], { processes: { isAlive: () => false } })).toEqual([])
    expect(judge('rm sweep.py', [ran(MINUTE, 'python sweep.py')])).toEqual([])
  })
})
