import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import { openSync } from '@agent-sync/core'
import { codexSession, workbuddySession } from '@agent-sync/testkit/sessions'
import { describe, expect, it, onTestFinished } from 'vitest'
import { createHome, parseLines } from './run.ts'

interface Answer {
  additionalContext?: string
  permissionDecision?: string
  permissionDecisionReason?: string
}

const SESSION = '11111111-1111-4111-8111-111111111111'
const PROMPT = { hook_event_name: 'UserPromptSubmit', prompt: 'Go on' }

/** Codex has just edited `价格.js`. */
function setUp(config?: object) {
  const home = createHome()
  const folder = join(home.home, '.dsh/agent-sync')
  mkdirSync(folder, { recursive: true })
  if (config) writeFileSync(join(folder, 'config.json'), JSON.stringify(config))
  const peer = codexSession({ cwd: home.project, startMs: Date.now() - 60_000 })
  home.save(peer.prompt('Round the prices').edit('价格.js'))

  const fire = (participant: string, input: string, env = {}) => home.run(['hook', participant], { input, env })
  const inputOf = (fields: object) => JSON.stringify({ session_id: SESSION, cwd: home.project, ...fields })
  async function hook(participant: string, fields: object, env = {}): Promise<Answer> {
    const { exitCode, stdout, stderr } = await fire(participant, inputOf(fields), env)
    expect({ exitCode, stderr, stdout }).toEqual({
      exitCode: 0,
      stderr: '',
      stdout: expect.stringMatching(/^[ -~]+\n$/),
    })
    return (JSON.parse(stdout) as { hookSpecificOutput?: Answer }).hookSpecificOutput ?? {}
  }
  const tool = (hook_event_name: string, tool_name: string, tool_input: object, tool_use_id?: string) => ({
    hook_event_name,
    tool_name,
    tool_input,
    tool_use_id,
  })
  const edit = (event: string, id?: string) => tool(event, 'Edit', { file_path: '价格.js' }, id)
  const events = async () => parseLines<Record<string, unknown>>((await home.run(['export'])).stdout)
  return { ...home, folder, peer, fire, inputOf, hook, tool, edit, events }
}

describe('the digest', () => {
  it('comes once, and again after a compaction', async () => {
    const { hook } = setUp()
    expect((await hook('workbuddy', PROMPT)).additionalContext).toContain('价格.js')
    expect(await hook('workbuddy', PROMPT)).toEqual({})
    expect(
      (await hook('workbuddy', { hook_event_name: 'SessionStart', source: 'compact' })).additionalContext,
    ).toContain('价格.js')
  })

  it('is not spent on a sub-agent, or where the model would not see it', async () => {
    const { hook, tool } = setUp()
    expect(await hook('workbuddy', { ...tool('PostToolUse', 'Glob', {}, 'c1'), agent_id: 'abc' })).toEqual({})
    expect(await hook('workbuddy', { ...PROMPT, prompt: '<task-notification>…' })).toEqual({})
    expect((await hook('workbuddy', PROMPT)).additionalContext).toContain('价格.js')
  })
})

describe('the gate', () => {
  it('stops a conflicting edit once, and never says "allow"', async () => {
    const { hook, edit } = setUp()
    expect(await hook('workbuddy', edit('PreToolUse', 'c1'))).toMatchObject({
      permissionDecision: 'deny',
      permissionDecisionReason: expect.stringContaining('Round the prices'),
    })
    expect(await hook('workbuddy', edit('PreToolUse', 'c2'))).toEqual({})
  })

  it('knows of a read that no transcript has yet', async () => {
    const { hook, tool, edit } = setUp()
    await hook('workbuddy', tool('PostToolUse', 'Read', { file_path: '价格.js' }, 'c1'))
    expect(await hook('workbuddy', edit('PreToolUse', 'c2'))).toEqual({})
  })

  it('lets the chat that `/clear` began write under the claim of the one it replaced, and no other', async () => {
    const { hook, tool, run } = setUp()
    const write = (session_id: string) => ({ ...tool('PreToolUse', 'Write', { file_path: 'src/a.js' }), session_id })
    await hook('workbuddy', tool('PreToolUse', 'Write', { file_path: 'src/a.js' }, 'c1'))
    await run(['claim', 'src'], { env: { CODEBUDDY_SESSION_ID: SESSION } })
    await hook('workbuddy', { hook_event_name: 'SessionStart', source: 'clear', session_id: 'heir' })
    expect(await hook('workbuddy', write('heir'))).toEqual({})
    await hook('workbuddy', { hook_event_name: 'SessionStart', source: 'startup', session_id: 'another' })
    expect((await hook('workbuddy', write('another'))).permissionDecisionReason).toContain('holds a claim')
  })

  it('with "warn" tells Codex at once, and WorkBuddy after the call', async () => {
    const { hook, tool, edit } = setUp({ gate: 'warn' })
    expect(await hook('workbuddy', edit('PreToolUse', 'c1'))).toEqual({})
    expect((await hook('workbuddy', edit('PostToolUse', 'c1'))).additionalContext).toContain('may have collided')
    expect(await hook('workbuddy', PROMPT)).toEqual({})

    const answer = await hook('codex', tool('PreToolUse', 'Bash', { command: 'rm 价格.js' }, 'c2'))
    expect(answer).toEqual({
      hookEventName: 'PreToolUse',
      additionalContext: expect.stringContaining('may have collided'),
    })
  })
})

