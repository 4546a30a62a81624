import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { call, hold, type ModelRequest, say, type Step } from '@agent-sync/testkit/model'
import { afterAll, beforeAll, expect, it } from 'vitest'
import { addDshPlugin, openWorld, pack, startDshWeb, until, type World } from '../support/index.ts'
import { type Event, lastResult, type Name, type Rig, STOPPED, toldIn, wireAll } from './rig.ts'

interface Note {
  id: string
  state: string
  reason?: string
}

let world: World
let rig: Rig

beforeAll(async () => {
  world = await openWorld()
  rig = await wireAll(world)
})
afterAll(() => world.close())

const send = async (to: string, text: string) => (await rig.cli.json<Note>(['note', text, '--to', to]))[0]!
const started = (file: string) => until('the command', () => existsSync(join(world.project, file)))
const noteIn = (text: string) => /Note (\w{8})\b/.exec(text)![1]!
const untilFile = (name: string) => `echo started >> ${name}.log; until [ -e ${name}.stop ]; do sleep 0.1; done`

async function receiptOf({ id }: Note): Promise<Note | undefined> {
  const [status] = await rig.cli.json<{ notes: Note[] }>(['status'])
  return status!.notes.find((note) => note.id === id)
}

it('DSH asks Codex a question and gets its reply', async () => {
  const { DSH: dsh, Codex: codex } = rig.agents
  const answering = codex.start('Tune the model', [
    codex.shell(untilFile('tune')),
    (request) => {
      const answer = { action: 'note', replyTo: noteIn(toldIn(request)), text: '学习率是 3e-4' }
      return codex.tool('agent_write', answer) as ReturnType<typeof say>
    },
    say('Tuned.'),
  ])
  await started('tune.log')

  const { requests } = await dsh.run('Ask Codex for its learning rate', [
    dsh.tool('agent_write', { action: 'note', to: 'codex', text: 'Which learning rate do you use?' }),
    async (request) => {
      await world.write('tune.stop', '')
      return call('agent_watch', { waitFor: { reply: noteIn(lastResult(request)) } })
    },
    say('It uses 3e-4.'),
  ])

  expect(lastResult(requests[1]!)).toMatch(/queued \(inside a command since/)
  expect(toldIn((await answering.finished()).requests[1]!)).toContain('Which learning rate do you use?')
  expect(lastResult(requests[2]!)).toContain('学习率是 3e-4')
  expect(await receiptOf({ id: noteIn(lastResult(requests[1]!)), state: '' })).toMatchObject({ state: 'answered' })
})

it("CodeBuddy, stopped from repeating Codex's run, waits and gets its result", async () => {
  const { CodeBuddy: buddy, 'Codex in code mode': codex } = rig.agents
  await world.write('train.sh', `${untilFile('train')}\necho 'accuracy 0.91'\nexit 3\n`)
  const training = codex.start('Train the model', [codex.shell('sh train.sh'), say('Trained.')])
  await started('train.log')

  const waitFor = { command: 'sh train.sh' }
  const { requests } = await buddy.run('Train it', [
    buddy.shell('sh train.sh'),
    buddy.tool('agent_watch', { waitFor, timeoutSeconds: 1 }),
    async (request) => {
      await world.write('train.stop', '')
      return (buddy.tool('agent_watch', { waitFor }) as Extract<Step, (request: ModelRequest) => unknown>)(request)
    },
    say('It reached 0.91.'),
  ])
  await training.finished()

  expect(lastResult(requests[1]!)).toContain(STOPPED)
  expect(lastResult(requests[1]!)).toContain(`agent_watch ${JSON.stringify({ waitFor })}`)
  expect(lastResult(requests[2]!)).toMatch(/is still running.*make the same call again/s)
  expect(lastResult(requests[3]!)).toMatch(/exit code 3.*accuracy 0\.91/s)
  expect(await world.read('train.log')).toBe('started\n')
})

it.for<Name>(['DSH', 'Codex', 'CodeBuddy', 'WorkBuddy', 'Claude Code'])(
  'a long note sent during the last step of %s is read whole before it finishes',
  async (name) => {
    const agent = rig.agents[name]
    const text = `${name} 请看 ${'数'.repeat(2300)} the end`
    let note!: Note
    const { requests, sessionId } = await agent.run(`Tidy up, ${name}`, [
      agent.shell('true'),
      async (request) => {
        note = await send(request.sessionId!, text)
        return say('Done.')
      },
      agent.tool('agent_watch'),
      say('Read it.'),
    ])

    expect(requests[2]!.text).toContain('A note has arrived for this session.')
    expect(requests[3]!.text.split(text)).toHaveLength(2)
    expect(await receiptOf(note)).toMatchObject({ state: 'delivered' })
    const events = await rig.cli.json<Event>(['export'])
    const prompts = events.filter((event) => event.kind === 'prompt' && event.sessionId === sessionId)
    expect(prompts.map((prompt) => prompt.text)).toEqual([`Tidy up, ${name}`])
  },
)

it.for<Name>(['Codex', 'CodeBuddy'])('a note that %s was killed on comes again, with the same id', async (name) => {
  const agent = rig.agents[name]
  const text = `${name} 请看 ${'数'.repeat(2300)} the end`
  const last = hold('Reading')
  let note!: Note
  const running = agent.start('Port the parser', [
    async (request) => {
      note = await send(request.sessionId!, text)
      return agent.shell('true')
    },
    last,
  ])
  await last.reached
  expect(running.requests[1]!.text).toContain(text)
  await running.process.stop('SIGKILL')
  expect(await receiptOf(note)).toMatchObject({ state: 'queued' })
  const later = await send(await running.sessionId(), 'Sent while it was down')

  const { requests } = await agent.run('Go on', [say('Done.')], { resume: await running.sessionId() })

  const count = (request: ModelRequest) => request.text.split(`Note ${note.id} for you`).length - 1
  expect(count(requests[0]!)).toBeGreaterThanOrEqual(1)
  expect(requests[0]!.text).toContain('Sent while it was down')
  for (const sent of [note, later]) expect(await receiptOf(sent)).toMatchObject({ state: 'delivered' })
})

it('a note reaches a Codex that polls a long command', async () => {
  const { Codex: codex } = rig.agents
  let note!: Note
  const poll = ({ text }: ModelRequest) =>
    call('write_stdin', { session_id: Number(/session ID (\d+)/.exec(text)![1]), chars: '', yield_time_ms: 5000 })
  const pollsLeft = { count: 12 }
  const steps: Step[] = [call('exec_command', { cmd: untilFile('sweep'), login: false, yield_time_ms: 300 })]
  const isAnnounced = ({ text }: ModelRequest) => text.includes('Your command keeps running.')
  const next: Step = async (request) => {
    note ??= await send(request.sessionId!, 'Stop the sweep: the data is wrong')
    if (request.text.includes('the data is wrong') || --pollsLeft.count === 0) return say('Stopping.')
    return isAnnounced(request) ? (codex.tool('agent_watch') as ReturnType<typeof say>) : poll(request)
  }
  const running = codex.start('Run the sweep', [...steps, ...Array<Step>(pollsLeft.count).fill(next)])
  await running.process.exited
  await world.write('sweep.stop', '')

  expect(note).toMatchObject({ state: 'queued', reason: expect.stringContaining('inside a command since') })
  expect(lastResult(running.requests.at(-1)!)).toContain('Stop the sweep: the data is wrong')
  expect(running.requests.at(-1)!.text).not.toContain('before you finish')
})

it('cancelling a DSH turn ends its wait', async () => {
  await addDshPlugin(world, 'web', await pack('dsh-plugin'))
  await rig.cli.json(['claim', 'docs'])
  const web = await startDshWeb(world)
  const sessionId = await web.createSession()
  const turn = web.run(sessionId, 'Wait for the docs', [call('agent_watch', { waitFor: { claim: 'docs' } })])
  await until('the call', async () => JSON.stringify(await web.history(sessionId)).includes('tool/call'))
  await web.cancel(sessionId)

  const { events } = await turn
  expect(JSON.stringify(events)).not.toContain('timed out')
  expect(events.at(-1)).toMatchObject({ type: 'turn/end', data: { reason: { kind: 'aborted' } } })
})

it('a wait ends when the peer is killed', async () => {
  const { Codex: codex } = rig.agents
  await world.write('bench.sh', untilFile('bench'))
  const running = codex.start('Run the benchmark', [codex.shell('sh bench.sh')])
  await started('bench.log')
  const wait = (...args: string[]) => rig.cli.run(['wait', ...args, '--json'])
  expect(await wait('--command', 'sh bench.sh', '--timeout', '0')).toMatchObject({ exitCode: 1 })
  const waits = [wait('--command', 'sh bench.sh'), wait('--session', await running.sessionId())]
  await running.process.stop('SIGKILL')

  for (const { stdout } of await Promise.all(waits)) expect(JSON.parse(stdout)).toMatchObject({ outcome: 'peer-gone' })
  await world.write('bench.stop', '')
})
