// Shapes that cannot be had from DSH 0.1.0-rc.8 on Linux. They follow DSH's source.
import { expect, it } from 'vitest'
import { createNotice, jobOf } from '../src/host/releases.ts'
import { type Call, describeCall, endCall } from '../src/host/tool-calls.ts'

const started = (name: string, args: unknown, cwd = '/blog') =>
  ({ ...describeCall(name, args, cwd), key: 'k', ts: 0 }) as Call

it('signs a notice as session format 4 demands', () => {
  const { source } = createNotice({ id: 's', header: { version: 4 } }, 'text', 'summary')
  expect(source).toEqual({ kind: 'plugin:agent-sync', form: 'notice', summary: 'summary' })
})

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

it('follows a promoted command as a job, and gives an unknown kind of result no exit code', () => {
  expect(jobOf({ kind: 'promoted', jobId: 'bash-1' })).toBe('bash-1')
  const ended = endCall(started('bash', { command: 'make' }), { isError: false, value: { kind: 'new' } }, 1)
  expect(ended).toMatchObject({ status: 'done', exitCode: undefined })
})

it('takes a command that timed out for a failure', () => {
  const value = { exitCode: null, signal: 'SIGTERM', timedOut: true, stdout: { text: '3 passed' } }
  const ended = endCall(started('bash', { command: 'npm test' }), { isError: false, value }, 1)
  expect(ended).toMatchObject({ status: 'failed', output: '3 passed' })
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
