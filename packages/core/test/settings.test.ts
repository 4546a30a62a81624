import { execFileSync } from 'node:child_process'
import { readFileSync, rmSync, symlinkSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { dataFolder, DEFAULT_SETTINGS, diagnose, refreshSettings, setConnected } from '@agent-sync/core'
import { parseHostSettings } from '@agent-sync/core/tools'
import { describe, expect, it } from 'vitest'
import { bytesOnDisk } from './disk-bytes.ts'
import { createDiskView } from '../src/model/disk.ts'
import { createExclusion, pathsIn } from '../src/model/exclusion.ts'
import { createWorld } from './world.ts'

const TEXT = '{\n  "gate": "warn",\n  "exclude": ["~/工作/秘密"]\n}\n'

async function openWith(content: string | Uint8Array) {
  const world = await createWorld()
  world.writeFile(join(world.folder, 'config.json'), content)
  return world.open()
}

describe('config.json', () => {
  it.each([
    ['clean', TEXT],
    ['with a byte order mark', `\ufeff${TEXT}`],
    ['with CRLF', TEXT.replaceAll('\n', '\r\n')],
    ['without a last newline', TEXT.trim()],
    ['with comments and trailing commas', `// mine\n${TEXT.replace('"]', '",], /* more */')}`],
  ])('is read %s', async (_, content) => {
    expect((await openWith(content)).settings).toEqual({ ...DEFAULT_SETTINGS, gate: 'warn', exclude: ['~/工作/秘密'] })
  })

  it.each(['', '\r\n', '{}'])('gives the defaults when it holds %j', async (content) => {
    expect((await openWith(content)).settings).toEqual(DEFAULT_SETTINGS)
  })

  it.each<[string, string | Uint8Array, RegExp]>([
    ['UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le'), /not in UTF-8.*UTF-16.*Set-Content -Encoding utf8/],
    ['GBK', Buffer.from('{"exclude":["\xb9\xa4\xd7\xf7"]}', 'latin1'), /not in UTF-8.*code page/],
    ['a bare Windows path', String.raw`{"exclude": ["C:\work"]}`, /not valid JSON.*line 1.*Windows path/],
    ['a Windows path that parses', String.raw`{"exclude": ["C:\new"]}`, /"exclude".*backslash/],
    ['a variable', '{"exclude": ["%WORK%/secret"]}', /"exclude".*variable.*"~\/"/],
    ['a wrong key', '{"excludes": []}', /"excludes".*The settings are participants, .*exclude, /],
    ['baseDir', '{"baseDir": "/x"}', /AGENT_SYNC_HOME/],
    ['a wrong choice', '{"gate": "block"}', /"gate" is "block".*"stop" or "warn" or "off"/],
    ['a wrong type', '{"watch": "false"}', /"watch" is "false".*true or false/],
    ['a pause of no time', '{"pollMs": 0}', /"pollMs" is 0.*10/],
    ['a list', '[]', /must be an object/],
  ])('is refused by name, with the cause, for %s', async (_, content, cause) => {
    const opening = openWith(content)
    await expect(opening).rejects.toMatchObject({ code: 'bad-setting', message: expect.stringMatching(cause) })
    await expect(opening).rejects.toThrow('config.json')
  })

  it('is taken up by a running process, which answers nothing while it is broken', async () => {
    const world = await createWorld({ config: { participants: ['workbuddy'] } })
    world.codex().does((session) => session.prompt('Fix the cart').read('README.md'))
    const chat = async () => (await world.call(world.dsh(), 'agent_chat')).text
    expect(await chat()).not.toContain('cart')
    world.configure({ participants: ['codex'] })
    expect(await chat()).toContain('cart')
    world.writeFile(join(world.folder, 'config.json'), '{"exclude": [')
    expect(await chat()).toContain('not valid JSON')
  })

  it('may name a program that this reader has no parser for', async () => {
    const sync = await openWith('{"participants": ["codex", "claude-code"]}')
    expect(sync.settings.participants).toEqual(['codex', 'claude-code'])
    expect(diagnose(sync)).toContainEqual(expect.objectContaining({ code: 'participants', level: 'problem' }))
  })

  it('is checked without loading zod', async () => {
    const world = await createWorld()
    world.configure({ gate: 'warn' })
    const script = `
      import { registerHooks } from 'node:module'
      const loaded = []
      registerHooks({ resolve: (name, context, next) => (loaded.push(name), next(name, context)) })
      const { codex } = await import('@agent-sync/parser-codex')
      const { openSync } = await import('@agent-sync/core')
      const sync = await openSync({ adapters: [codex], machine: ${JSON.stringify(world.machine)} })
      console.log(sync.settings.gate, loaded.includes('picomatch') && !loaded.includes('zod'))`
    const args = ['--conditions=@agent-sync/source', '--input-type=module', '--eval', script]
    expect(execFileSync(process.execPath, args, { cwd: import.meta.dirname, encoding: 'utf8' })).toBe('warn true\n')
  })
})

