import { chmodSync, existsSync, lstatSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { json } from '../src/connect/json-text.ts'
import { toml } from '../src/connect/toml-text.ts'
import { setUp, SITE } from './installation.ts'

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
const FLAT_HOOKS = {
  'no hooks': '# 我的\ndefault_model = "k2"\n\n[providers.kimi] # theirs\ntype = "kimi"',
  'hooks before a table': '[[hooks]] # audit\r\nevent = "Stop"\r\ncommand = \'audit\'\r\n\r\n[models.k2]\r\n# end\r\n',
  'an empty list': 'hooks = [] # none\n[models.k2]\n',
  'an inline list': 'hooks = [\n  { event = "Stop", command = "audit" }, # audit\n]\n',
}

/** Whether `text` can be made from `original` by insertions alone. */
function keepsAllOf(original: string, text: string): boolean {
  let from = 0
  return original.split('').every((unit) => (from = text.indexOf(unit, from) + 1) > 0)
}

describe.for([
  ...Object.entries(JSON_FILES).map(([kind, text]) => ['workbuddy', 'settings.json', kind, text] as const),
  ...Object.entries(TOML_FILES).map(([kind, text]) => ['codex', 'config.toml', kind, text] as const),
  ...Object.entries(JSON_FILES).map(([kind, text]) => ['qwen-code', 'settings.json', kind, text] as const),
  ...Object.entries(FLAT_HOOKS).map(([kind, text]) => ['kimi-code', 'config.toml', kind, text] as const),
])('%s: a %s with %s', ([participant, name, kind, text]) => {
  it('keeps every byte, is changed once, and comes back as it was', () => {
    const { connect, disconnect, read, all, problems } = setUp(participant, { [name]: text })

    expect(connect().error).toBeUndefined()
    expect(keepsAllOf(text, read(name))).toBe(true)
    if (text.includes('\r\n')) expect(read(name)).not.toMatch(/[^\r]\n/)
    const isRejected = participant === 'qwen-code' && kind === 'comments and trailing commas'
    expect(problems()).toEqual(participant === 'codex' ? ['trust'] : isRejected ? ['hooks', 'mcp'] : [])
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

it.skipIf(process.platform === 'win32')('gives Kimi Code no event that its release would refuse', () => {
  const { connect, disconnect, installKimi, read, all, problems } = setUp('kimi-code')
  for (const version of ['0.43.1', '2.11.1', 'unknown']) {
    installKimi(version)
    expect(connect().steps.join()).toContain('upgrade Kimi Code')
    expect(read('config.toml')).not.toContain('PostToolBatch')
  }

  installKimi('3.0.0')
  expect(problems()).toEqual(['hooks'])
  connect()
  installKimi('unknown')
  expect(connect().steps).toEqual([])
  expect(read('config.toml')).toContain('PostToolBatch')
  installKimi('2.11.1')
  expect(problems()).toEqual(['release'])
  disconnect()
  expect(all()).toEqual({})
})

it.for([
  ['\uFEFF{}', 'the byte order mark on line 1'],
  ['{\n  "url": "http://a/*b*/,}"\n  // mine\n}', 'the comment on line 3'],
  ['{\n  "a": [\n    1, // one\n\n  ]\n}', 'the comment on line 3 and the trailing comma on line 3'],
])('says what keeps Codex from reading %j', ([text, what]) => {
  const { connect, problems, path } = setUp('codex', { 'hooks.json': text! })
  expect(connect().steps).toContain(`Save ${path('hooks.json')} without ${what}, or Codex cannot read it.`)
  expect(problems()).toEqual(['hooks', 'trust'])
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
    { hooks: [{ command: '"/data/张 三/bin/agent-sync" hook codex' }] },
    { hooks: [{ command: '"/data/张 三/bin/agent-sync" hook codex --listen', async: true }] },
  ])
})

it.for([true, false])(
  'keeps a backup of a file that held only a server written by hand (connected: %s)',
  (isConnected) => {
    const byHand = '{ "mcpServers": { "agent-sync": { "command": "agent-sync", "env": { "MINE": "1" } } } }'
    const { connect, disconnect, all } = setUp('kimi-code', { 'mcp.json': byHand })
    if (isConnected) connect()
    disconnect()
    expect(all()).toEqual({ 'mcp.json.agent-sync-backup': byHand })
  },
)

const hookOn = (event: string, command: string) =>
  JSON.stringify({ hooks: { [event]: [{ hooks: [{ type: 'command', command }] }] } })

it.for([
  '/usr/local/bin/agent-sync hook workbuddy',
  'npx agent-sync hook workbuddy',
  'node "/opt/my tools/agent-sync.cjs" hook workbuddy',
  String.raw`& 'C:\Program Files\nodejs\node.exe' 'C:\O''Neil\bin\agent-sync.cjs' hook workbuddy`,
])('takes over %s', (command) => {
  const { connect, read } = setUp('workbuddy', { 'settings.json': hookOn('SessionStart', command) })
  connect()
  expect(JSON.parse(read('settings.json')).hooks.SessionStart).toEqual([
    { hooks: [{ type: 'command', command: '"/data/张 三/bin/agent-sync" hook workbuddy' }] },
  ])
})

it.for([
  'guard.sh && agent-sync hook workbuddy',
  'guard.sh;agent-sync hook workbuddy',
  'guard.sh\nagent-sync hook workbuddy',
  'tee log | agent-sync hook workbuddy',
  'agent-sync hook workbuddy && guard.sh',
  'guard.sh agent-sync hook workbuddy',
  'LEVEL=1 agent-sync hook workbuddy',
  '"$(guard.sh)/agent-sync" hook workbuddy',
])("leaves the person's %j, and tells them", (command) => {
  const files = { 'settings.json': hookOn('PreToolUse', command) }
  const { connect, disconnect, read, all } = setUp('workbuddy', files)
  expect(connect().steps.join()).toContain('your own command on PreToolUse')
  expect(read('settings.json')).toContain(JSON.stringify(command))
  expect(disconnect().steps.join()).toContain('your own command on PreToolUse')
  expect(all()).toEqual(files)
})

it('keeps the first backup of a file that has changed since', () => {
  const { connect, disconnect, read, path } = setUp('workbuddy', { 'settings.json': '{"a":1}' })
  connect()
  writeFileSync(path('settings.json'), json.set(read('settings.json'), ['a'], 2))
  disconnect()
  expect([JSON.parse(read('settings.json')), read('settings.json.agent-sync-backup')]).toEqual([{ a: 2 }, '{"a":1}'])
})

const OURS = 'type = "command", command = "agent-sync hook codex"'
const AUDIT = 'type = "command", command = "audit"'
const table = (pairs: string) => `[[hooks.PreToolUse.hooks]]\n${pairs.replace(', ', '\n')}\n`
it.for(
  Object.entries({
    tables: `[[hooks.PreToolUse]]\n${table(OURS)}\n# mine\n[[hooks.PreToolUse]]\n${table(AUDIT)}`,
    'one group': `# mine\n[[hooks.PreToolUse]]\n${table(OURS)}${table(AUDIT)}`,
    'inline lists': `[hooks]\nStop = [{ hooks = [{ ${OURS} }] }]\nPreToolUse = [ # mine\n  { hooks = [{ ${OURS} }] },\n  { hooks = [{ ${AUDIT} }, { ${OURS} }] },\n]\n`,
  }),
)("takes our hook out of Codex's config.toml, written as %s, so that it runs once", ([, text]) => {
  const { connect, read, problems } = setUp('codex', { 'config.toml': text! })
  expect(problems()).toEqual(['hooks', 'hooks', 'mcp'])

  expect(connect().steps.join()).toContain('Trust your other hooks again')

  expect(problems()).toEqual(['trust'])
  expect(read('config.toml')).toContain('# mine')
  expect(toml.parse(read('config.toml'))).toHaveProperty('hooks', {
    PreToolUse: [{ hooks: [{ type: 'command', command: 'audit' }] }],
  })
  expect(read('config.toml.agent-sync-backup')).toBe(text)
})

it.for([
  ['{ "allowed": ["mine"] }', true],
  ['{ "excluded": ["agent-*"] }', true],
  ['{ "allowed": ["*sync"], "excluded": ["mine"] }', false],
] as const)('says whether the lists %s keep Qwen Code from starting our server', ([lists, isKeptOut]) => {
  const { connect } = setUp('qwen-code', { 'settings.json': `{ "mcp": ${lists} }` })
  expect(connect().steps.join().includes('"mcp.')).toBe(isKeptOut)
})

it.for([
  ['claude-code', 'settings.json', '{ "disableAllHooks": true }', 'disableAllHooks'],
  ['workbuddy', 'settings.json', '{ "disableAllHooks": true }', 'disableAllHooks'],
  ['codex', 'config.toml', '[features]\nhooks = false\n', '[features]'],
] as const)('says that %s has hooks switched off', ([participant, name, text, key]) => {
  const { connect, problems } = setUp(participant, { [name]: text })
  expect(connect().steps.join()).toContain(key)
  expect(problems()).toContain('hooks')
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
  expect(disconnect(SITE, true).changes).toHaveLength(2)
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
