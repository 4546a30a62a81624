import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Check } from '@agent-sync/core/internal'
import { codexSession } from '@agent-sync/testkit/sessions'
import { expect, it } from 'vitest'
import { createHome } from './run.ts'

function setUp() {
  const home = createHome()
  async function problems(args: string[] = [], env?: Record<string, string>): Promise<string[]> {
    const { exitCode, stdout } = await home.run(['doctor', '--json', ...args], { env })
    const found = (JSON.parse(stdout) as { checks: Check[] }).checks.filter(({ level }) => level === 'problem')
    expect(exitCode).toBe(found.length > 0 ? 1 : 0)
    expect(found.filter(({ fix }) => !fix)).toEqual([])
    return found.map(({ code }) => code)
  }
  return { ...home, problems, folder: join(home.home, '.dsh/agent-sync') }
}

it('works with a wrong setting, and with a damaged database, which only --repair replaces', async () => {
  const home = setUp()
  const { problems, folder, run, project } = home
  expect(await problems()).toEqual(['connected'])
  writeFileSync(join(folder, 'config.json'), '{ "watch": "yes" }')
  expect(await problems()).toEqual(['bad-setting', 'connected'])
  rmSync(join(folder, 'config.json'))

  home.save(codexSession({ cwd: project, startMs: Date.now() - 60_000 }).prompt('Plant a quince'))
  const rubbish = 'rubbish '.repeat(1000)
  writeFileSync(join(folder, 'bus.sqlite'), rubbish)
  expect(await problems()).toContain('store-damaged')
  expect(readFileSync(join(folder, 'bus.sqlite'), 'utf8')).toBe(rubbish)

  expect(await problems(['--repair'])).toEqual(['lost-privacy'])
  expect((await run(['search', 'quince'])).stdout).toContain('Plant a quince')
})

// A checkout builds the bundles first. The hook runs in /bin/sh, through the launcher that Windows does not use.
it.skipIf(process.platform === 'win32')(
  'follows connect and disconnect, whose hook needs no PATH',
  { timeout: 120_000 },
  async () => {
    const { problems, home, folder, run, project } = setUp()
    for (const name of ['.workbuddy', '.claude']) mkdirSync(join(home, name))
    const settings = join(home, '.workbuddy/settings.json')
    expect(await problems()).toEqual(['hooks', 'mcp'])

    const { stdout } = await run(['connect', 'workbuddy'], { env: { CODEBUDDY_CONFIG_DIR: join(home, 'moved') } })
    expect(stdout).toContain(`Added hooks in ${settings}`)
    expect(stdout).toContain('click Trust')
    expect(readdirSync(join(home, '.claude'))).toEqual([])
    expect(await problems()).toEqual([])
    expect(await problems([], { AGENT_SYNC_HOME: join(home, 'other') })).toEqual(['data-folder', 'mcp'])
    expect(await problems([], { CODEBUDDY_CONFIG_DIR: join(home, 'elsewhere') })).toEqual(['pins'])

    await run(['note', 'Mind the quince'])
    const { command } = JSON.parse(readFileSync(settings, 'utf8')).hooks.UserPromptSubmit[0].hooks[0]
    const input = JSON.stringify({ hook_event_name: 'UserPromptSubmit', session_id: 's', cwd: project })
    expect(
      execFileSync('/bin/sh', ['-c', command], { input, env: { HOME: home, PATH: '/nowhere' }, encoding: 'utf8' }),
    ).toContain('quince')

    rmSync(join(folder, 'bin/agent-sync'))
    expect(await problems()).toEqual(['launcher'])
    await run(['disconnect'])
    expect(readdirSync(join(home, '.workbuddy'))).toEqual([])
    expect(existsSync(join(folder, 'bin'))).toBe(false)
  },
)
