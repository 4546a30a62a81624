// Real processes stand for the agents' programs and their commands.
import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { claim, handoff, note, overview, status, syncMode, takeDigest } from '@agent-sync/core'
import { dismiss } from '@agent-sync/core/peers'
import { openSession } from '@agent-sync/core/session'
import { openProcessTable } from '@agent-sync/workspace/processes'
import { describe, expect, it, onTestFinished } from 'vitest'
import { HOST } from '../../src/model/processes.ts'
import { type Agent, createWorld, HOUR, MINUTE, type World } from '../world.ts'
import { actionOf, bash, messageOf, write } from './calls.ts'

const TRAIN = 'node train.js --lr 0.1'

async function run(cwd: string, ...args: string[]): Promise<ChildProcess> {
  const child = spawn(process.execPath, args, { cwd, stdio: 'ignore' })
  onTestFinished(() => kill(child))
  await once(child, 'spawn')
  return child
}

async function kill(child: ChildProcess): Promise<void> {
  if (child.kill('SIGKILL')) await once(child, 'exit')
}

/** As a hook that this process had started would note it. */
async function hostedBy(world: World, { caller, sessionId }: Agent, { pid }: ChildProcess): Promise<void> {
  await world.catchUp()
  const { sessions } = world.sync.bus
  const host = { process: openProcessTable().identify(pid)!, seenAt: world.now() }
  sessions.setState(sessions.find({ ...caller, sessionId })!, HOST, host)
}

/** An agent is in the middle of a training run. */
async function training({ isHooked = true, command = TRAIN, program = 'workbuddy' as 'workbuddy' | 'codex' } = {}) {
  const world = await createWorld()
  const script = world.writeFile('train.js', 'setInterval(() => {}, 1000)')
  const host = await run(world.home, script)
  const agent = world[program]().does((s) => s.prompt('Train').start(command))
  const process = await run(world.project, 'train.js', '--lr', '0.1')
  await (isHooked ? hostedBy(world, agent, host) : world.catchUp())
  return { world, agent, host, process }
}

/** What each view says. */
async function views(world: World) {
  const [session] = status(world.sync, world.user, { limit: 1 }).sessions
  const [lane] = overview(world.sync, world.dsh(), { rangeMs: 5 * MINUTE })!.lanes
  const { text: listed } = await world.call(world.dsh(), 'agent_target')
  expect(handoff(world.sync, world.user, {}).activity).toBe(session!.activity)
  return { ...session, listed, item: lane?.items.at(-1)?.outcome }
}

// Elsewhere the process table is read at most every few seconds.
describe.runIf(process.platform === 'linux')('a session in mid-command', () => {
  it.each([
    { program: 'workbuddy', isHooked: true },
    { program: 'workbuddy', isHooked: false },
    { program: 'codex', isHooked: false },
  ] as const)('works for as long as its command runs: %j', async (options) => {
    const { world } = await training(options)
    world.advance(45 * MINUTE)
    expect(await views(world)).toMatchObject({ activity: 'working', item: 'running' })
    expect(await messageOf(world, world.dsh(), bash(TRAIN))).toContain(' is running ')
  })

  it('is interrupted at once when its program is killed, and its command runs on until that is too', async () => {
    const { world, host, process } = await training()
    await kill(host)
    const listed = expect.stringContaining('(interrupted')
    expect(await views(world)).toMatchObject({ activity: 'idle', idleReason: 'interrupted', listed, item: 'running' })
    await kill(process)
    expect(await views(world)).toMatchObject({ item: 'unknown', latest: { text: `[no end recorded] ${TRAIN}` } })
    const { text: brief } = await world.call(world.dsh(), 'agent_handoff')
    expect(brief).toMatch(/was interrupted[^]*: result unknown/)
    expect(await actionOf(world, world.dsh(), bash(TRAIN))).toBe('pass')
  })

  it('is idle after Ctrl-C, which its program survives and does not record', async () => {
    const { world, process } = await training()
    await kill(process)
    world.advance(MINUTE)
    expect(await views(world)).toMatchObject({ activity: 'idle' })
    expect(await actionOf(world, world.dsh(), write('train.js'))).toBe('pass')
  })

  it('is not taken for dead once it has been resumed without hooks', async () => {
    const { world, agent, host } = await training()
    await kill(host)
    world.advance(5 * MINUTE)
    agent.does((s) => s.prompt('Go on').say('Reading.'))
    await world.catchUp()
    expect(await views(world)).toMatchObject({ activity: 'working' })
  })

  it('has a detached run for as long as that process lives', async () => {
    const { world, agent, host, process } = await training({ command: `nohup ${TRAIN} > log &` })
    agent.does((s) => s.finish().conclude('Started.'))
    await kill(host)
    world.advance(3 * HOUR)
    expect(await messageOf(world, world.dsh('first'), bash(TRAIN))).toContain(' is running ')
    await kill(process)
    expect(await actionOf(world, world.dsh('second'), bash(TRAIN))).toBe('pass')
  })

  it('may still have a job on a cluster, of which no process here tells', async () => {
    const { world, agent, process } = await training({ command: 'sbatch train.sh' })
    agent.does((s) => s.finish().conclude('Queued.'))
    await kill(process)
    world.advance(HOUR)
    expect(await messageOf(world, world.dsh(), bash('sbatch train.sh'))).toContain('may still be running')
  })

  it('gives no sign of life where the system cannot tell, until the person dismisses it', async () => {
    const { world, agent, process } = await training({ isHooked: false })
    await kill(process)
    world.advance(45 * MINUTE)
    const listed = expect.stringContaining('(no sign of life since ')
    expect(await views(world)).toMatchObject({
      activity: 'idle',
      idleReason: 'no-sign-of-life',
      listed,
      item: 'unknown',
    })
    expect(await messageOf(world, world.dsh('first'), bash(TRAIN))).toContain('no sign of life since')

    expect(() => dismiss(world.sync, world.dsh(), agent.sessionId)).toThrow('Only the user')
    expect(dismiss(world.sync, world.user, agent.sessionId)).toEqual({ activity: 'idle' })
    expect(overview(world.sync, world.dsh(), { rangeMs: 5 * MINUTE })!.lanes).not.toContainEqual(
      expect.objectContaining({ sessionId: agent.sessionId }),
    )
    expect(await actionOf(world, world.dsh('second'), bash(TRAIN))).toBe('pass')
  })

  it('cannot be dismissed while its command is seen to run', async () => {
    const { world, agent } = await training({ isHooked: false })
    expect(dismiss(world.sync, world.user, agent.sessionId)).toEqual({ activity: 'working' })
  })

  it('no longer stops a commit of its edit once its program is gone', async () => {
    const { world, agent, host } = await training()
    agent.does((s) => s.finish().edit('train.js').conclude('Done.'))
    world.advance(5 * HOUR)
    expect(await actionOf(world, world.dsh('first'), bash('git add -A'))).toBe('stop')
    await kill(host)
    expect(await actionOf(world, world.dsh('second'), bash('git add -A'))).toBe('pass')
  })
})

