import { createReader, frame, mergeAll } from '@agent-sync/contract'
import { codexSession } from '@agent-sync/testkit/sessions'
import { describe, expect, it } from 'vitest'
import { codex, describeCall } from '../src/index.ts'
import { call, CWD, item, only, read, readDeep, recording, result, rollout, START_MS, upTo } from './read.ts'

const PATCH = '*** Begin Patch\n*** Update File: a.js\n*** Move to: b.js\n*** End Patch'

describe.each(['code-mode', 'direct', 'legacy'] as const)('a %s session', (dialect) => {
  const session = (cwd = CWD) => codexSession({ cwd, startMs: START_MS, dialect }).prompt('继续')

  it('leaves out the outputs that the reader refuses, unless the command failed', () => {
    const run = (command: string, exitCode: number) => [command, { output: `of ${command}`, exitCode }] as const
    const file = session()
      .run(...run('cat a', 0))
      .run(...run('cat b', 1))
      .run(...run('make', 0))
      .take()
    const reader = createReader(codex, { path: 'session.jsonl', keepsOutput: ({ command }) => command === 'make' })
    const outputs = only('command', mergeAll(reader.push(Buffer.from(file)))).map(({ output }) => output?.trim())
    expect(outputs).toEqual([undefined, 'of cat b', 'of make'])
  })

  it('has two prompts when the same words are typed twice', () => {
    expect(only('prompt', read(session().conclude('好').prompt('继续').take()))).toHaveLength(2)
  })

  it('counts only the edits that took effect', () => {
    const file = session().edit('a.js', { fails: true }).edit('b.js', { denied: true }).edit('c.js').take()
    expect(only('edit', read(file)).filter(({ status }) => status === 'done')).toMatchObject([
      { paths: [`${CWD}/c.js`] },
    ])
  })

  it('shows background work as running until it ends', () => {
    const builder = session().run('npm run dev', { background: true }).conclude('Started')
    const running = (file: string) => read(file).filter((found) => 'status' in found && found.status === 'running')
    const before = builder.take()
    expect(JSON.stringify(running(before))).toContain('npm run dev')

    const after = before + builder.finish({ exitCode: 3 }).take()
    expect(running(after)).toEqual([])
    expect(only('command', read(after))).toMatchObject([{ command: 'npm run dev', exitCode: 3 }])
  })

  it('reads Windows paths and PowerShell on any system', () => {
    const envelopes = read(session('C:\\项目 a').run('dir', { cwd: 'src' }).edit('src/a.js').take())
    expect(only('command', envelopes)).toMatchObject([{ command: 'dir', shell: 'powershell', cwd: 'C:\\项目 a\\src' }])
    expect(only('edit', envelopes)).toMatchObject([{ paths: ['C:\\项目 a\\src\\a.js'] }])
  })

  it.each([
    ['Chinese', '断言失败，期望八百四十九\n'.repeat(900)],
    ['backslashes', 'C:\\new\\name "x"\n'.repeat(900)],
    ['one line', 'x'.repeat(9000)],
    ['our own frame', `before\n${frame('news\n'.repeat(2000))}`],
  ])('keeps the same end of a long failure with %s whether or not the line is abridged', (_, output) => {
    const file = session().run('npm test', { exitCode: 1, output }).take()
    const respaced = file.replaceAll('{"timestamp":', '{ "timestamp":')
    const [abridged, whole] = [file, respaced].map((text) => only('command', read(text))[0]!.output)
    expect(whole).toBeTruthy()
    expect(abridged).toBe(whole)
  })

  it('hands a deep read each output and patch once', () => {
    const details = readDeep(session().run('ls', { output: 'needle' }).edit('a.js').take())
    expect(details.filter(({ text }) => text.includes('needle'))).toMatchObject([{ kind: 'output' }])
    expect(details.filter(({ text }) => text.includes('+new'))).toMatchObject([{ kind: 'input' }])
  })
})

describe('results', () => {
  it.each(['0.80.0-faults', '0.130.0-faults', '0.177.4-direct-faults', '0.177.4-codemode-faults'])(
    'marks the patch that failed while writing, and the command that could not start, in %s',
    (name) => {
      const envelopes = read(recording(`codex/${name}`))
      expect(only('edit', envelopes).filter(({ partial }) => partial)).toMatchObject([
        { status: 'failed', paths: [`${CWD}/a.txt/under.txt`, `${CWD}/first.txt`] },
      ])
      expect(only('command', envelopes).find(({ command }) => command === 'ls')).toMatchObject({ status: 'failed' })
    },
  )

  it('credits a poll to its command, which runs until then', () => {
    const file = recording('codex/0.130.0-direct')
    const migration = (text: string) => only('command', read(text)).find(({ command }) => command === 'bash migrate.sh')
    expect(migration(upTo(file, 'write_stdin'))).toMatchObject({ status: 'running', background: true })
    expect(migration(file)).toMatchObject({ status: 'done', exitCode: 3 })
  })

  it('keeps neither the input nor the answer of our own tools, nor a refusal', () => {
    const file = rollout([
      call('a', 'mcp__agent_sync__agent_chat', { query: 'private' }),
      result('a', 'private'),
      item('McpToolCall', { id: 'b', server: 's', tool: 'agent_watch', result: { content: [{ text: 'private' }] } }),
      call('c', 'exec_command', { cmd: 'ls' }),
      result('c', 'Command blocked by PreToolUse hook: private'),
    ])
    expect(JSON.stringify([read(file), readDeep(file)])).not.toContain('private')
    expect(only('command', read(file))).toMatchObject([{ status: 'denied' }])
  })

  it("keeps a hook's refusal of a script out of a deep read", () => {
    expect(JSON.stringify(readDeep(recording('codex/0.177.4-hooks-abort')))).not.toContain('WorkBuddy changed')
  })
})

describe('describeCall', () => {
  const moved = (folder: string) => ({
    kind: 'edit',
    paths: [`${folder}/a.js`, `${folder}/b.js`],
    removed: [`${folder}/a.js`],
  })
  const prefixed = '[Console]::OutputEncoding=[System.Text.Encoding]::UTF8;\ndir'

  it.each<[string, unknown, object]>([
    ['apply_patch', PATCH, moved(CWD)],
    ['apply_patch', { command: PATCH }, moved(CWD)],
    ['shell', { command: ['apply_patch', PATCH], workdir: 'lib' }, moved(`${CWD}/lib`)],
    ['Bash', { command: `cd "a b" && apply_patch <<'EOF'\n${PATCH}\nEOF\n` }, moved(`${CWD}/a b`)],
    ['shell', { command: ['rg', "it's", 'src'] }, { kind: 'command', cwd: CWD, command: "rg 'it'\\''s' src" }],
    ['shell', { command: ['cmd.exe', '/c', 'dir'] }, { kind: 'command', cwd: CWD, command: 'dir' }],
    [
      'shell',
      {
        command: ['C:\\Program Files\\PowerShell\\7\\pwsh.exe', '-NoProfile', '-Command', prefixed],
        workdir: '\\\\?\\C:\\x',
      },
      { kind: 'command', cwd: 'C:\\x', command: 'dir', shell: 'powershell' },
    ],
    ['mcp__docs__lookup', { query: 'tax' }, { kind: 'tool', name: 'mcp__docs__lookup', text: 'query: tax' }],
  ])('describes %s %j', (name, input, expected) => {
    expect(describeCall(name, input, CWD)).toEqual(expected)
  })
})
