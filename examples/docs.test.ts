import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, mkdtempSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join, posix } from 'node:path'
import { listRecordings } from '@agent-sync/testkit'
import { expect, it } from 'vitest'
import { commandsFor } from '../scripts/docs/commands.ts'
import { PAGES } from '../scripts/docs/pages.ts'
import { ROOT } from '../scripts/root.ts'

it('has no command that nothing runs', () => {
  expect(commandsFor(undefined)).toEqual([])
})

it('leaves to CI only what CI runs', () => {
  const scriptOf = (line: string) => /pnpm(?:@12)? (--dir \w+ \w+|\S+)/.exec(line)?.[1]
  const run = readFileSync(join(ROOT, '.ci/run'), 'utf8').split('\n').map(scriptOf)
  const given = commandsFor('ci').flatMap(({ commands }) => commands)
  expect(given.filter((command) => command !== '.ci/run' && !run.includes(scriptOf(command)))).toEqual([])
})

it('has no link that leads nowhere', () => {
  const anchorsOf = (path: string) =>
    (PAGES.find((page) => page.path === path)?.prose.match(/(?<=^#+ ).*/gm) ?? []).map((heading) =>
      heading
        .toLowerCase()
        .replaceAll(/[^\p{L}\d _-]/gu, '')
        .replaceAll(' ', '-'),
    )
  const broken = PAGES.flatMap(({ path, prose }) =>
    [...prose.matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]*))?\)/g)]
      .filter(([, file, anchor]) => {
        const target = file ? posix.join(posix.dirname(path), file) : path
        return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor))
      })
      .map(([link]) => `${path}: ${link}`),
  )
  expect(broken).toEqual([])
})

// Those of e2e/README.md are parts of tests.
const programs = PAGES.filter(({ path }) => !path.startsWith('e2e/')).flatMap(({ path, blocks }) =>
  blocks.filter(({ language }) => ['js', 'ts'].includes(language)).map(({ code }) => ({ path, code })),
)

it.each(programs)('runs the program in $path', ({ code }) => {
  const folder = mkdtempSync(join(homedir(), 'program-'))
  const [cwd, program] = [join(folder, 'project'), join(folder, 'program.mts')]
  for (const each of [cwd, join(folder, 'node_modules')]) mkdirSync(each)
  symlinkSync(join(ROOT, 'packages'), join(folder, 'node_modules/@agent-sync'), 'junction')
  writeFileSync(program, code)
  const session = listRecordings('codex').find(({ name }) => name === 'codex/0.177.4-codemode')!.path

  const args = ['--conditions=@agent-sync/source', program, session]
  const output = execFileSync(process.execPath, args, { cwd, encoding: 'utf8' })
  for (const [, promised] of code.matchAll(/console\.log\(.*\) \/\/ (.*)/g)) expect(output).toContain(promised)
})