it('is idle after a turn that ended while it was off', async () => {
  const world = await createWorld()
  const agent = world.workbuddy().does((s) => s.prompt('Train').start(TRAIN))
  await world.catchUp()
  syncMode(world.sync, agent.caller, { mode: 'off' })
  world.advance(MINUTE)
  agent.does((s) => s.abort())
  await world.catchUp()
  syncMode(world.sync, agent.caller, { mode: 'both' })
  expect(await views(world)).toMatchObject({ activity: 'idle' })
  expect(await actionOf(world, world.dsh(), bash(TRAIN))).toBe('pass')
})

it('is neither at work nor blind to its peers because a clock ran ahead', async () => {
  const world = await createWorld()
  world.advance(8 * HOUR)
  const early = world.codex().does((s) => s.prompt('Fix').read('cart.ts').say('Looking.'))
  await world.catchUp()
  world.advance(-8 * HOUR)
  expect(await views(world)).toMatchObject({ activity: 'idle' })
  world.codex().does((s) => s.prompt('Fix').edit('cart.ts').conclude('Done.'))
  expect(await actionOf(world, early.caller, write('cart.ts'))).toBe('stop')
})

describe('a second chat of one program', () => {
  async function secondChat(isReplacement: boolean) {
    const world = await createWorld()
    const first = world.workbuddy().does((s) => s.prompt('Fix'))
    await openSession(world.sync, first.caller, { moment: 'turn-start' })
    world.writeFile('src/cart.ts', 'new')
    claim(world.sync, first.caller, { paths: ['src'] })
    note(world.sync, first.caller, { text: 'Mind the cart' })
    first.does((s) => s.edit('src/cart.ts').conclude('Done.'))
    world.advance(MINUTE)
    const { caller } = world.workbuddy()
    const session = await openSession(world.sync, caller, { moment: 'turn-start' })
    session.start({ isReplacement })
    return { world, caller }
  }

  it("gets the first one's note and claim", async () => {
    const { world, caller } = await secondChat(false)
    expect(takeDigest(world.sync, caller, { atPrompt: true })).toMatch(/Mind the cart[^]*claimed src/)
    expect(await actionOf(world, caller, write('src/cart.ts'))).toBe('stop')
  })

  it('inherits its claims and edits if it replaces it', async () => {
    const { world, caller } = await secondChat(true)
    for (const call of [write('src/cart.ts'), bash('git stash -u')])
      expect(await actionOf(world, caller, call)).toBe('pass')
    expect(await actionOf(world, world.dsh(), write('src/tax.ts'))).toBe('stop')
    expect(status(world.sync, world.user, { limit: 1 }).claims).toMatchObject([{ sessionId: caller.sessionId }])
  })
})