describe('exclude', () => {
  it.each([true, false])('is only hidden by a hook, and settled by the next process (kept: %s)', async (isKept) => {
    const world = await createWorld()
    const vault = world.addProject('vault')
    world.codex({ cwd: vault }).does((session) => session.prompt('The quince plan').conclude('Done'))
    world.codex().does((session) => session.prompt('Fix the cart').run(`make -C '${vault}' quince`))
    await world.catchUp()
    const found = () => world.sync.bus.events.search({ kinds: ['prompt', 'command'], limit: 10 }).length
    const stored = () => bytesOnDisk(world).includes('quince')

    world.configure({ exclude: [vault] })
    await world.restart({ isHook: true })
    expect([found(), stored()]).toEqual([1, true])

    if (!isKept) world.configure({})
    await world.restart()
    await world.catchUp()
    expect([found(), stored()]).toEqual(isKept ? [1, false] : [3, true])
  })

  it.each([
    '~/work/vault',
    '~/work/vault/',
    '~/work/vault/**',
    '~/work/v*',
    'vault',
    '**/vault',
    'work/vault',
    'Work/VAULT',
    '~/link',
    '~/work/vault/*',
    'vault/*',
    '~/work/vault/**/*',
    '~\\work\\vault',
    '$HOME/work/vault',
    '%USERPROFILE%/work/vault',
  ])('%s covers the project, its folders and its worktrees, and no other', async (pattern) => {
    const world = await createWorld()
    const vault = world.addProject('vault')
    const worktree = world.addWorktree('tree', vault)
    symlinkSync(vault, join(world.home, 'link'), 'junction')
    world.configure({ exclude: [pattern] })
    const { isExcluded } = await world.restart()
    const inside = [vault, join(vault, '.hidden/a.ts'), worktree, join(worktree, 'src'), join(world.home, 'link/src')]
    expect(inside.filter((path) => !isExcluded(path))).toEqual([])
    expect([world.project, world.home, world.addProject('my-vault')].filter(isExcluded)).toEqual([])
  })

  it("covers a repository's folder in each of its worktrees", async () => {
    const world = await createWorld({ config: { exclude: ['~/work/shop/private'] } })
    const worktree = world.addWorktree('tree')
    await world.catchUp()
    expect([join(worktree, 'private/a.ts'), worktree].map(world.sync.isExcluded)).toEqual([true, false])
  })

  it.each([
    [String.raw`D:\Work\Secret`, 'd:/work/secret/a.ts'],
    ['D:/Work/*', String.raw`\\?\d:\WORK\Secret`],
    ['Secret', String.raw`D:\work\secret\src`],
    ['/work/[old] (2024)', '/work/[old] (2024)/src'],
    ['/work/[old]/*', '/work/[old]/secret'],
    ['D:/clients/**', '/mnt/d/clients/a'],
    ['/mnt/d/clients', String.raw`D:\Clients\a`],
    ['/home/me/p', String.raw`\\wsl$\Ubuntu\home\me\p\src`],
    [String.raw`\\wsl.localhost\Ubuntu\home\me\p`, '/home/me/p/src'],
    ['/work/{a,b}', '/work/b/src'],
    ['/Users/me/caf\u00e9', '/Users/me/Cafe\u0301/src'],
    ['C:/Code (old)/*', String.raw`C:\Code (old)\secret`],
  ])('%s covers %s', async (pattern, path) => {
    expect((await createWorld({ config: { exclude: [pattern] } })).sync.isExcluded(path)).toBe(true)
  })
})

