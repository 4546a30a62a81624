// The plugin's file, and what it does inside a program when agent-sync misbehaves. e2e/programs runs the real ones.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { PluginEvent } from '@agent-sync/contract/host'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { type LinkOptions, openLink } from '../src/connect/plugin-link.ts'
import { inspect, unwire, wire } from '../src/connect/programs.ts'
import { PROGRAMS } from '../src/hosts.ts'
import { SITE } from './installation.ts'
import { createHome } from './run.ts'

describe('the file', () => {
  function setUp() {
    const { home } = createHome()
    const program = PROGRAMS.find(({ participant }) => participant === 'pi')!
    const place = program.host.installations({ home, env: {} })[0]!
    const path = join(place.folder, 'extensions/agent-sync.js')
    mkdirSync(join(path, '..'), { recursive: true })
    return {
      path,
      connect: (site = SITE) => wire(program, place, site),
      disconnect: () => unwire(program, place, SITE),
      finding: () => inspect(program, place, SITE).findings[0]!,
    }
  }

  it('is found missing, outdated or edited, is mended by connect, and goes without a trace', () => {
    const { path, connect, disconnect, finding } = setUp()
    expect(finding()).toMatchObject({ level: 'problem', message: expect.stringContaining('No plugin') })
    connect({ ...SITE, folder: '/earlier' })
    expect(finding()).toMatchObject({ level: 'problem', message: expect.stringContaining('outdated') })
    expect(connect().changes).toMatchObject([{ what: 'plugin', action: 'updated' }])
    writeFileSync(path, `${readFileSync(path, 'utf8')}// mine\n`)
    expect(finding()).toMatchObject({ level: 'problem', message: expect.stringContaining('edited') })
    connect()
    expect(finding().level).toBe('ok')
    expect(connect().changes).toMatchObject([{ action: 'unchanged' }])

    expect(disconnect().changes).toMatchObject([{ action: 'removed' }])
    expect([path, `${path}.agent-sync-backup`].filter(existsSync)).toEqual([])
  })

  it("leaves somebody else's file of that name alone", () => {
    const { path, connect, disconnect, finding } = setUp()
    writeFileSync(path, 'export default () => {}\n')
    expect(connect().error).toContain('is not our plugin')
    expect(finding()).toMatchObject({ level: 'problem', fix: expect.stringContaining('Rename it') })
    expect(disconnect().changes).toEqual([])
    expect(readFileSync(path, 'utf8')).toBe('export default () => {}\n')
  })

  it("runs by itself, and lets calls pass, where the launcher's path is odd and gone", async () => {
    const { path, connect } = setUp()
    connect({ platform: 'win32', node: 'C:\\Program Files\\node.exe', folder: 'C:\\Users\\张 "`${三}\u2028\\data' })
    const source = `data:text/javascript,${encodeURIComponent(readFileSync(path, 'utf8'))}`
    const { default: load } = (await import(/* @vite-ignore */ source)) as { default: (pi: object) => void }
    const handlers = new Map<string, (event?: object, context?: object) => Promise<unknown>>()
    const tools: object[] = []
    load({ on: handlers.set.bind(handlers), registerTool: tools.push.bind(tools) })

    const context = { cwd: '/blog', sessionManager: { getSessionId: () => 's', getSessionFile: () => undefined } }
    expect(tools).toHaveLength(6)
    expect(await handlers.get('tool_call')!({ toolName: 'bash', input: {} }, context)).toBeUndefined()
    // As from a release whose events have another shape.
    for (const handler of handlers.values()) expect(await handler()).toBeUndefined()
  })
})

