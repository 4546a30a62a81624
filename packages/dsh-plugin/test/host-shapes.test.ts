// What no DSH that the end-to-end tests can run gives on Linux. The shapes are those of DSH's source.
import { expect, it } from 'vitest'
import { type Call, type Command, describeCall, endCall } from '../src/host/tool-calls.ts'

const started = (name: string, args: unknown, cwd = '/blog') =>
  ({ ...describeCall(name, args, cwd), key: 'k', ts: 0 }) as Call

it('knows the files of apply_patch, and that it can fail midway', () => {
  const input = '*** Begin Patch\n*** Update File: a.md\n*** Move to: b.md\n*** End Patch'
  const value = { operations: [{ status: 'completed' }, { status: 'failed' }] }
  expect(endCall(started('apply_patch', { input }), { isError: false, value }, 1)).toMatchObject({
    kind: 'edit',
    paths: ['/blog/a.md', '/blog/b.md'],
    removed: ['/blog/a.md'],
    status: 'failed',
    partial: true,
  })
})

it('gives an unknown kind of result no exit code', () => {
  const ended = endCall(started('bash', { command: 'make' }), { isError: false, value: { kind: 'new' } }, 1)
  expect(ended).toMatchObject({ status: 'done', exitCode: undefined })
})

it('takes pwsh for PowerShell, in its workdir', () => {
  expect(describeCall('pwsh', { command: 'npm test', workdir: 'app' }, 'C:\\blog')).toMatchObject({
    kind: 'command',
    shell: 'powershell',
    cwd: 'C:\\blog\\app',
  })
})

it.each([null, '{"file_pa', { file_path: 7 }])('takes a write with the arguments %j for no edit', (args) => {
  expect(describeCall('write', args, '/blog')).toMatchObject({ kind: 'tool', name: 'write' })
})

it.each([
  ['ok', 'done', 0],
  ['no\n[exit code: 2]', 'done', 2],
  ['a.js: print("[shell exited]")', 'done', 0],
  ['Your command timed out after 300 seconds.', 'failed', undefined],
  ['half\n[shell killed by signal: SIGKILL]', 'failed', undefined],
])("reads %j from the minimal preset's shell as %s, with exit code %s", (value, status, exitCode) => {
  const ended = endCall(started('bash', { command: 'make' }), { isError: false, value }, 1) as Command
  expect([ended.status, ended.exitCode]).toEqual([status, exitCode])
})