describe('exclude, in a Windows home', () => {
  const home = String.raw`C:\Users\张 三`

  it.each([
    ['//nas.invalid/clients', String.raw`type \\nas.invalid\Clients\a.txt`],
    ['/d/work/secret', String.raw`python D:\Work\Secret\run.py`],
    [String.raw`~\vault`, String.raw`python ~\vault\run.py`],
  ])('%s covers %s', (pattern, command) => {
    const disk = { ...createDiskView(home), realPath: (path: string) => path, worktree: () => undefined }
    expect(pathsIn(command, String.raw`C:\shop`, home).some(createExclusion([pattern], disk))).toBe(true)
  })
})

describe("a host's row", () => {
  const row = (value: unknown) => parseHostSettings(value, 'the row', ['codex', 'workbuddy'])

  it('has no defaults, and is named when it is wrong', () => {
    expect([row(undefined), row({ pollMs: undefined })]).toStrictEqual([{}, {}])
    expect(() => row({ gate: true })).toThrow(/in the row: "gate" is true/)
  })

  it('beats config.json, and binds other processes in what it says about reading', async () => {
    const world = await createWorld({ config: { gate: 'warn', exclude: ['a'] } })
    const host = await world.open({ host: row({ gate: 'off', participants: ['codex'], exclude: ['b'] }) })
    expect(host.settings).toMatchObject({ gate: 'off', participants: ['codex'], exclude: ['a', 'b'] })
    world.close(host)

    await world.catchUp()
    expect(world.sync.settings).toMatchObject({ gate: 'warn', participants: ['codex'], exclude: ['a', 'b'] })
    await world.open({ host: row({}) })
    expect((await world.restart()).settings).toMatchObject({ participants: ['codex', 'workbuddy'], exclude: ['a'] })
  })

  it('binds them through a file, and no longer once that is gone', async () => {
    const world = await createWorld()
    world.close(await world.open({ host: row({ exclude: ['b'] }) }))
    const file = join(world.folder, 'host.json')
    expect(JSON.parse(readFileSync(file, 'utf8'))).toEqual({ exclude: ['b'] })
    rmSync(file)
    expect((await world.restart()).settings.exclude).toEqual([])
  })

  it('keeps its exclusions while a second host runs with another row', async () => {
    const world = await createWorld()
    const first = await world.open({ host: row({ exclude: ['a'] }) })
    const second = await world.open({ host: row({ exclude: ['b'] }) })
    for (const sync of [first, second, world.sync]) {
      await refreshSettings(sync)
      expect(sync.settings.exclude.toSorted()).toEqual(['a', 'b'])
    }
  })
})

describe('the other settings', () => {
  it('read a connected program until it is disconnected', async () => {
    const world = await createWorld({ config: { participants: ['codex'] } })
    setConnected(world.sync, 'workbuddy', true)
    expect((await world.restart()).settings.participants).toEqual(['codex', 'workbuddy'])
    setConnected(world.sync, 'workbuddy', false)
    expect((await world.restart()).settings.participants).toEqual(['codex'])
    setConnected(world.sync, 'codex', false)
    expect((await world.restart({ host: { participants: ['codex'] } })).settings.participants).toEqual([])
  })

  it('put the data folder at baseDir, else AGENT_SYNC_HOME, else under DSH_HOME or ~/.dsh', () => {
    const home = resolve('/home/me')
    const env = { AGENT_SYNC_HOME: '~/sync', DSH_HOME: '/dsh' }
    expect(dataFolder({ home, env }, '~/base')).toBe(join(home, 'base'))
    expect(dataFolder({ home, env })).toBe(join(home, 'sync'))
    expect(dataFolder({ home, env: { ...env, AGENT_SYNC_HOME: '' } })).toBe(resolve('/dsh/agent-sync'))
    expect(dataFolder({ home, env: { DSH_HOME: '~/dsh' } })).toBe(join(home, 'dsh/agent-sync'))
    expect(dataFolder({ home, env: { DSH_HOME: ' ' } })).toBe(join(home, '.dsh/agent-sync'))
    expect(dataFolder({ home, env: {} })).toBe(join(home, '.dsh/agent-sync'))
  })
})
