import { appendFileSync, existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Envelope } from '@agent-sync/contract'
import { listRecordings } from '@agent-sync/testkit'
import { codexSession, workbuddySession } from '@agent-sync/testkit/sessions'
import measure from 'fast-string-truncated-width'
import { describe, expect, it } from 'vitest'
import { createHome, parseLines } from './run.ts'

const MINUTE = 60_000

function twoAgents() {
  const cli = createHome()
  const codex = codexSession({ cwd: cli.project, startMs: Date.now() - 90 * MINUTE })
    .prompt('把窗口改成20')
    .edit('src/windowSize.ts')
    .run('npm test', { output: `${'ok\n'.repeat(400)}needle in the output\n${'ok\n'.repeat(400)}` })
    .conclude('窗口已改好')
  const workbuddy = workbuddySession({ cwd: cli.project, startMs: Date.now() - MINUTE })
    .prompt('Write the docs')
    .start('npm run docs')
  cli.save(codex)
  cli.save(workbuddy)
  return { cli, codex, workbuddy }
}

describe('show', () => {
  it("prints a conversation in order, whole or round a search's hit", async () => {
    const { cli } = twoAgents()
    expect((await cli.run(['show', 'codex'])).stdout).toMatch(/把窗口改成20[^]*npm test\n→ ok\nok[^]*窗口已改好/)
    const [hit] = (await cli.json(['search', '窗口改好了吗'])) as { id: string }[]
    const around = await cli.json(['show', 'codex', '--around', hit!.id, '--limit', '2'])
    expect(around).toMatchObject([{ kind: 'command' }, { id: hit!.id, text: '窗口已改好' }])
    expect((await cli.run(['show', 'workbuddy', '--around', hit!.id])).exitCode).toBe(2)
  })
})

describe('status', () => {
  it('is the default, and shows what each agent is doing', async () => {
    const { cli } = twoAgents()
    const { stdout, stderr, exitCode } = await cli.run([])
    expect({ exitCode, stderr }).toEqual({ exitCode: 0, stderr: '' })
    expect(stdout).toMatch(/workbuddy .* working .* Write the docs\n.*npm run docs\ncodex .* idle .* 把窗口改成20/)
    expect(stdout).not.toContain('\x1b')
    expect(await cli.json([])).toMatchObject([{ sessions: [{ participant: 'workbuddy' }, { participant: 'codex' }] }])
  })

  it('says where it looked when there are no sessions at all', async () => {
    const cli = createHome()
    const { stdout, exitCode } = await cli.run(['status'])
    expect(exitCode).toBe(0)
    expect(stdout).toContain(join(cli.home, '.codex', 'sessions'))
    expect(stdout).toContain(join(cli.home, '.workbuddy-ai', 'projects'))
    expect(stdout).toContain('agent-sync demo')
  })

  it('lists the projects that have sessions to the person, and not to an agent', async () => {
    const { cli } = twoAgents()
    const cwd = join(cli.home, 'other')
    mkdirSync(cwd)
    const { stdout } = await cli.run([], { cwd })
    expect(stdout).toContain(cli.project)
    expect(stdout).not.toContain('窗口')
    expect((await cli.run([], { cwd, env: { DSH_SESSION_ID: 'session-1' } })).stdout).not.toContain(cli.project)
  })

  it("keeps a peer's control characters off the terminal", async () => {
    const cli = createHome()
    cli.save(
      codexSession({ cwd: cli.project, startMs: Date.now() }).prompt('a\x1b[2J\x9b2Jb\u202ec').edit('x\x1b[1A\x9b.ts'),
    )
    for (const args of [['status'], ['search'], ['handoff'], ['export'], ['handoff', '--json']]) {
      const { stdout } = await cli.run(args)
      expect(stdout).toContain('.ts')
      for (const character of '\x1b\x9b\u202e') expect(stdout).not.toContain(character)
    }
  })
})