describe('the link', () => {
  const EVENT: PluginEvent = { moment: 'before-call', sessionId: 's', cwd: '/blog' }
  /** Notes its pid, and never ends. */
  const HANG = `require('fs').appendFileSync('pids', process.pid + '\\n'); setInterval(() => {}, 1000)`

  /** A link whose launcher is this script. */
  function linkTo(
    script: string,
    { node = process.execPath, ...options }: Partial<LinkOptions> & { node?: string } = {},
  ) {
    const { project: folder } = createHome()
    const path = join(folder, 'launcher.cjs')
    writeFileSync(path, script)
    const limits = { hookMs: 50_000, toolMs: 50_000 }
    const link = openLink({ participant: 'pi', launcher: [node, path], folder, tools: [], ...limits, ...options })
    onTestFinished(() => link.close())
    return { link, folder }
  }

  it('passes the event and the answer whole, among other output', async () => {
    const { link } = linkTo(`const { input } = JSON.parse(require('fs').readFileSync(0, 'utf8'))
      console.log('a banner\\n{torn\\n' + JSON.stringify({ stop: input + process.argv.slice(2) }))`)
    const input = '长 "文" $HOME\n'.repeat(100_000)
    expect(await link.tell({ ...EVENT, input })).toEqual({ stop: `${input}hook,pi` })
  })

  it("takes the PATH's Node when the pinned one is gone, and keeps the program's NODE_OPTIONS from it", async () => {
    vi.stubEnv('NODE_OPTIONS', '--require=/no/such/file')
    onTestFinished(() => void vi.unstubAllEnvs())
    const { link } = linkTo(`console.log('{"context":"here"}')`, { node: '/no/such/node' })
    expect(await link.tell(EVENT)).toEqual({ context: 'here' })
  })

  it.for([
    ['crashes before it reads', 'throw new Error()', {}],
    ['prints rubbish', `console.log('[1]\\nnull\\n{')`, {}],
    ['is missing', '', { launcher: ['/no/such/launcher'] }],
    ['has lost its folder', '', { folder: '/no/such/folder' }],
  ] as const)('gives no answer, and an error for a tool, when the launcher %s', async ([, script, options]) => {
    const { link } = linkTo(script, options)
    expect(await link.tell({ ...EVENT, input: 'x'.repeat(1_000_000) })).toEqual({})
    await expect(link.callTool('agent_watch', {}, EVENT)).rejects.toThrow('agent-sync doctor')
  })

  it('kills a hook that hangs, and after three starts none for a minute', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] })
    onTestFinished(() => void vi.useRealTimers())
    const { link, folder } = linkTo(HANG, { hookMs: 1_000_000 })
    const pids = () => readFileSync(join(folder, 'pids'), 'utf8').trim().split('\n').map(Number)
    const soon = (check: () => void) => vi.waitFor(check, { timeout: 30_000 })
    async function hang(count: number): Promise<void> {
      const answer = link.tell(EVENT)
      await soon(() => expect(pids()).toHaveLength(count))
      vi.advanceTimersToNextTimer()
      expect(await answer).toEqual({})
    }

    for (const count of [1, 2, 3]) await hang(count)
    expect(await link.tell(EVENT)).toEqual({})
    vi.advanceTimersByTime(60_000)
    await hang(4)
    expect(vi.getTimerCount()).toBe(0)
    for (const pid of pids()) await soon(() => expect(() => process.kill(pid, 0)).toThrow())
  })

  it('gives nothing for a handler that throws or never ends', async () => {
    const { link } = linkTo('', { hookMs: 1 })
    expect(await link.guard(() => Promise.reject(new Error()))()).toBeUndefined()
    expect(await link.guard(() => new Promise(() => {}))()).toBeUndefined()
  })

  it('ends a hung server when its call is cancelled or the session ends', async () => {
    const { link } = linkTo(HANG)
    const stop = new AbortController()
    const calls = [link.callTool('agent_watch', {}, EVENT, stop.signal), link.callTool('agent_watch', {}, EVENT)]
    const outcomes = Promise.allSettled(calls)
    stop.abort()
    await expect(calls[0]).rejects.toThrow('cancelled')
    await link.close()
    expect(await outcomes).toMatchObject([{}, { reason: { message: 'The call was cancelled.' } }])
  })

  it("gives the real server's results and errors, for the caller's own project", async () => {
    const { home, project } = createHome()
    const main = join(import.meta.dirname, '../src/main.ts')
    const env = { HOME: home, USERPROFILE: home, PATH: process.env.PATH }
    const args = ['--conditions=@agent-sync/source', main]
    const { link } = linkTo(`require('child_process').spawn(process.execPath,
      [...${JSON.stringify(args)}, ...process.argv.slice(2)], { stdio: 'inherit', env: ${JSON.stringify(env)} })`)
    const caller = { sessionId: 's', cwd: project }

    expect(await link.callTool('agent_watch', undefined, caller)).toContain(`Project: ${project}`)
    await expect(link.callTool('agent_write', { action: 'shout' }, caller)).rejects.toThrow('Bad arguments')
    await expect(link.callTool('agent_gone', {}, caller)).rejects.toThrow('agent_gone')
  })
})
