import { execFileSync, spawnSync } from 'node:child_process'
import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { hookCommand, mcpCommand, quoteForSh, type Site } from '../src/connect/commands.ts'
import { findHooks, findServer, openSettings } from '../src/connect/entries.ts'
import { json } from '../src/connect/json-text.ts'
import { unwire, wire } from '../src/connect/programs.ts'
import { PROGRAMS } from '../src/hosts.ts'
import { createHome } from './run.ts'

const SITE: Site = { folder: '/data/张 三', platform: 'linux', node: '/usr/bin/node' }
const programOf = (participant: string) => PROGRAMS.find((program) => program.participant === participant)!

/** The last of WorkBuddy's installations is CodeBuddy's. */
function setUp(participant: string, files: Record<string, string | Buffer> = {}) {
  const { home } = createHome()
  const program = programOf(participant)
  const installation = program.host.installations({ home, env: {} }).at(-1)!
  const path = (name: string) => join(installation.folder, name)
  mkdirSync(installation.folder)
  for (const [name, content] of Object.entries(files)) writeFileSync(path(name), content)
  return {
    program,
    path,
    read: (name: string) => readFileSync(path(name), 'utf8'),
    all: () =>
      Object.fromEntries(readdirSync(installation.folder).map((name) => [name, readFileSync(path(name), 'utf8')])),
    connect: (site = SITE, dryRun = false) => wire(program, installation, site, { dryRun }),
    disconnect: (dryRun = false) => unwire(program, installation, { dryRun }),
  }
}

const THEIRS = '{ "matcher": "Bash", "hooks": [{ "type": "command", "command": "audit" }] }'
const JSON_FILES = {
  empty: '',
  'an empty object': '{}',
  'one line': `{"token":"t","n":1.0,"hooks":{"PreToolUse":[${THEIRS}]}}`,
  'a BOM, CRLF and tabs': `\uFEFF{\r\n\t"名字": [1,2],\r\n\t"hooks": {}\r\n}\r\n`,
  'comments and trailing commas': `// mine\n{\n    "hooks": {\n        "PreToolUse": [\n            ${THEIRS}, // audit\n        ],\n    } // last\n    /* end */\n}`,
}
const TOML_FILES = {
  empty: '',
  'a BOM, CRLF and no last newline': `\uFEFF# mine\r\nbig = 9007199254740993 # n\r\n[projects.'C:\\博客']\r\ntrust_level = "trusted"\r\n# end`,
  'other servers': '[mcp_servers.docs]\ncommand="docs"   # theirs\n\n[tui]\nsince = 1979-05-27T07:32:00Z\n',
  'an inline table': 'mcp_servers = { docs = { command = "docs" } }\n',
  'dotted keys': 'mcp_servers.docs.command = "docs"\n[tui]\n',
}

/** Whether `text` can be made from `original` by insertions alone. */
function keepsAllOf(original: string, text: string): boolean {
  let from = 0
  return original.split('').every((unit) => (from = text.indexOf(unit, from) + 1) > 0)
}

describe.for([
  ...Object.entries(JSON_FILES).map(([kind, text]) => ['workbuddy', 'settings.json', kind, text] as const),
  ...Object.entries(TOML_FILES).map(([kind, text]) => ['codex', 'config.toml', kind, text] as const),
])('%s: a %s with %s', ([participant, name, , text]) => {
  it('keeps every byte, is changed once, and comes back as it was', () => {
    const { connect, disconnect, read, all, path, program } = setUp(participant, { [name]: text })

    expect(connect().error).toBeUndefined()
    expect(keepsAllOf(text, read(name))).toBe(true)
    if (text.includes('\r\n')) expect(read(name)).not.toMatch(/[^\r]\n/)
    const file = openSettings(path(name))
    if (name.endsWith('.toml')) expect(findServer(file, program)).toEqual(mcpCommand(SITE, program))
    else expect(findHooks(file, program)).toHaveLength(program.host.hooks.length)
    expect(read(`${name}.agent-sync-backup`)).toBe(text)

    const wired = all()
    expect(connect().changes.map(({ action }) => action)).toEqual(['unchanged', 'unchanged'])
    expect(all()).toEqual(wired)

    expect(connect({ ...SITE, folder: '/moved' }).changes.map(({ action }) => action)).toEqual(['updated', 'updated'])
    expect(read(name)).not.toContain(SITE.folder)
    expect(disconnect().error).toBeUndefined()
    expect(all()).toEqual({ [name]: text })
  })
})