describe('what it records', () => {
  it("is one event with the transcript's", async () => {
    const { hook, tool, events, project, home } = setUp()
    const session = workbuddySession({ cwd: project, startMs: Date.now(), sessionId: SESSION })
    const lines = session.prompt('Test it').run('npm test', { exitCode: 3 }).take()
    const { callId } = parseLines<{ callId?: string }>(lines).find((record) => record.callId)!
    const commands = async () => (await events()).filter(({ kind }) => kind === 'command')

    await hook('workbuddy', tool('PreToolUse', 'Bash', { command: 'npm test' }, callId))
    expect(await commands()).toMatchObject([{ status: 'running', sourceId: 'hook' }])
    await hook('workbuddy', tool('PostToolUse', 'Bash', { command: 'npm test' }, callId))
    expect(await commands()).toMatchObject([{ status: 'done', sourceId: 'hook' }])
    mkdirSync(join(home, session.path, '..'), { recursive: true })
    writeFileSync(join(home, session.path), lines)
    expect(await commands()).toMatchObject([{ status: 'done', exitCode: 3, sourceId: SESSION }])
  })

  it.for([
    ['codex', '2 failed', {}],
    ['workbuddy', { stdout: '2 failed', exitCode: 1 }, { exitCode: 1 }],
  ] as const)("has the output of a command that only %s's hook saw end", async ([participant, tool_response, more]) => {
    const { hook, tool, events } = setUp()
    await hook(participant, { ...tool('PostToolUse', 'Bash', { command: 'npm test' }, 'c1'), tool_response })
    expect((await events()).filter(({ kind }) => kind === 'command')).toMatchObject([{ output: '2 failed', ...more }])
  })

  it('is one edit for a patch that fires twice, and nothing for a call without an id', async () => {
    const { hook, tool, events } = setUp()
    const patch = '*** Begin Patch\n*** Add File: a.txt\n+a\n*** End Patch'
    await hook('codex', tool('PreToolUse', 'Bash', { command: `apply_patch <<'EOF'\n${patch}\nEOF` }, 'outer'))
    await hook('codex', {
      ...tool('PreToolUse', 'apply_patch', { command: patch }, 'inner'),
      parent_tool_use_id: 'outer',
    })
    await hook('workbuddy', tool('PreToolUse', 'Bash', { command: 'npm test' }))

    expect((await events()).filter(({ sourceId }) => sourceId === 'hook')).toMatchObject([
      { id: `codex:${SESSION}:outer`, kind: 'edit' },
    ])
  })
})

