import { resultOf, traitsOf } from '@agent-sync/ledger/shell'
import { describe, expect, it } from 'vitest'

const cwd = '/p'

function told(command: string, exitCode: number, output = '', shell?: 'powershell'): string {
  const result = resultOf({ command, cwd, exitCode, output, shell })
  return `${result.outcome} ${result.exitCode ?? '-'}`
}

describe("a command's result", () => {
  it.each([
    ['npm test', 0, 'passed 0'],
    ['cd x && timeout 60 npm test > log 2>&1', 1, 'failed 1'],
    ['npm test && echo ok', 1, 'failed 1'],
    ['go build ./... && go test ./...', 2, 'failed 2'],
    ['git pull; npm test', 1, 'failed 1'],
    ['npm test || exit 1; echo ok', 0, 'passed 0'],
    ['set -e; npm test; echo ok', 0, 'passed 0'],
    ['set -euo pipefail; npm test | tail', 1, 'failed 1'],
    ['bash -o pipefail -c "npm test | tee log"', 0, 'passed 0'],
    ['npm test && git push', 0, 'passed 0'],
    ['python a.py', 3, 'failed 3'],
    ['rm a', 1, 'failed 1'],
    ['timeout 5 npm test', 124, 'unknown 124'],
    ['set -o pipefail; npm test | cat', 141, 'unknown 141'],
    ['npm test 2>&1 | tail -20', 0, 'unknown -'],
    ['npm test | grep FAIL', 1, 'unknown -'],
    ['npm test; echo done', 0, 'unknown -'],
    ['npm test || true', 0, 'unknown -'],
    ['npm test && echo yes || echo no', 0, 'unknown -'],
    ['(npm test; echo) && ls', 0, 'unknown -'],
    ['! npm test', 0, 'unknown -'],
    ['npm test &', 0, 'unknown -'],
    ['echo $(npm test)', 0, 'unknown -'],
    ['if npm test; then echo ok; fi', 0, 'unknown -'],
    ['npm test && git push', 1, 'unknown -'],
    ['npm run lint; npm test', 0, 'unknown -'],
    ['set -o pipefail; npm test | grep FAIL', 1, 'unknown -'],
    ['set -o pipefail; bash -c "npm test | tail"', 0, 'unknown -'],
    ['set -o pipefail; set +o pipefail; npm test | tail', 0, 'unknown -'],
    ['python a.py | tail', 0, 'unknown -'],
  ])('of `%s` that exits with %i is %s', (command, exitCode, expected) => {
    expect(told(command, exitCode)).toBe(expected)
  })

  it.each([
    ['npm test', 'passed 0'],
    ['npm test 2>&1 | Select-Object -Last 20', 'unknown -'],
    ['npm test; Write-Host done', 'unknown -'],
  ])('of `%s` in PowerShell is %s', (command, expected) => expect(told(command, 0, '', 'powershell')).toBe(expected))

  it.each([
    '--- FAIL: TestCartTotal (0.00s)\nFAIL',
    '=== 1 failed, 4 passed in 0.2s ===',
    '\u001b[31m FAIL \u001b[0m src/a.test.ts',
    'ℹ pass 3\r\nℹ fail 1\r\n',
    'src/a.ts(3,1): error TS2304: Cannot find name',
    'error[E0425]: cannot find value',
    '[lint] cart/cart.go:12:3: undefined: total',
    'make: *** [test] Error 1',
  ])('is a failure when a piped check prints %j', (output) => {
    expect(told('make test 2>&1 | tail', 0, output)).toBe('failed -')
  })

  it("is a success by a check's summary only when no filter may have dropped a failure", () => {
    const output = 'test_failed_login PASSED\n=== 5 passed, 0 failed in 0.2s ==='
    expect(told('pytest | tail -5', 0, output)).toBe('passed -')
    expect(told('pytest | grep passed', 0, output)).toBe('unknown -')
    expect(told('ruff check | tail; pytest | tail', 0, output)).toBe('unknown -')
  })

  it('takes no failure from the text that another command prints', () => {
    expect(told('cat old.log', 0, 'FAIL')).toBe('passed 0')
  })

  it.each([
    ['python -m pytest -q', 'test'],
    ['pnpm --filter web test:unit', 'test'],
    ['mise run test:ci', 'test'],
    ['node --test', 'test'],
    ['python manage.py test', 'test'],
    ['./gradlew clean test', 'test'],
    ['bash scripts/run_tests.sh', 'test'],
    ['npx tsc --noEmit', 'types'],
    ['cargo clippy', 'lint'],
    ['npx prettier --check .', 'lint'],
    ['make -j8', 'build'],
    ['npm install jest', undefined],
    ['npm search eslint', undefined],
    ['go run . test', undefined],
    ['git checkout test', undefined],
    ['mise run fmt', undefined],
    ['python train.py --split test', undefined],
  ])('takes `%s` for the check %s', (command, kind) => expect(resultOf({ command, cwd }).checks[0]?.kind).toBe(kind))

  it('gives one key to all spellings of a check', () => {
    const keyOf = (command: string) => resultOf({ command, cwd }).checks[0]!.key
    expect(keyOf('npm run test 2>&1 | tail')).toBe(keyOf('npm test'))
    expect(keyOf('cd web && npm test')).not.toBe(keyOf('npm test'))
  })
})

describe("a command's traits", () => {
  it.each([
    ['git checkout -- . && git clean -fd', 'discard discard'],
    ['bash -c "git -C sub reset --hard"', 'discard'],
    ['echo $(git stash)', 'discard'],
    ['ls | xargs git add', 'stage'],
    ['git add -A && git commit -m x', 'stage commit'],
    ['git checkout main; git switch -c x', 'switch switch'],
    ['git status; git diff; git stash list; git clean -n; git fetch; git apply a.patch', ''],
  ])('name what git does in `%s`', (command, expected) => {
    expect(
      traitsOf({ command, cwd })
        .git.map(({ action }) => action)
        .join(' '),
    ).toBe(expected)
  })

  it.each([
    ["sed -n '1,9p' a.ts; cat b.ts", { printsFiles: 'only', mayWrite: false }],
    ['git -C x show HEAD:a.ts | head', { printsFiles: 'only', mayWrite: false }],
    ['rg TODO', { printsFiles: 'only' }],
    ['find . | xargs cat', { printsFiles: 'only' }],
    ['cat .env && npm test', { printsFiles: 'also', mayWrite: true }],
    ['npm test | tail', { printsFiles: 'no', steps: [['npm', 'test'], ['tail']] }],
    ['git status', { printsFiles: 'no', mayWrite: false }],
    [`awk '{ print > "b" }' a`, { mayWrite: true }],
    ['rm "a', { mayWrite: true, steps: [] }],
    ['git pull --rebase', { bringsInWork: true }],
    ['git checkout main', { bringsInWork: true }],
    ['git commit -am x', { bringsInWork: false }],
    ['nohup python a.py &', { detaches: true, steps: [['python', 'a.py']] }],
  ])('of `%s` are %j', (command, expected) => expect(traitsOf({ command, cwd })).toMatchObject(expected))
})
