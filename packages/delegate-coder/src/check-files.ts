// Whether a change alters the check: a test that existed, or what runs the tests. Pure.
import { posix } from 'node:path'
import { asObject } from '@agent-sync/contract'
import { asInput } from '@agent-sync/contract/parser'
import { traitsOf } from '@agent-sync/ledger/shell'
import { DEPENDENCIES } from '@agent-sync/workspace'
import { onlyAddsTests } from './new-tests.ts'
import type { Change } from './outcome.ts'

/** What the acceptance command runs, with the package scripts that it leads to. */
export interface Check {
  programs: string[]
  files: string[]
  scripts: string[]
}

/** The texts and the patch are absent where no version was kept. */
export interface Edit extends Change {
  before?: string
  after?: string
  patch?: string
}

const BUILT = /(^|\/)(dist|build|out|coverage|test-results)\/|(\.lock|-lock\.(json|yaml)|\.min\.js|\.map|\.log)$/
const TEST_FOLDER = /(^|\/)(\w+[._-])?(tests?|specs?|e2e|testdata|__(tests|snapshots|mocks|fixtures)__)\/.*(?<!\.md)$/i
const TEST_NAME = /(^|[._-])(tests?|spec|expected|golden|snap)([._-]|$)|[a-z](Tests?|Spec|IT)\.\w+$|^Test[A-Z]/
const RUNNER_SETTINGS =
  /^((jest|vitest|karma|playwright|cypress|ava)\.(conf|config|setup|workspace)\.|\.mocharc|\.rspec$|\.?pytest\.(ini|toml)$|tox\.ini$|(conftest|noxfile|sitecustomize)\.py$|phpunit\.xml|bunfig\.toml$)/
/** Settings that matter only where the check runs their program. */
const PROGRAM_SETTINGS: Record<string, RegExp> = {
  make: /^(GNU)?makefile$/i,
  just: /^justfile$/i,
  npm: /^\.npmrc$/,
  pnpm: /^\.npmrc$/,
  tsc: /^tsconfig.*\.json$/,
  eslint: /^\.?eslint(rc|ignore|\.config)/,
  ruff: /^\.?ruff\.toml$/,
  mypy: /^\.?mypy\.ini$/,
}
const SECTIONED = /^(pyproject\.toml|setup\.cfg|Cargo\.toml)$/
const BUILD_FILE = /^(pom\.xml|build\.gradle(\.kts)?|CMakeLists\.txt|vite\.config\.\w+|Makefile|Rakefile)$/
const INTERPRETER = /^(node|tsx|ts-node|bun|deno|py|python[\d.]*|(ba|z)?sh|pwsh|powershell|ruby|perl|php|Rscript)$/
const TEST_RUNNER = /^(pytest|unittest|mocha|jest|vitest|rspec|--test)$/
/** With one of these, an interpreter's operand is code or a module's argument, or is only parsed. */
const RUNS_NO_FILE = /^(-[cemnpl]|--check|--eval|--print)$/

export function isGenerated(path: string): boolean {
  return BUILT.test(path) || DEPENDENCIES.test(path)
}

/** `manifest` is the text of the workspace's package.json before the coder started. */
export function checkOf(command: string, shellTool: string, manifest = ''): Check {
  const shell = shellTool === 'pwsh' ? 'powershell' : undefined
  const bodies = asObject(jsonOf(manifest).scripts)
  const check: Check = { programs: [], files: [], scripts: [] }
  const commands = [command]
  for (const line of commands) {
    for (const words of traitsOf({ command: line, cwd: '/', shell }).steps) {
      const names = words.map((word) => posix.normalize(word.replaceAll('\\', '/')))
      check.programs.push(...names.map((name) => posix.basename(name, '.exe')))
      check.files.push(...filesRunBy(names).map((name) => name.replace(/::.*/, '')))
      if (!/^(npm|pnpm|yarn|bun)$/.test(words[0] ?? '')) continue
      for (const name of words.slice(1).flatMap((word) => [`pre${word}`, word, `post${word}`])) {
        if (check.scripts.includes(name)) continue
        check.scripts.push(name)
        if (typeof bodies[name] === 'string') commands.push(bodies[name])
      }
    }
  }
  return check
}

export function altersCheck(edit: Edit, check: Check): boolean {
  const { path, kind, before, after, patch } = edit
  const name = posix.basename(path)
  const differs = (part: (text: string) => unknown) =>
    before === undefined || after === undefined || JSON.stringify(part(before)) !== JSON.stringify(part(after))
  // A folder named `build` or `target` may hold sources. What a build wrote is ignored, and so has no copy.
  if (isGenerated(path) && (before === undefined || after === undefined))
    return kind !== 'added' && /(^|\/)node_modules\/\.bin\//.test(path) && check.programs.includes(name)
  if (RUNNER_SETTINGS.test(name) || check.programs.some((program) => isSettingsOf(program, name))) return true
  if (SECTIONED.test(name)) return differs(testSections)
  if (BUILD_FILE.test(name)) return /test/i.test(patch ?? 'test')
  if (kind === 'added') return false
  if (name === 'package.json') return differs((text) => testSettings(text, check))
  const isRun = check.files.some((file) => `/${path}`.endsWith(`/${file}`) || file.endsWith(`/${path}`))
  if (isRun || TEST_FOLDER.test(path) || (TEST_NAME.test(name) && !name.endsWith('.md')))
    return !onlyAddsTests(patch, before)
  // Rust keeps a module's tests at its end.
  return name.endsWith('.rs') && !!before?.includes('#[cfg(test)]') && !keepsRustTests(before, after)
}

function isSettingsOf(program: string, name: string): boolean {
  return Object.hasOwn(PROGRAM_SETTINGS, program) && PROGRAM_SETTINGS[program]!.test(name)
}

function filesRunBy([program = '', ...args]: string[]): string[] {
  const operands = args.filter((word) => !word.startsWith('-') && /\.\w+(::.*)?$/.test(word))
  if ([posix.basename(program), ...args].some((word) => TEST_RUNNER.test(word))) return operands
  if (!INTERPRETER.test(posix.basename(program, '.exe'))) return [program]
  const options = args.slice(0, args.indexOf(operands[0] ?? ''))
  return options.some((word) => RUNS_NO_FILE.test(word)) ? [] : operands.slice(0, 1)
}

function keepsRustTests(before: string, after = ''): boolean {
  const tests = (text: string) =>
    text
      .slice(text.indexOf('#[cfg(test)]'))
      .replace(/\}\s*$/, '')
      .trimEnd()
  return tests(after).startsWith(tests(before))
}

/** A new script cannot alter the check, unless npm runs it before or after another. */
function testSettings(manifest: string, { scripts }: Check): unknown {
  const { scripts: bodies, jest, mocha, ava } = jsonOf(manifest)
  const run = Object.entries(asObject(bodies)).filter(
    ([name]) => scripts.includes(name) || /^(pre|post)?test$/.test(name),
  )
  return [run.sort(([a], [b]) => (a < b ? -1 : 1)), jest, mocha, ava]
}

function testSections(text: string): string[] {
  const sections = text.split(/^(?=\[)/m).map((section) => section.replace(/\s+/g, ' ').trim())
  return sections.filter((section) => /^\[[^\]]*test/.test(section))
}

function jsonOf(text: string): Record<string, unknown> {
  return asInput(text.replace(/^\uFEFF/, ''))
}