it('keeps what was added since connect, even inside our entries', () => {
  const { connect, disconnect, read, path } = setUp('codex')
  connect()
  const hooks = json.set(read('hooks.json'), ['hooks', 'PreToolUse', 0, 'hooks', 1], { command: 'audit' })
  writeFileSync(path('hooks.json'), hooks)
  writeFileSync(path('config.toml'), `${read('config.toml')}enabled = false\n\n# the TUI\n[tui]\ntheme = "dark"\n`)

  connect({ ...SITE, folder: '/moved' })
  expect(read('config.toml')).toContain('enabled = false')

  expect(disconnect().steps.join()).toContain('Trust your other hooks again')
  expect(JSON.parse(read('hooks.json'))).toEqual({
    hooks: { PreToolUse: [{ matcher: 'Bash|apply_patch', hooks: [{ command: 'audit' }] }] },
  })
  expect(read('config.toml').trim()).toBe('# the TUI\n[tui]\ntheme = "dark"')
})

it('takes the place of a hook written by hand, so that none runs twice', () => {
  const byHand = { hooks: { PreToolUse: [{ hooks: [{ type: 'command', command: 'agent-sync hook codex' }] }] } }
  const { connect, read } = setUp('codex', { 'hooks.json': JSON.stringify(byHand) })
  connect()
  expect(JSON.parse(read('hooks.json')).hooks.PreToolUse).toMatchObject([
    { hooks: [{ command: hookCommand(SITE, programOf('codex')) }] },
  ])
})

it("adds to the MCP file that CodeBuddy reads, and never hides the user's servers", () => {
  for (const name of ['mcp.json', '.mcp.json']) {
    const { connect, all } = setUp('workbuddy', { [name]: '{"mcpServers":{"docs":{}}}' })
    connect()
    expect(Object.keys(all()).sort()).toEqual([name, `${name}.agent-sync-backup`, 'settings.json'])
  }
})

it('changes nothing in a dry run', () => {
  const { connect, disconnect, all } = setUp('codex', { 'config.toml': 'a = 1\n' })
  expect(connect(SITE, true).changes.map(({ action }) => action)).toEqual(['added', 'added'])
  expect(all()).toEqual({ 'config.toml': 'a = 1\n' })
  connect()
  const wired = all()
  expect(disconnect(true).changes).toHaveLength(2)
  expect(all()).toEqual(wired)
})

it.skipIf(process.platform === 'win32')('writes through a link, and keeps the mode', () => {
  const { connect, path } = setUp('workbuddy')
  const real = join(dirname(path('.')), 'dotfiles.json')
  writeFileSync(real, '{}')
  chmodSync(real, 0o640)
  symlinkSync(real, path('settings.json'))

  connect()

  expect(lstatSync(path('settings.json')).isSymbolicLink()).toBe(true)
  expect(readFileSync(real, 'utf8')).toContain('PreToolUse')
  expect([real, path('settings.json.agent-sync-backup')].map((file) => statSync(file).mode & 0o777)).toEqual([
    0o640, 0o600,
  ])
})

it.for([
  ['hooks.json', '{\n"key": "sk-secret" "b"\n}', 'line 2'],
  ['hooks.json', '[]', 'does not hold an object'],
  ['hooks.json', '{"hooks":[]}', '"hooks" is not an object'],
  ['hooks.json', '{"hooks":{"PreToolUse":"sk-secret"}}', 'is not a list'],
  ['hooks.json', '{"hooks":{},"hooks":{}}', 'twice'],
  ['hooks.json', Buffer.from('\uFEFF{}', 'utf16le'), 'UTF-8'],
  ['config.toml', Buffer.from([0x23, 0xd6, 0xd0, 0x0a]), 'UTF-8'],
  ['config.toml', 'a = 1\nkey = sk-secret\n', 'line 2'],
] as const)('refuses %s holding %j, and touches neither file', ([name, content, cause]) => {
  const { connect, path } = setUp('codex', { [name]: content })
  const { error } = connect()
  expect(error).toContain(cause)
  expect(error).not.toContain('sk-secret')
  expect(readFileSync(path(name))).toEqual(Buffer.from(content))
  expect(existsSync(path(name === 'hooks.json' ? 'config.toml' : 'hooks.json'))).toBe(false)
})

