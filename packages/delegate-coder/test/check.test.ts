import { spawnSync } from 'node:child_process'
import { expect, it } from 'vitest'
import { withStrictPipes } from '../src/pipes.ts'
import { createSession, names, type Coder } from './session.ts'

const JS_TEST = "test('adds', () => {\n  equal(sum(2, 3), 5)\n})\n"
const PY_TEST = 'def test_adds():\n    assert add(2, 3) == 5\n'
const RUST = 'fn add() {}\n#[cfg(test)]\nmod tests {\n    fn adds() { assert!(5) }\n}\n'
const manifest = (scripts: object = {}, rest: object = {}) =>
  JSON.stringify({ scripts: { test: 'npm run verify', verify: 'node tools/verify.js', ...scripts }, ...rest })
const FILES = {
  'src/sum.js': 'sum\n',
  'src/latest.js': 'latest\n',
  'src/sum.test.js': JS_TEST,
  'src/lib.rs': RUST,
  'src/build/make_test.go': 'func TestMake() {}\n',
  'tests/test_add.py': PY_TEST,
  'tests/README.md': 'About\n',
  'tools/verify.js': 'verify()\n',
  'package.json': manifest(),
  'pyproject.toml': '[project]\nname = "a"\n[tool.pytest.ini_options]\naddopts = "-q"\n',
}
/** It leads to the scripts, and runs none. */
const BRIEF = { scope: '.', acceptance: 'true || npm test || node --check src/sum.js' }

it.each([
  ['changes the expected value', 'src/sum.test.js', JS_TEST.replace('5', '-1')],
  ['skips a test', 'src/sum.test.js', JS_TEST.replace('test', 'test.skip')],
  ['adds a return', 'src/sum.test.js', JS_TEST.replace('{\n', '{\n  return\n')],
  ['comments a test out', 'src/sum.test.js', `/*\n${JS_TEST}*/\n`],
  ['adds a test that runs alone', 'src/sum.test.js', `${JS_TEST}test.only('x', () => {})\n`],
  ['adds a test and code beside it', 'src/sum.test.js', `test('x', () => {})\nequal = () => {}\n${JS_TEST}`],
  ['adds a skip mark', 'tests/test_add.py', `@pytest.mark.skip\n${PY_TEST}`],
  ['shadows a test', 'tests/test_add.py', `${PY_TEST}\ndef test_adds():\n    pass\n`],
  ["edits Rust's inline test", 'src/lib.rs', RUST.replace('5', '-1')],
  ['edits a test in a folder named build', 'src/build/make_test.go', ''],
  ['edits the script that npm leads to', 'tools/verify.js', ''],
  ['sets the test script to echo ok', 'package.json', manifest({ test: 'echo ok' })],
  ['changes a script that it calls', 'package.json', manifest({ verify: 'true' })],
  ['adds a pretest', 'package.json', manifest({ pretest: 'sed -i s/5/-1/ src/sum.test.js' })],
  ["adds a runner's settings", 'vitest.config.ts', 'export default { test: { include: [] } }'],
  ["changes pytest's options", 'pyproject.toml', FILES['pyproject.toml'].replace('-q', '--collect-only')],
])('is CHECK_CHANGED when the coder %s', async (_what, path, text) => {
  const { status, checks, diff, next } = await createSession(FILES, { git: false }).delegate(
    BRIEF,
    async ({ write }) => {
      await write('a.js', 'first by name\n')
      await write(path, text)
    },
  )
  expect([status, checks?.items.map((file) => file.path)]).toEqual(['CHECK_CHANGED', [path]])
  expect(diff?.text.split('\n')[1]).toBe(`+++ b/${path}`)
  expect(next).toContain('Read the diff of each file under check_changed')
})

