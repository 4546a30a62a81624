import { claim, note, record, release, syncMode, takeDigest } from '@agent-sync/core'
import { wait } from '@agent-sync/core/peers'
import { openSession } from '@agent-sync/core/session'
import { describe, expect, it } from 'vitest'
import { createWorld, MINUTE } from '../world.ts'

const TRAIN = 'python train.py --lr 0.1'

/** One DSH chat is running a command, and another waits. */
async function setUp() {
  const world = await createWorld()
  const [peer, waiter] = [world.dsh('session-aaaa1111'), world.dsh('session-bbbb2222')]
  const run = { kind: 'command', key: 'run', ts: world.now(), command: TRAIN } as const
  const work = (caller = peer) =>
    record(world.sync, caller, [{ kind: 'turn', key: 'start', ts: world.now() - 1, phase: 'started' }])
  work()
  work(waiter)
  record(world.sync, peer, [{ ...run, status: 'running' }])

  function end(): void {
    world.advance(MINUTE)
    record(world.sync, peer, [{ ...run, status: 'done', endedAt: world.now(), exitCode: 3, output: 'loss 0.25\n' }])
  }
  function conclude(text: string): void {
    end()
    world.advance(1)
    const ts = world.now()
    record(world.sync, peer, [
      { kind: 'answer', key: 'answer', ts, text, final: true },
      { kind: 'turn', key: 'end', ts, phase: 'completed' },
    ])
    world.advance(MINUTE)
  }
  /** Starts a wait, and gives it once it has looked for the first time. */
  async function start(target: Parameters<typeof wait>[2], options: Parameters<typeof wait>[3] = {}, caller = waiter) {
    const result = wait(world.sync, caller, target, options)
    await wait(world.sync, world.user, { claim: 'unclaimed' })
    return { result }
  }
  return { world, peer, waiter, end, conclude, start }
}

describe('a wait', () => {
  it.each([TRAIN, 'python  train.py --lr=0.1', 'train.py'])("gives the outcome of a peer's %s", async (command) => {
    const { end, start } = await setUp()
    const { result } = await start({ command })
    end()
    const text = expect.stringMatching(/exit code 3[^]*> loss 0\.25/)
    expect(await result).toMatchObject({ outcome: 'finished', exitCode: 3, text })
  })

  it("gives a turn's last words", async () => {
    const { peer, conclude, start } = await setUp()
    const { result } = await start({ session: peer.sessionId })
    conclude('The best rate is 0.1.')
    expect(await result).toMatchObject({ outcome: 'finished', text: expect.stringContaining('> The best rate is') })
  })

  it('gives a reply once', async () => {
    const { world, peer, waiter, start } = await setUp()
    const { id } = note(world.sync, waiter, { text: 'Which rate?', to: peer.sessionId })
    const { result } = await start({ reply: id }, { delivers: true })
    note(world.sync, peer, { text: 'A tenth', replyTo: id })
    expect(await result).toMatchObject({ outcome: 'replied', reply: { text: 'A tenth' } })
    expect(takeDigest(world.sync, waiter) ?? '').not.toContain('A tenth')
  })

  it('ends when the recipient finishes without a reply', async () => {
    const { world, peer, waiter, conclude, start } = await setUp()
    const { id } = note(world.sync, waiter, { text: 'Which rate?', to: peer.sessionId })
    const { result } = await start({ reply: id })
    takeDigest(world.sync, peer)
    conclude('I use 0.1.')
    expect(await result).toMatchObject({ outcome: 'unanswered', text: expect.stringContaining('I use 0.1.') })
  })

  it.each(['released', 'expired'])('ends when a claim over the path is %s', async (how) => {
    const { world, peer, start } = await setUp()
    claim(world.sync, peer, { paths: ['src'], minutes: 5 })
    expect(await (await start({ claim: 'src/a.ts' }, { timeoutMs: 0 })).result).toMatchObject({ outcome: 'timeout' })
    const { result } = await start({ claim: 'src/a.ts' })
    if (how === 'released') release(world.sync, peer, {})
    else world.advance(6 * MINUTE)
    expect(await result).toMatchObject({ outcome: 'released' })
  })

  it('ends once for a note, which a shell does not use up', async () => {
    const { world, peer, waiter, start } = await setUp()
    const { result } = await start({ command: TRAIN })
    note(world.sync, peer, { text: 'Do not wait for me', to: waiter.sessionId })
    expect(await result).toMatchObject({ outcome: 'note', text: expect.stringContaining('Do not wait for me') })
    expect(await wait(world.sync, waiter, { command: TRAIN }, { timeoutMs: 0 })).toMatchObject({ outcome: 'timeout' })
    expect(takeDigest(world.sync, waiter)).toContain('Do not wait for me')
  })

  it('ends when two wait for each other, and when it is cancelled', async () => {
    const { peer, waiter, start } = await setUp()
    const cancel = new AbortController()
    const first = await start({ session: peer.sessionId }, { signal: cancel.signal })
    const second = await start({ session: waiter.sessionId }, {}, peer)
    expect(await second.result).toMatchObject({ outcome: 'deadlock' })
    cancel.abort()
    await expect(first.result).rejects.toThrow('aborted')
  })

  it('tells nothing of a peer that has gone private', async () => {
    const { world, peer, end, start } = await setUp()
    const { result } = await start({ command: TRAIN })
    syncMode(world.sync, peer, { mode: 'off' })
    end()
    expect(await result).toEqual({ outcome: 'peer-gone', text: expect.stringContaining('no longer shared') })
  })
})

describe('agent_watch', () => {
  it('is offered by a stop, and says how to go on after a time-out', async () => {
    const { world, waiter } = await setUp()
    const call = { kind: 'command', status: 'running', command: TRAIN } as const
    const verdict = (await openSession(world.sync, waiter, { isLive: true })).beforeCall({ call, callId: 'c1' })
    const [, args] = /agent_watch (\{.*\})/.exec('message' in verdict ? verdict.message : '')!
    const { text } = await world.call(waiter, 'agent_watch', { ...JSON.parse(args!), timeoutSeconds: 0.01 })
    expect(text).toMatch(/is still running `python train[^]*make the same call again/)
  })

  it('is not offered for a server', async () => {
    const { world, peer, waiter } = await setUp()
    const call = { kind: 'command', status: 'running', command: 'npm run dev' } as const
    record(world.sync, peer, [{ ...call, key: 'server', ts: world.now() }])
    const verdict = (await openSession(world.sync, waiter, { isLive: true })).beforeCall({ call, callId: 'c1' })
    expect(verdict).toEqual({ action: 'stop', message: expect.not.stringContaining('waitFor') })
  })

  it.each<[object, RegExp]>([
    [{ command: 'make', claim: 'src' }, /exactly one/],
    [{ command: 'make', session: null, reply: '' }, /No other agent runs `make`/],
    [{ session: 'session-bbbb2222' }, /this session/],
    [{ reply: 'nothing' }, /No shared note/],
    [{ path: 'src' }, /waitFor: .*"path"/],
  ])('says what is wrong with %j', async (waitFor, message) => {
    const { world, waiter } = await setUp()
    expect((await world.call(waiter, 'agent_watch', { waitFor })).text).toMatch(message)
  })
})
