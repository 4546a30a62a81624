// What every program that is off by default must do, once it is connected. A program's own file gives only a driver.
import { existsSync } from 'node:fs'
import { readdir, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { call, type ModelRequest, type Reply, say, type Step } from '@agent-sync/testkit/model'
import { afterAll, beforeAll, describe, expect, it } from 'vitest'
import { type Agent, type Cli, installCli, openWorld, setUpCodex, type Turn, type World } from '../support/index.ts'
import { type Event, lastResult, STOPPED, toldIn } from '../two-way/rig.ts'

export interface Driver {
  /** Writes the program's settings for the scripted model, as they are before `connect`. */
  setUp: (world: World) => Promise<Agent>
  /** False for a program that cannot be given one more step when it would finish. */
  holds?: boolean
}

const PROMPT = '改 post.md 的正文, then run the checks'
const CONCLUSION = 'The post is rewritten, and one check still fails.'
const TEXT = 'title\n\n\n\nbody\n'
const SCRIPT = `import { writeFileSync } from 'node:fs'\nwriteFileSync('feed' + '.xml', '<feed/>\\n')\n`

export function describeProgram(label: string, { setUp, holds = true }: Driver): void {
  let world: World
  let cli: Cli
  let agent: Agent
  let peer: Agent
  const dataFolder = () => join(world.home, '.dsh/agent-sync')
  const ownEvents = async () =>
    (await cli.json<Event>(['export'])).filter(({ participant }) => participant === agent.participant)

  beforeAll(async () => {
    world = await openWorld({ files: { 'post.md': TEXT, 'feed.xml': '\n', 'feed.mjs': SCRIPT } })
    // A busy machine must change no result.
    world.env.AGENT_SYNC_WAIT_MS = '20000'
    cli = await installCli(world)
    agent = await setUp(world)
    const codex = (peer = await setUpCodex(world))
    await world.run('agent-sync', ['connect', 'codex'])
    await codex.approveHooks()
  })
  afterAll(() => world.close())

  it(`${label} is mentioned but not read, until it is connected by name`, async () => {
    await agent.run('Say hello', [say('Hello.')])
    const offer = `agent-sync connect ${agent.participant}`

    expect((await cli.run(['connect', '--dry-run'])).stdout).toContain(offer)
    expect((await cli.run(['doctor'])).stdout).toContain(offer)
    expect(await ownEvents()).toEqual([])

    await world.run('agent-sync', ['connect', agent.participant])
    expect(await ownEvents()).toContainEqual(expect.objectContaining({ kind: 'prompt', text: 'Say hello' }))
  })

  describe(`${label} beside Codex`, () => {
    /** By name, the request that followed a step. */
    const after: Record<string, ModelRequest> = {}
    let sessionId = ''
    let peerTurn: Turn
    let stoppedPeer: Turn

    const send = (text: string) => cli.json(['note', text, '--to', sessionId])
    const tool = (name: string, args: object) => (request: ModelRequest) => call(offered(request, name), args)

    beforeAll(async () => {
      await cli.json(['claim', 'claimed.md'])
      const steps: Record<string, Step> = {
        firstRead: agent.read('post.md'),
        async peerEdit() {
          sessionId = (await ownEvents()).find(({ text }) => text === PROMPT)!.sessionId
          peerTurn = await peer.run('Capitalise the title', [peer.edit('post.md', 'title', 'Title'), say('Done.')])
          return agent.shell('echo checking')
        },
        // Some programs refuse a file tool on a file that has changed, before any hook runs.
        overwrite: agent.shell('echo rushed > post.md'),
        claimed: agent.write('claimed.md', 'rushed\n'),
        secondRead: agent.read('post.md'),
        edit: agent.edit('post.md', 'body', '正文'),
        write: agent.write('说明.md', 'draft\n'),
        async script() {
          stoppedPeer = await peer.run('Finish the notes', [peer.edit('说明.md', 'draft', 'final'), say('Stopped.')])
          return agent.shell('node feed.mjs')
        },
        async failure() {
          await send('Mind the quince')
          return agent.shell('ls missing.md')
        },
        target: tool('agent_target', {}),
        chat: tool('agent_chat', { query: 'Capitalise' }),
        handoff: (request) => tool('agent_handoff', { fileTarget: peerTurn.sessionId })(request),
        watch: tool('agent_watch', {}),
        note: tool('agent_write', { action: 'note', text: '正文 is mine' }),
        mode: tool('sync_mode', {}),
        ...(holds && {
          async finishing(): Promise<Reply> {
            await send('Mind the medlar')
            return say('Finished.')
          },
          held: tool('agent_watch', {}),
        }),
        end: say(CONCLUSION),
      }
      const { requests } = await agent.run(PROMPT, Object.values(steps))
      for (const [index, name] of Object.keys(steps).entries()) after[name] = requests[index + 1]!
    })

    it("hears of the peer's edit", () => {
      expect(newsIn(after.firstRead!)).not.toContain('Capitalise')
      expect(newsIn(after.peerEdit!)).toMatch(/Codex[^]*post\.md/i)
    })

    it('is stopped from overwriting it, until it has looked', async () => {
      expect(lastResult(after.overwrite!)).toContain(STOPPED)
      expect(lastResult(after.overwrite!)).toContain('Capitalise the title')
      expect(await world.read('post.md')).toBe('Title\n\n\n\n正文\n')
    })

    it('is stopped from writing a file that is claimed', () => {
      expect(lastResult(after.claimed!)).toContain(STOPPED)
      expect(existsSync(join(world.project, 'claimed.md'))).toBe(false)
    })

    it('stops the peer in turn', async () => {
      expect(lastResult(stoppedPeer)).toContain(STOPPED)
      expect(lastResult(stoppedPeer)).toContain('说明.md')
      expect(await world.read('说明.md')).toBe('draft\n')
    })

    it('has the brief that was scripted', async () => {
      expect(await cli.json(['handoff', sessionId])).toMatchObject([
        {
          sessionId,
          cwd: world.project,
          userMessages: [PROMPT],
          filesChanged: ['post.md', '说明.md'].map((name) => join(world.project, name)),
          commands: [
            { command: 'echo checking', exitCode: 0 },
            { command: 'node feed.mjs', exitCode: 0 },
            { command: 'ls missing.md', exitCode: 2 },
          ],
          lastAssistantMessage: CONCLUSION,
        },
      ])
    })

    it('has one event for each call, and none that repeats what it was told', async () => {
      const events = await ownEvents()
      const edits = events.filter(({ kind }) => kind === 'edit').sort((a, b) => a.ts - b.ts)

      expect(edits.map(({ status }) => status)).toEqual(['denied', 'done', 'done'])
      expect(edits.filter(({ sourceId }) => sourceId === 'hook')).toEqual([])
      expect(events.filter(({ kind }) => kind === 'tool')).toEqual([])
      expect(JSON.stringify(events)).not.toMatch(/Capitalise|quince|medlar|agent-sync(?:>|&gt;)/)
    })

    it("has its script's edit seen by a look", async () => {
      expect(await cli.json(['changes', 'feed.xml'])).toMatchObject([{ participant: agent.participant, sessionId }])
    })

    it('gets a note after a call, also one that failed', () => {
      expect(newsIn(after.failure!)).toContain('Mind the quince')
    })

    it.runIf(holds)('is held for a note that comes as it finishes', () => {
      expect(after.finishing!.text).toContain('A note has arrived for this session.')
      expect(after.held!.text).toContain('Mind the medlar')
    })

    it('has the six tools, which know their caller', async () => {
      expect(lastResult(after.target!)).toContain('Capitalise the title')
      expect(lastResult(after.target!)).not.toContain(PROMPT)
      expect(lastResult(after.chat!)).toContain('Capitalise the title')
      expect(lastResult(after.handoff!)).toMatch(/Capitalise the title[^]*post\.md/)
      expect(lastResult(after.watch!)).toMatch(/Codex/i)
      expect(lastResult(after.mode!)).toContain('both')
      expect((await ownEvents()).filter(({ kind }) => kind === 'note')).toMatchObject([
        { sessionId, text: '正文 is mine' },
      ])
    })

    it('satisfies doctor', async () => {
      const { stdout } = await cli.run(['doctor', '--json'])
      const { checks } = JSON.parse(stdout) as { checks: { participant?: string; code: string; level: string }[] }
      const own = checks.filter(({ participant }) => participant === agent.participant)

      expect(own.filter(({ level }) => level !== 'ok')).toEqual([])
      expect(own.map(({ code }) => code)).toEqual(expect.arrayContaining(['sessions', 'records', 'firing']))
    })
  })

  it(`a deep search finds the middle of an output that ${label} has moved to a file`, async () => {
    await agent.run('Count', [agent.shell('seq -f line%g 30000'), say('Counted.')])
    const hits = await cli.json(['search', 'line15000', '--deep', '--session', agent.participant])
    expect(hits).toMatchObject([{ kind: 'output', text: expect.stringContaining('line14999 line15000') }])
  })

  async function expectNormalTurn(name: string): Promise<void> {
    const turn = await agent.run(`Write ${name}`, [
      agent.write(name, '照常\n'),
      agent.shell(`cat ${name}`),
      say('Written as usual.'),
    ])
    expect(lastResult(turn)).toContain('照常')
    expect(turn.stdout).toContain('Written as usual.')
    expect(newsIn(turn)).toBe('')
  }

  it(`${label} works on with the store broken`, async () => {
    for (const name of await readdir(dataFolder()))
      if (name.startsWith('bus.sqlite')) await world.write(join(dataFolder(), name), 'rubbish '.repeat(1000))
    await expectNormalTurn('broken.md')
  })

  it(`${label} works on with the package and the data folder removed`, async () => {
    for (const folder of [join(world.root, 'npm'), dataFolder()]) await rm(folder, { recursive: true })
    await expectNormalTurn('removed.md')
  })

  it(`disconnect takes everything out of ${label}, and ends the reading`, async () => {
    await installCli(world)
    const changesOf = async (...args: string[]) =>
      (await cli.json<{ participant: string; changes: { action: string }[] }>([...args, agent.participant]))
        .filter(({ participant }) => participant === agent.participant)
        .flatMap(({ changes }) => changes.map(({ action }) => action))

    expect(new Set(await changesOf('disconnect'))).toEqual(new Set(['removed']))
    expect(new Set(await changesOf('connect', '--dry-run'))).toEqual(new Set(['added']))
    expect(await ownEvents()).toEqual([])
  })
}

/** Some hosts escape our tags. */
function newsIn({ text }: Pick<ModelRequest, 'text'>): string {
  return toldIn({ text: text.replaceAll('&lt;', '<').replaceAll('&gt;', '>') })
}

/** Each program puts its own prefix before our tools' names. Claude Code offers only the name, in its prompt. */
function offered({ tools, text }: ModelRequest, name: string): string {
  const spelling = tools.find((each) => each.endsWith(name)) ?? new RegExp(`mcp__agent.sync__${name}`).exec(text)?.[0]
  if (!spelling) throw new Error(`The model was not offered ${name}, only ${tools.join(', ')}`)
  return spelling
}