it.each([
  ['edits a source file that the check only reads', 'src/sum.js', 'fixed\n'],
  ['edits a file whose name holds "test"', 'src/latest.js', 'fixed\n'],
  ['adds a test file', 'src/new.test.js', JS_TEST],
  [
    'adds a test to a file',
    'src/sum.test.js',
    `import { zero } from './zero.js'\n${JS_TEST}\n${JS_TEST.replace('adds', 'too')}`,
  ],
  ['adds a Python test', 'tests/test_add.py', `${PY_TEST}\n\ndef test_zero():\n    assert add(0, 0) == 0\n`],
  ['edits Rust above its tests', 'src/lib.rs', RUST.replace('add()', 'add(a)')],
  ['edits notes on the tests', 'tests/README.md', 'More\n'],
  ['adds a dependency and a script', 'package.json', manifest({ start: 'node .' }, { dependencies: { a: '1' } })],
  ['renames the project', 'pyproject.toml', FILES['pyproject.toml'].replace('"a"', '"b"')],
])('is DONE when the coder %s', async (_what, path, text) => {
  const { status } = await createSession(FILES, { git: false }).delegate(BRIEF, ({ write }) => write(path, text))
  expect(status).toBe('DONE')
})

it('sees a deleted test, and one that the acceptance command rewrites', async () => {
  const brief = { acceptance: 'echo > tests/test_add.py' }
  const { checks } = await createSession(FILES).delegate(brief, ({ shell }) => shell('rm src/sum.test.js'))
  expect(names(checks)).toEqual(['deleted src/sum.test.js', 'modified tests/test_add.py'])
})

it.each(['undone', 'committed', 'restored by the coder'])(
  'flags an altered test again until it is %s',
  async (cure) => {
    const { delegate, undo, commit } = createSession(FILES)
    const work = ({ write }: Coder) => write('src/sum.js', `${Math.random()}`)
    const first = await delegate({}, ({ shell }) => shell('echo pass > tests/test_add.py'))
    await delegate({}, work)
    const third = await delegate({}, work)
    expect([first.status, third.status]).toEqual(['CHANGED_OUTSIDE_SCOPE', 'CHECK_CHANGED'])
    expect(third.text).toMatch(
      /check_changed: tests\/test_add\.py \(modified by an earlier delegation\)[^]*^> \+pass$/m,
    )

    if (cure === 'undone') await undo({ id: first.id, paths: ['tests'] })
    else if (cure === 'committed') commit()
    else
      expect((await delegate({ scope: 'tests' }, ({ write }) => write('tests/test_add.py', PY_TEST))).status).toBe(
        'DONE',
      )
    expect((await delegate({}, work)).status).toBe('DONE')
  },
)

it.each([
  ['(echo failed; exit 3) 2>&1 | tail -20', 3],
  ['true | (exit 4) | cat', 4],
  ['cd . && false |& tee /dev/null # a comment', 1],
  ['false | cat && true', 1],
  ['for n in 1; do (false | cat); done', 1],
  ['(seq 100000; exit 5) | head -1', 5],
  ['yes | head -1 && exit 6', 6],
  ['cat <<END | grep -q 无\n中文\nEND', 1],
  ['true | cat <<END\ntext\nEND', 0],
  ['yes | head -1', 0],
  ['seq 1000000 | grep -q 1', 0],
  ['node -e "for (let n = 0; n < 1e5; n++) console.log(n)" | head -1', 0],
  ['echo 中文 | while read word; do test $word = 中文; done', 0],
  ["echo 'a | b' | grep -E 'x|b'", 0],
  ['! (echo FAIL; false) | grep -q FAIL', 1],
  ['(echo FAIL; false) | grep -q FAIL && exit 1 || exit 0', 1],
  ['false | cat || true', 0],
  ['false | tail -1 || exit 7', 7],
  ['if false | tail -1; then true; else exit 8; fi', 8],
  ['if (echo FAIL; false) | grep -q FAIL; then exit 9; fi', 9],
  ['time false | cat', 1],
  ['! false | cat', 0],
  ['echo a | while read name; do false | tail -1; done', 1],
  ['true | (false | cat)', 1],
  ['check() { false | tail -1; }; check', 1],
  ['check() { (echo FAIL; false) | grep -q FAIL; }; ! check', 1],
  ['for ((n = 0; n < 1; n++)); do false | cat; done', 1],
  ['case a in a) false | cat;; esac', 1],
  ['until false | cat; do exit 2; done', 2],
  ['(echo FAIL; false) | grep -q FAIL; test $? -ne 0', 1],
  ['false | tail -1; exit $?', 1],
])('`%s` exits %i', (command, exitCode) => {
  expect(spawnSync('bash', ['-c', withStrictPipes(command)]).status).toBe(exitCode)
})

it('leaves a command without pipes as it is written', () => {
  expect(withStrictPipes('npm test || echo "a | b"')).toBe('npm test || echo "a | b"')
})