describe('it stays out of the way', () => {
  it.for([
    ['with "watch" off', 'workbuddy', { watch: false }],
    ['for a program that is not connected', 'claude-code', {}],
  ] as const)('%s', async ([, participant, config]) => {
    const { hook, edit, events } = setUp(config)
    expect(await hook(participant, PROMPT)).toEqual({})
    expect(await hook(participant, edit('PreToolUse', 'c1'))).toEqual({})
    expect((await events()).filter(({ sessionId }) => sessionId === SESSION)).toEqual([])
  })

  it('in mode "off"', async () => {
    const world = setUp()
    const { hook, edit, run, project, events } = world
    world.save(workbuddySession({ cwd: project, startMs: Date.now() - 30_000, sessionId: SESSION }).prompt('Hush'))
    await run(['mode', 'off', '--session', SESSION])

    expect(await hook('workbuddy', PROMPT)).toEqual({})
    expect(await hook('workbuddy', edit('PreToolUse', 'c1'))).toEqual({})
    await run(['mode', 'both', '--session', SESSION])
    expect((await events()).filter(({ sourceId }) => sourceId === 'hook')).toEqual([])
  })
})

it('holds a claim though the host writes its input late', async () => {
  const { run, start, inputOf, edit } = setUp()
  await run(['claim', '价格.js'])
  const { child, exited } = start(['hook', 'workbuddy'], { keepsInputOpen: true, env: { AGENT_SYNC_WAIT_MS: '1' } })
  // More than a pipe holds, so the write ends only once the hook is reading.
  await new Promise((resolve) => child.stdin.write(' '.repeat(1 << 20), resolve))
  await setTimeout(50)
  child.stdin.end(inputOf(edit('PreToolUse', 'c1')))
  expect((await exited).stdout).toContain('"deny"')
})

describe('a fault lets the call through', () => {
  const THROUGH = { exitCode: 0, stdout: '{}\n', stderr: '' }
  const BRIEFLY = { AGENT_SYNC_WAIT_MS: '1' }
  const faultOf = async (world: ReturnType<typeof setUp>) => {
    const [diagnosis] = await world.json<{ checks: { code: string; message: string }[] }>(['doctor'])
    return diagnosis!.checks.find(({ code }) => code === 'fault')?.message
  }

  it.for([
    '',
    'garbage \0\xff',
    '[1]',
    '{"hook_event_name":',
    '{"hook_event_name":"PreToolUse","session_id":7,"tool_input":3}',
  ])('with %j on stdin', async (input) => expect(await setUp().fire('codex', input)).toEqual(THROUGH))

  it('with the database locked', async () => {
    const world = setUp()
    const sync = await openSync({ adapters: [], machine: { home: world.home, env: {} } })
    const { DatabaseSync } = process.getBuiltinModule('node:sqlite')
    const holder = new DatabaseSync(sync.bus.path)
    onTestFinished(() => sync.close())
    holder.exec('BEGIN IMMEDIATE')

    expect(await world.hook('workbuddy', world.edit('PreToolUse', 'c1'), BRIEFLY)).toEqual({})
    expect(await world.hook('workbuddy', PROMPT, BRIEFLY)).toEqual({})
    holder.close()
    expect(await faultOf(world)).toMatch(/locked|deadline/)
  })

  it('with rubbish for a store', async () => {
    const world = setUp()
    writeFileSync(join(world.folder, 'bus.sqlite'), 'rubbish '.repeat(1000))
    expect(await world.hook('workbuddy', world.edit('PreToolUse', 'c1'))).toEqual({})
    expect(await faultOf(world)).toContain('damaged')
  })

  it('with a patch that would take too long to judge', async () => {
    const world = setUp()
    const files = Array.from({ length: 200_000 }, (_, index) => `*** Delete File: part${index}/a.txt\n`)
    const command = `*** Begin Patch\n${files.join('')}*** End Patch`
    expect(
      await world.hook('codex', world.tool('PreToolUse', 'apply_patch', { command }, 'c1'), {
        AGENT_SYNC_WAIT_MS: '800',
      }),
    ).toEqual({})
    expect((await world.events()).filter(({ sourceId }) => sourceId === 'hook')).toEqual([])
    expect(await faultOf(world)).toMatch(/deadline|not a JSON object/)
  })

  it('with a data folder that cannot be made', async () => {
    const { run, inputOf, home } = setUp()
    writeFileSync(join(home, 'file'), '')
    expect(
      await run(['hook', 'codex'], { input: inputOf(PROMPT), env: { AGENT_SYNC_HOME: join(home, 'file/data') } }),
    ).toEqual(THROUGH)
  })

  it('with a participant that does not exist', async () => {
    expect(await setUp().fire('nobody', '{}')).toEqual({
      ...THROUGH,
      stderr: expect.stringContaining('Give one of codex'),
    })
  })
})
