import { spawnSync } from 'node:child_process'
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { DEFAULT_SETTINGS } from '@agent-sync/core'
import { codexSession } from '@agent-sync/testkit/sessions'
import { expect, it } from 'vitest'
import { PROGRAMS } from '../src/hosts.ts'
import { createHome } from './run.ts'

const ROOT = join(import.meta.dirname, '../../..')

it('reports a failure on stderr, and goes on to the other programs', async () => {
  const { home, run } = createHome()
  for (const name of ['.codex', '.workbuddy']) mkdirSync(join(home, name))
  writeFileSync(join(home, '.codex/hooks.json'), '{ broken')

  const { exitCode, stdout, stderr } = await run(['disconnect'])

  expect(exitCode).toBe(2)
  expect(stderr).toMatch(/^agent-sync: Codex: .*hooks\.json is left as it is/)
  expect(stdout).toMatch(/WorkBuddy\n {2}Its sessions will no longer be read/)
  expect(stdout).not.toContain('hooks.json')
})

// A checkout builds the bundles at each `connect`.
it('stops reading a program that is disconnected, until it is connected again', { timeout: 240_000 }, async () => {
  const home = createHome()
  const session = codexSession({ cwd: home.project, startMs: Date.now() - 60_000 })
  const isRead = async (word: string) => {
    home.save(session.prompt(`Plant a ${word}`))
    return (await home.run(['search', word])).stdout.includes(`Plant a ${word}`)
  }
  expect(await isRead('pear')).toBe(true)
  mkdirSync(join(home.home, '.workbuddy'))
  await home.run(['connect'])

  expect((await home.run(['disconnect', 'codex'])).stdout).toContain('will no longer be read')
  expect(await isRead('quince')).toBe(false)
  expect((await home.run(['connect', '--dry-run'])).stdout).toContain('run "agent-sync connect codex"')

  await home.run(['disconnect'])
  expect((await home.run(['connect'])).stdout).toContain('will be read')
  expect(await isRead('medlar')).toBe(true)
})

it('offers each program that is off by default, and touches none of them', { timeout: 240_000 }, async () => {
  const { home, run } = createHome()
  const off = PROGRAMS.filter(({ participant }) => !DEFAULT_SETTINGS.participants.includes(participant))
  const folders = off.map(({ host }) => host.installations({ home, env: {} })[0]!.folder)
  for (const folder of folders) mkdirSync(folder, { recursive: true })

  const told = [await run(['connect']), await run(['doctor'])]
  for (const { participant } of off)
    for (const { stdout } of told) expect(stdout).toContain(`agent-sync connect ${participant}"`)
  expect((await run(['disconnect'])).stdout).toContain('Nothing was connected.')
  expect(folders.flatMap((folder) => readdirSync(folder))).toEqual([])
})

it('prints JSON that a Chinese code page leaves whole', async () => {
  const home = createHome()
  home.save(codexSession({ cwd: home.project, startMs: Date.now() - 60_000 }).prompt('把窗口改成二十吧'))
  const { stdout } = await home.run(['sessions', '--json'])
  expect(JSON.parse(new TextDecoder('gbk').decode(Buffer.from(stdout))).title).toBe('把窗口改成二十吧')
})

it('suggests commands that work in a checkout', () => {
  const { home, project } = createHome()
  const doctor = (cwd: string) =>
    spawnSync(process.execPath, ['--conditions=@agent-sync/source', 'packages/cli/src/from-source.ts', 'doctor'], {
      cwd: ROOT,
      env: { HOME: home, USERPROFILE: home, INIT_CWD: cwd },
      encoding: 'utf8',
    }).stdout
  expect(doctor(ROOT)).toContain('run "npx -y pnpm@12 -s start connect"')
  expect(doctor(project).replaceAll("'", '')).toContain(`run "npx -y pnpm@12 -s -C ${ROOT} start connect"`)
})
