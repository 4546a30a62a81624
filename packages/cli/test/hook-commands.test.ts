import { spawnSync } from 'node:child_process'
import { chmodSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { hookCommand, quoteForSh, type Setup } from '@agent-sync/contract/host'
import { describe, expect, it } from 'vitest'
import type { Site } from '../src/connect/launcher.ts'
import { toml } from '../src/connect/toml-text.ts'
import { hostOf } from '../src/hosts.ts'
import { setUp, SITE } from './installation.ts'
import { createHome } from './run.ts'

const WINDOWS: Site = {
  platform: 'win32',
  folder: String.raw`C:\Users\张 O'Neil (2)\.dsh\agent-sync`,
  node: String.raw`C:\Program Files\nodejs\node.exe`,
}
const AWKWARD: Site = { ...WINDOWS, folder: "C:\\张 O'Neil’s $HOME `(&;)" }
const PARTICIPANTS = ['codex', 'workbuddy', 'claude-code', 'qwen-code', 'kimi-code']

function handlerOf(participant: string, ...sites: Site[]): Record<string, string> {
  const { connect, read } = setUp(participant)
  for (const site of sites) connect(site)
  if (participant === 'kimi-code')
    return (toml.parse(read('config.toml')) as { hooks: Record<string, string>[] }).hooks[0]!
  return JSON.parse(read(participant === 'codex' ? 'hooks.json' : 'settings.json')).hooks.UserPromptSubmit[0].hooks[0]
}

describe.skipIf(process.platform === 'win32').for(['sh', 'bash', 'zsh', 'pwsh'])(
  '%s',
  { timeout: 120_000 },
  (shell) => {
    const isMissing = spawnSync(shell, ['-c', 'exit']).status !== 0
    function run(script: string, cwd = createHome().home) {
      const env = { HOME: cwd, PATH: process.env.PATH, POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off' }
      return spawnSync(shell, ['-c', script], { cwd, env, encoding: 'utf8' })
    }

    it.skipIf(isMissing).for(PARTICIPANTS)(
      "never gives the exit code that blocks, for any form of %s's hook",
      (name) => {
        for (const site of [SITE, WINDOWS, AWKWARD]) {
          const { command, commandWindows } = handlerOf(name, site)
          for (const line of new Set([command!, commandWindows ?? command!])) expect(run(line).status, line).not.toBe(2)
        }
      },
    )

    it.skipIf(isMissing).for([
      ['either', WINDOWS],
      ['either', AWKWARD],
      ['native', WINDOWS],
      ['native', AWKWARD],
    ] as const)('gives Node its arguments from the Windows form for %s', ([form, { node, folder }]) => {
      const { home } = createHome()
      const slashed = node.replaceAll('\\', '/')
      // These stand for Node, under both spellings of its path.
      mkdirSync(join(home, slashed, '..'), { recursive: true })
      for (const name of [node, slashed]) {
        writeFileSync(join(home, name), '#!/bin/sh\nprintf "%s|" "$@"')
        chmodSync(join(home, name), 0o700)
      }
      const aliases = [node, slashed].map((name) => `Set-Alias '${name}' '${join(home, slashed)}'`).join(';')
      const setup = {
        participant: 'codex',
        platform: 'win32',
        launcher: [node, `${folder}\\x.cjs`],
      } as unknown as Setup

      const { stdout } = run(`${shell === 'pwsh' ? aliases : 'PATH=.'}; ${hookCommand(setup, form)}`, home)

      expect(stdout.trim().replaceAll('/', '\\')).toBe(`${folder}\\x.cjs|hook|codex|`)
    })

    it.skipIf(isMissing || shell === 'pwsh')('takes any path as one word', () => {
      const path = '/张 三/it\'s "$HOME" `id` \\ ! & ;'
      expect(run(`printf %s ${quoteForSh(path)}`).stdout).toBe(path)
    })
  },
)

it('gives Codex a command for Windows and one for WSL, in whichever order they are connected', () => {
  const both = {
    command: '"/data/张 三/bin/agent-sync" hook codex',
    commandWindows: String.raw`C:"\Program Files\nodejs\node.exe" C:"\Users\张 O'Neil (2)\.dsh\agent-sync\bin\agent-sync.cjs" hook codex`,
  }
  expect(handlerOf('codex', SITE, WINDOWS)).toMatchObject(both)
  expect(handlerOf('codex', WINDOWS, SITE)).toMatchObject(both)
})

it("names the shell of Qwen Code's hook on Windows alone", () => {
  expect(handlerOf('qwen-code', WINDOWS).shell).toBe('powershell')
  expect(handlerOf('qwen-code', SITE).shell).toBeUndefined()
})

it('replaces the PowerShell call that bash cannot parse', () => {
  const command = String.raw`& 'C:\node.exe' 'C:\data\bin\agent-sync.cjs' hook codex`
  const hooks = { UserPromptSubmit: [{ hooks: [{ type: 'command', command }] }] }
  const { connect, problems, read } = setUp('codex', { 'hooks.json': JSON.stringify({ hooks }) })
  expect(problems(WINDOWS)).toContain('data-folder')
  connect(WINDOWS)
  expect(read('hooks.json')).not.toContain('& ')
})

it.for(PARTICIPANTS)("finds its Windows commands again in %s's settings", (participant) => {
  for (const site of [WINDOWS, AWKWARD]) {
    const { connect, disconnect, all } = setUp(participant)
    connect(site)
    expect(connect(site).changes.map(({ action }) => action)).toEqual(['unchanged', 'unchanged'])
    disconnect(site)
    expect(all()).toEqual({})
  }
})

it.for([
  ['/home/dev/.claude/projects/blog/s.jsonl', {}, true],
  [String.raw`C:\Users\dev\.claude\projects\blog\s.jsonl`, {}, true],
  ['/home/dev/work/projects/blog/s.jsonl', { CLAUDE_CONFIG_DIR: '/home/dev/work/' }, true],
  ['/home/dev/.cursor/projects/blog/agent-transcripts/s.jsonl', {}, false],
  [null, {}, false],
] as const)("tells by the transcript %s whether a hook is Claude Code's", ([transcript_path, env, isOwn]) => {
  const input = { hook_event_name: 'UserPromptSubmit', session_id: 's', cwd: '/blog', prompt: 'Hi', transcript_path }
  expect(hostOf('claude-code').readHook(input, env)?.prompt).toBe(isOwn ? 'Hi' : undefined)
})