describe('sessions', () => {
  it('lines up columns that hold Chinese', async () => {
    const { cli } = twoAgents()
    cli.save(codexSession({ cwd: join(cli.home, 'plain'), startMs: Date.now() }).prompt('Elsewhere'))
    const lines = (await cli.run(['sessions', '--all'])).stdout.trimEnd().split('\n')
    const titleColumns = lines.map(
      (line) => measure(line.slice(0, line.search(/TITLE|Elsewhere|Write the|把窗口/))).width,
    )
    expect(titleColumns).toEqual(Array(4).fill(titleColumns[0]))
  })

  it('filters by participant and time', async () => {
    const { cli, codex, workbuddy } = twoAgents()
    expect(await cli.json(['sessions', '--participant', 'codex'])).toMatchObject([{ sessionId: codex.sessionId }])
    expect(await cli.json(['sessions', '--since', '30m'])).toMatchObject([{ sessionId: workbuddy.sessionId }])
  })
})

describe('search', () => {
  it('finds Chinese words and parts of names, with filters', async () => {
    const { cli, codex } = twoAgents()
    const source = { participant: 'codex', sessionId: codex.sessionId }
    expect(await cli.json(['search', '窗口'])).toMatchObject([{ ...source, kind: 'answer' }, { kind: 'prompt' }])
    expect(await cli.json(['search', '窗口', '--kind', 'prompt'])).toMatchObject([{ text: '把窗口改成20' }])
    expect(await cli.json(['search', 'size', '--kind', 'edit'])).toMatchObject([source])
    expect(await cli.json(['search', '窗口', '--since', '1h'])).toEqual([])
  })

  it('finds tool output with --deep alone, before anything is indexed too', async () => {
    const { cli, codex } = twoAgents()
    const hit = { sessionId: codex.sessionId, kind: 'output', text: expect.stringContaining('needle in the output') }
    expect(await cli.json(['search', 'needle', '--deep', '--session', codex.sessionId.slice(0, 13)])).toMatchObject([
      hit,
    ])
    expect(await cli.json(['search', 'needle', '--deep', '--session', '窗口'])).toMatchObject([hit])
    expect(await cli.run(['search', 'needle'])).toEqual({
      exitCode: 0,
      stdout: '',
      stderr: expect.stringContaining('--deep'),
    })
  })
})

describe('handoff', () => {
  it.for([
    ['codex', '0.177.4-codemode'],
    ['workbuddy', 'constructed-desktop-windows'],
    ['claude-code', '2.1.358-task'],
  ] as const)('gives the truth of a %s file, and stores nothing', async ([folder, name]) => {
    const cli = createHome()
    const { path, truth } = listRecordings(folder).find((recording) => recording.path.endsWith(`${name}.jsonl`))!
    expect(await cli.json(['handoff', path])).toMatchObject([truth!])
    expect(existsSync(join(cli.home, '.dsh'))).toBe(false)
  })

  it('briefs a session named by its id, and checks the disk', async () => {
    const { cli, codex } = twoAgents()
    const path = join(cli.project, 'src', 'windowSize.ts')
    expect(await cli.json(['handoff', codex.sessionId.slice(0, 13), '--check-disk'])).toMatchObject([
      { userMessages: ['把窗口改成20'], filesChanged: [path], fileChanges: [{ disk: 'missing' }] },
    ])
  })

  it('says how many lines of a file were damaged', async () => {
    const { cli, codex } = twoAgents()
    appendFileSync(cli.save(codex), '{"timestamp":"20\n')
    const { stdout, stderr } = await cli.run(['handoff', cli.save(codex.prompt('And the tests'))])
    expect(stdout).toContain('And the tests')
    expect(stderr).toBe('Skipped 1 damaged line.\n')
  })
})

it('tail shows the latest events, then each new one once, until it is stopped', async () => {
  const { cli, workbuddy } = twoAgents()
  const { output, child, exited } = cli.start(['tail', '--json'])
  await expect.poll(() => output.stderr, { timeout: 30_000 }).toContain('Following')
  cli.save(workbuddy.at(Date.now()).finish({ exitCode: 3 }).conclude('文档写好了'))
  await expect.poll(() => output.stdout, { timeout: 30_000 }).toContain('文档写好了')
  child.kill('SIGINT')
  await exited

  const events = parseLines<Envelope>(output.stdout)
  expect(events.filter((event) => event.kind === 'command')).toMatchObject([
    { command: 'npm test' },
    { command: 'npm run docs', status: 'running' },
    { command: 'npm run docs', exitCode: 3 },
  ])
  expect(events.filter((event) => event.kind === 'answer')).toHaveLength(2)
})

