import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { call, type ModelRequest, say } from '@agent-sync/testkit/model'
import { expect, it } from 'vitest'
import { createWorld, dshRelease, setUpCodex, setUpDsh, until } from '../support/index.ts'
import { codexInbox, dataFolder, installPlugin, itOnNewest, PACKAGE, profileFolder, readData, STOPPED } from './rig.ts'

const FILES = {
  'window.py': 'WINDOW = 30\n',
  'notes.md': 'todo\n',
  'tune.sh': 'seq 2000\necho "best window: $((40 + 5)) samples"\nseq 2000\n',
}
const DONE = say('Done.')

async function setUp() {
  const world = await createWorld({ files: FILES })
  await installPlugin(world, 'headless')
  return { world, dsh: await setUpDsh(world), codex: await setUpCodex(world) }
}

it('installs alone, starts cleanly and prints nothing', async () => {
  const { world, dsh } = await setUp()
  const turn = await dsh.run('Hello', [say('Hello.')])

  const modules = join(profileFolder(world, 'headless'), 'node_modules')
  expect(JSON.parse(await world.read(join(modules, PACKAGE, 'package.json')))).not.toHaveProperty('dependencies')
  expect(turn).toMatchObject({ stdout: expect.stringMatching(/^Hello\.\s*$/), stderr: '' })
  const boot = await readData(world, 'boot.json')
  expect([boot.state, (boot.stages as string[]).at(-1)]).toEqual(['running', 'ready'])
  expect(existsSync(join(dataFolder(world), 'last-error.json'))).toBe(false)
})

itOnNewest("binds a Codex session and deep-reads a detail from its tool's output", async () => {
  const { dsh, codex } = await setUp()
  const tuning = await codex.run('Tune the window parameter', [codex.shell('sh tune.sh'), DONE])
  await codex.run('Tidy the notes', [DONE])

  const { toolResults } = await dsh.run('Watch that Codex conversation: what did the tuning find?', [
    call('agent_target', { session: 'window parameter' }),
    call('agent_chat', { query: 'best window' }),
    call('agent_chat', { query: 'best window', deep: true }),
    DONE,
  ])

  expect(toolResults[0]).toContain(`Bound to codex ${tuning.sessionId.slice(0, 8)}`)
  expect(toolResults[1]).not.toContain('45 samples')
  expect(toolResults[2]).toContain('best window: 45 samples')
})

itOnNewest("takes a brief and continues Codex's work unstopped", async () => {
  const { world, dsh, codex } = await setUp()
  await codex.run('Set the window to 45 and note it down', [
    codex.edit('window.py', 'WINDOW = 30', 'WINDOW = 40'),
    codex.shell('grep 45 window.py && make check'),
    say('I have not finished.'),
  ])

  const { toolResults } = await dsh.run('Codex is too slow, finish its work', [
    call('agent_handoff', { takeOver: true }),
    dsh.shell('sed -i s/40/45/ window.py'),
    DONE,
  ])

  for (const fact of ['Set the window to 45', 'window.py', 'I have not finished.', 'You have taken over'])
    expect(toolResults[0]).toContain(fact)
  expect(await world.read('window.py')).toBe('WINDOW = 45\n')
})

it('stops an edit of a file that Codex just changed, with the evidence, and then allows it', async () => {
  const { world, dsh, codex } = await setUp()
  const edit = dsh.edit('window.py', 'WINDOW', 'WINDOW_SIZE')

  const { toolResults } = await dsh.run('Rename the constant', [
    dsh.read('window.py'),
    async () => {
      await codex.run('Widen the window', [codex.edit('window.py', 'WINDOW = 30', 'WINDOW = 45'), DONE])
      return edit
    },
    dsh.read('window.py'),
    edit,
    DONE,
  ])

  expect(toolResults[1]).toMatch(/This call was stopped.*codex \S+ changed window\.py.*Widen the window/s)
  expect(await world.read('window.py')).toBe('WINDOW_SIZE = 45\n')
})

it('tells of a Codex action in the very next request, and leaves the earlier messages as they were', async () => {
  const { dsh, codex } = await setUp()
  const { requests } = await dsh.run('Review the notes', [
    async () => {
      await codex.run('Widen the window', [codex.edit('window.py', 'WINDOW = 30', 'WINDOW = 45'), say('It is 45 now.')])
      return dsh.read('notes.md')
    },
    DONE,
  ])

  const [before, after] = requests.map(({ body }) => body.messages as unknown[])
  expect(requests[0]?.text).not.toContain('Widen the window')
  expect(requests[1]?.messages.at(-1)).toEqual({
    role: 'user',
    text: expect.stringMatching(/Widen the window.*window\.py/s),
  })
  expect(after?.slice(0, before?.length)).toEqual(before)
})