it('removes any item of a JSON list, and keeps the others and every comment', async () => {
  const gap = fc.constantFrom('', ' ', '\n  ', ' // a, b\n', '\r\n/* , */ ')
  const items = fc.array(fc.tuple(gap, gap), { minLength: 1, maxLength: 4 })
  await fc.assert(
    fc.property(items, fc.nat(), fc.constantFrom('', ','), gap, (gaps, pick, comma, end) => {
      const text = `[${gaps.map(([before, after], n) => `${before}${n}${after}`).join(',')}${comma}${end}]`
      const values = gaps.map((_, n) => n)
      const removed = json.remove(text, [pick % gaps.length])
      expect(json.parse(removed)).toEqual(values.toSpliced(pick % gaps.length, 1))
      expect(removed.match(/\/[/*]/g)).toEqual(text.match(/\/[/*]/g))
      expect(json.parse(json.set(text, [gaps.length], 9))).toEqual([...values, 9])
    }),
    { seed: 1, numRuns: 500 },
  )
})

describe('commands', () => {
  const windows: Site = {
    platform: 'win32',
    folder: String.raw`C:\Users\张 O'Neil$\.dsh\agent-sync`,
    node: String.raw`C:\Program Files\nodejs\node.exe`,
  }

  it('are called with & in PowerShell, with forward slashes in Git Bash, and with no shell for MCP', () => {
    expect(hookCommand(windows, programOf('codex'))).toBe(
      String.raw`& 'C:\Program Files\nodejs\node.exe' 'C:\Users\张 O''Neil$\.dsh\agent-sync\bin\agent-sync.cjs' hook codex`,
    )
    expect(hookCommand(windows, programOf('workbuddy'))).toBe(
      String.raw`"C:/Program Files/nodejs/node.exe" "C:/Users/张 O'Neil\$/.dsh/agent-sync/bin/agent-sync.cjs" hook workbuddy`,
    )
    expect(mcpCommand(windows, programOf('codex'))).toEqual({
      command: windows.node,
      args: [`${windows.folder}\\bin\\agent-sync.cjs`, 'mcp', 'codex'],
    })
  })

  it.for([
    ['sh', '-c', 'mkdir -p "C:/Program Files"; ln -s /bin/echo "C:/Program Files/node.exe"'],
    ['pwsh', '-Command', 'Set-Alias "C:/Program Files/node.exe" /bin/echo'],
  ] as const)(
    'of Windows mean the same to %s, since Claude Code may use either',
    ([shell, flag, echoAsNode], { skip }) => {
      const run = (script: string) => spawnSync(shell, [flag, script], { encoding: 'utf8' })
      skip(
        process.platform === 'win32' || run('exit').status !== 0,
        'needs that shell, and /bin/echo to stand for Node',
      )
      const { home } = createHome()
      const site = { ...windows, node: String.raw`C:\Program Files\node.exe`, folder: "C:\\张 O'Neil’s $HOME `(&;)" }
      expect(run(`cd '${home}'; ${echoAsNode}; ${hookCommand(site, programOf('claude-code'))}`).stdout).toBe(
        "C:/张 O'Neil’s $HOME `(&;)/bin/agent-sync.cjs hook claude-code\n",
      )
    },
  )

  it.for(['codex', 'workbuddy', 'claude-code'])("of Windows survive %s's settings files", (participant) => {
    const { connect, disconnect, all } = setUp(participant)
    connect(windows)
    expect(connect(windows).changes.map(({ action }) => action)).toEqual(['unchanged', 'unchanged'])
    disconnect()
    expect(all()).toEqual({})
  })

  it.skipIf(process.platform === 'win32')('give a shell any path as one word', () => {
    const path = '/张 三/it\'s "$HOME" `id` \\ ! & ;'
    expect(execFileSync('sh', ['-c', `printf %s ${quoteForSh(path)}`], { encoding: 'utf8' })).toBe(path)
  })
})