it('index counts what it read, and export prints each envelope once', async () => {
  const { cli, codex } = twoAgents()
  appendFileSync(cli.save(codex), 'not json\n')
  expect(await cli.json(['index'])).toMatchObject([
    { sources: { codex: { files: 1, damagedLines: 1 }, workbuddy: { files: 1 } } },
  ])
  const ids = parseLines<Envelope>((await cli.run(['export'])).stdout).map(({ id }) => id)
  expect(ids.length).toBeGreaterThan(6)
  expect(new Set(ids).size).toBe(ids.length)
})

it('forget removes a session or an age for good', async () => {
  const { cli, workbuddy } = twoAgents()
  await cli.run(['forget', '--before', '1h'])
  expect(await cli.json(['search', '窗口'])).toEqual([])
  expect(await cli.json(['search', 'Write'])).toHaveLength(1)
  await cli.run(['forget', workbuddy.sessionId])
  cli.save(workbuddy.finish().conclude('Write more'))
  expect(await cli.json(['search', 'Write'])).toEqual([])
})

it('demo shows an overwrite and its undo, a stopped edit and a takeover, and leaves nothing behind', async () => {
  const cli = createHome()
  const { stdout, exitCode } = await cli.run(['demo'])
  expect(exitCode).toBe(0)
  expect(stdout).toMatch(
    /was stopped[^]*changed strategy\.py[^]*is running `python sweep\.py[^]*# Handoff from codex[^]*has taken over/,
  )
  expect(stdout).toMatch(/Your call removed lines[^]*agent-sync undo \w+\nRestored prices\.py[^]*dropna[^]*CURRENCY/)
  expect(existsSync(/^.*agent-sync-demo-\w+/m.exec(stdout)![0])).toBe(false)
  expect(readdirSync(cli.home)).toEqual(['项目 one'])
})

describe('a mistake gets exit 2 and a next step', () => {
  it.for([
    [['serach'], /unknown command 'serach'[^]*Did you mean search/],
    [['--jsno'], /unknown option '--jsno'[^]*--json/],
    [['search', '--kind', 'edits'], /'edits' is invalid\. Choose from .*edit/],
    [['search', '--since', 'soon'], /such as 30m/],
    [['search', '--limit', '0'], /above 0/],
    [['search', '--participant', 'codx'], /no participant "codx"\. Choose from .*codex/],
    [['handoff', 'ffffffff'], /"ffffffff".*sessions/],
    [['handoff', 'missing.jsonl'], /Cannot read .*missing\.jsonl/],
    [['forget'], /either a session's id or --before/],
    [['forget', '--before', '2027-02-30'], /a date such as/],
    [['forget', '--before', '2972-01-01'], /in the future/],
    [['mode', 'quiet'], /both, read, write, off/],
    [['mode', 'off'], /--session/],
    [['check'], /paths.*command/],
  ] as const)('%j', async ([args, message]) => {
    expect(await createHome().run([...args])).toEqual({
      exitCode: 2,
      stdout: '',
      stderr: expect.stringMatching(message),
    })
  })

  it('in config.json', async () => {
    const cli = createHome()
    writeFileSync(join(cli.project, 'config.json'), '{"gate":"maybe"}')
    const { exitCode, stderr } = await cli.run([], { env: { AGENT_SYNC_HOME: cli.project } })
    expect(exitCode).toBe(2)
    expect(stderr).toMatch(/config\.json.*"gate" is "maybe"/)
  })

  it('in config.json still lets a claim be released', async () => {
    const cli = createHome()
    const options = { env: { AGENT_SYNC_HOME: cli.project } }
    await cli.run(['claim', 'api'], options)
    writeFileSync(join(cli.project, 'config.json'), '{"gate":')
    const { exitCode, stdout, stderr } = await cli.run(['release'], options)
    expect([exitCode, stdout, stderr]).toEqual([
      0,
      expect.stringContaining('api'),
      expect.stringContaining('config.json'),
    ])
  })
})

it('takes "help" for --help', async () => {
  const { exitCode, stdout } = await createHome().run(['help', 'search'])
  expect([exitCode, stdout.split('\n')[0]]).toEqual([0, 'Usage: agent-sync search [options] [query...]'])
})