it("puts DSH's edits and commands in Codex's inbox, a sub-agent's too", async () => {
  const { world, dsh } = await setUp()
  // Where a sub-agent works in the background, its end gives the parent one more step.
  world.model.script([say('The changelog is written.')])
  const scout = world.model.script([dsh.write('scout.md', 'found\n'), say('Scouted.')], {
    when: ({ messages }) => messages.some(({ role, text }) => role === 'user' && text.startsWith('You are the scout')),
  })
  await dsh.run('Write the changelog', [
    dsh.write('CHANGELOG.md', 'new\n'),
    dsh.shell('sh -c "exit 3"; node -e "process.exit(7)"'),
    call('subagent', { description: 'Scout', prompt: 'You are the scout', run_in_background: false }),
    () => until('the scout', () => scout.remaining.length === 0).then(() => say('The changelog is written.')),
  ])

  const page = await codexInbox(world)
  for (const fact of ['CHANGELOG.md', 'exit 7', 'scout.md', 'The changelog is written.']) expect(page).toContain(fact)
})

it('stops a second start of a background command until its job has ended', async () => {
  const { world, dsh } = await setUp()
  await world.write(
    'build.sh',
    'test -e started && exit 0\ntouch started\nuntil test -e go; do sleep 0.1; done\necho no compiler\nexit 4\n',
  )
  let rival: string[] = []

  await dsh.run('Build it', [
    call('bash', { command: 'sh build.sh', description: 'Build', run_in_background: true }),
    async ({ toolResults: [started = ''] }) => {
      rival = (await dsh.run('Build it too', [dsh.shell('sh build.sh'), DONE])).toolResults
      await world.write('go', '')
      return call('job_output', { job_id: /bash-\w+/.exec(started)?.[0], wait: true })
    },
    DONE,
  ])

  expect(rival[0]).toContain(STOPPED)
  expect(rival[0]).toContain('is running `sh build.sh`')
  const { toolResults } = await dsh.run('What ran?', [call('agent_chat', { kinds: ['command'] }), DONE])
  expect(toolResults[0]).toMatch(/\[exit 4.*\] sh build\.sh/)
  if (dshRelease === 'newest') expect(toolResults[0]).toContain('no compiler')
})

it('follows a command that outlasts its time limit to its end, be that a kill or a job of its own', async () => {
  const { world, dsh } = await setUp()
  await world.write('slow.sh', 'until test -e go; do sleep 0.1; done\nexit 6\n')

  const { toolResults } = await dsh.run('Run the slow one', [
    call('bash', { command: 'sh slow.sh', description: 'Run', timeoutMs: 1500 }),
    async ({ toolResults: [result = ''] }) => {
      await world.write('go', '')
      return call('job_output', { job_id: /bash-\w+/.exec(result)?.[0] ?? 'none', wait: true })
    },
    DONE,
  ])

  const seen = await dsh.run('What ran?', [call('agent_chat', { kinds: ['command'] }), DONE])
  expect(seen.toolResults[0]).toContain(toolResults[0]?.includes('moved to background') ? '[exit 6' : '[failed')
})

it('records how a job ended when it was killed, and when the sandbox refused it a write', async () => {
  const { dsh } = await setUp()
  const start = (command: string) => call('bash', { command, description: 'Run', run_in_background: true })
  const lastJob = ({ toolResults }: ModelRequest) => /bash-\w+/.exec(toolResults.at(-1) ?? '')?.[0]
  let server: string | undefined

  await dsh.run('Start both', [
    start('touch ../outside || exit 9'),
    (request) => call('job_output', { job_id: lastJob(request), wait: true }),
    start('node -e "setInterval(() => {}, 99)"'),
    (request) => call('job_kill', { job_id: (server = lastJob(request)) }),
    () => call('job_output', { job_id: server, wait: true }),
    DONE,
  ])

  const { toolResults } = await dsh.run('What ran?', [call('agent_chat', { kinds: ['command'] }), DONE])
  expect(toolResults[0]).toMatch(/\[failed.*\] node.*\n.*\[exit 9.*\] touch/)
})

itOnNewest('resolves paths against the folder that the chat has moved to', async () => {
  const { dsh, codex } = await setUp()
  await codex.run('Start the guide', [codex.write('docs/guide.md', 'codex\n'), DONE])

  const { toolResults } = await dsh.run('Add to the guide', [
    call('working_directory', { cd: 'docs' }),
    dsh.shell('echo dsh >> guide.md'),
    DONE,
  ])

  expect(toolResults[1]).toContain(STOPPED)
})

it('does not leave a job running on the bus when DSH exits and kills it', async () => {
  const { dsh } = await setUp()
  await dsh.run('Serve it', [
    call('bash', { command: 'node -e "setInterval(() => {}, 99)"', description: 'Serve', run_in_background: true }),
    DONE,
  ])

  const { toolResults } = await dsh.run('What ran?', [call('agent_chat', { kinds: ['command'] }), DONE])
  expect(toolResults[0]).toContain('[failed')
})
