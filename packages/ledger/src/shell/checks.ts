// Which commands are checks, and how their output tells of failure or success.
import { fileName } from '@agent-sync/contract'
import { plainWords } from '../signature.ts'
import { names } from './arguments.ts'

export type CheckKind = 'test' | 'build' | 'lint' | 'types'

const PROGRAMS: Record<CheckKind, ReadonlySet<string>> = {
  test: names(`
    pytest py.test unittest tox nox nosetests jest vitest mocha ava tap karma jasmine rspec phpunit pest ctest bats
    gotestsum invoke-pester`),
  build: names('tsup webpack rollup esbuild msbuild xcodebuild ninja gcc g++ clang clang++ javac rustc py_compile'),
  lint: names(`
    eslint oxlint stylelint markdownlint knip flake8 pylint golangci-lint staticcheck shellcheck rubocop hadolint
    yamllint actionlint pre-commit phpstan swiftlint ktlint clang-tidy`),
  types: names('tsc tsgo vue-tsc svelte-check mypy pyright'),
}

/** Programs whose operands name a task, as in `cargo test` or `mise run lint`. */
const TASK_RUNNERS = names(`
  npm pnpm yarn bun deno turbo nx lerna vite next nuxt astro ng playwright cypress biome go cargo make gmake just task
  mise rake rails mix mvn mvnw gradle gradlew sbt bazel dotnet swift zig flutter dart composer ruff uv poetry hatch pdm
  meson manage.py`)
const OTHER_ACTIONS = names('add install i remove uninstall get update search new init create generate clean')
const TASKS: [CheckKind, RegExp][] = [
  ['types', /^(?:type-?check|check[-:]types|types|tsc)(?:$|[:_.-])/],
  ['test', /(?:^|[:_-])(?:tests?|nextest|e2e|spec|verify)(?:$|[:_.-])/],
  ['lint', /(?:^|[:_-])(?:lint|check|vet|clippy|analyze)(?:$|[:_.-])/],
  ['build', /(?:^|[:_-])(?:build|compile|assemble|package)(?:$|[:_.-])/],
]
const INTERPRETERS = names('python node tsx ts-node ruby php')
const FORMATTERS = names('prettier oxfmt black isort rustfmt')

export function checkKindOf(spelled: readonly string[]): CheckKind | undefined {
  const [path = '', ...args] = plainWords(spelled)
  const program = fileName(path)
  const listed = (Object.keys(PROGRAMS) as CheckKind[]).find((kind) => PROGRAMS[kind].has(program))
  if (listed) return listed
  if (args.includes('--check') && (FORMATTERS.has(program) || TASK_RUNNERS.has(program))) return 'lint'
  if (program === 'node' && args.includes('--test')) return 'test'
  if (program === 'cmake') return args.includes('--build') ? 'build' : undefined
  if (INTERPRETERS.has(program))
    return args[0]?.startsWith('-') === false ? checkKindOf([`./${args[0]}`, ...args.slice(1)]) : undefined
  if (!TASK_RUNNERS.has(program)) return path === program ? undefined : taskKindOf(program)

  const operands = args.filter((word) => !word.startsWith('-') && !/[/=]/.test(word))
  if (operands.length === 0) return program.endsWith('make') ? 'build' : undefined
  if (/^(?:go|cargo|dotnet)$/.test(program)) return taskKindOf(operands[0]!)
  if (OTHER_ACTIONS.has(operands[0]!) && !/^(?:mvn|gradle|g?make)/.test(program)) return undefined
  return operands
    .slice(0, 3)
    .map((word) => taskKindOf(word) ?? checkKindOf([word]))
    .find(Boolean)
}

function taskKindOf(name: string): CheckKind | undefined {
  return TASKS.find(([, pattern]) => pattern.test(name.replace(/\.(test|spec)\./, '-$1.')))?.[0]
}

const anyLine = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join('|'), 'm')

const FAILURE = anyLine(
  // Test runners, on one test and in their summaries.
  /^[ \t]{0,16}(?:--- FAIL|FAIL(?:ED)?(?:$|[\s:!])|not ok \d|\(fail\) |[✖✗×] )/,
  /(?<![\w.])[1-9]\d{0,6} (?:tests? |specs? )?(?:failed|failing|failures?|fail$)/,
  /^[#ℹ] fail [1-9]|\b(?:Failures|Failed|Errors): +[1-9]|^test result: FAILED|\b[1-9]\d{0,6} errors? in \d/,
  // Compilers and linters.
  /^(?:fatal )?error(?:\[\w+\])?: |\berror (?:TS|CS|MSB)\d+|:\d+(?::\d+)?: (?:fatal )?error\b|^\S{1,300}\.go:\d+:\d+: /,
  /^Found [1-9]\d* errors?|\([1-9]\d* errors?, |^[1-9]\d* issues?[:.]|\bBUILD FAIL|\bBuild (?:FAILED|failed)|^Failed to compile/,
  // Crashes, and task runners on a task that failed.
  /^panic: |^Traceback \(most recent call last\)|^npm (?:ERR!|error) |\bELIFECYCLE\b|^g?make(?:\[\d+\])?: \*\*\* /,
  /\bERROR task failed|^mise ERROR |^error Command failed|\bexited with code [1-9]/,
)

const SUCCESS = anyLine(
  /^ok +\t|^PASS$|^OK(?: \(|$)|^test result: ok|^[#ℹ] fail 0$|^ *0 fail$|(?<![\w.])[1-9]\d{0,6} (?:passed|passing)\b/,
  /^0 issues\.|^All checks passed|^Success: no issues|\bBUILD SUCCESS|^Build succeeded/,
)

// oxlint-disable-next-line no-control-regex
const COLOURS = /\u001b\[[\d;]*m|\r(?=\n)/g
/** Task runners put `[task] ` before each line. */
const TASK_PREFIX = /^\[[\w:.-]{1,40}\] /gm

/** What a check's output says of its outcome. A failure anywhere outweighs any success. */
export function outcomeShownIn(output: string): 'passed' | 'failed' | undefined {
  const text = output.replace(COLOURS, '').replace(TASK_PREFIX, '')
  return FAILURE.test(text) ? 'failed' : SUCCESS.test(text) ? 'passed' : undefined
}
