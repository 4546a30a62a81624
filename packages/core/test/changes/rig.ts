// Agents that really change a real folder, through the session API as their hooks would call it.
import { execFileSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import type { CallDraft } from '@agent-sync/contract/parser'
import { type Caller, record } from '@agent-sync/core'
import { changes } from '@agent-sync/core/changes'
import { openSession } from '@agent-sync/core/session'
import { createWorld, type WorldOptions } from '../world.ts'

export const CART =
  'function total(items) {\n  let sum = 0\n  for (const item of items) sum += item.price\n  return sum\n}\n\n// Taxes\n// come\n// later\n\nconst rate = 1\n'
/** No test depends on the machine's speed. */
const PATIENCE_MS = 60_000

/** The clock runs, since files are dated by it. */
export async function createRig(options: WorldOptions = {}) {
  const world = await createWorld(options)
  const { project, home } = world
  let skippedMs = 0
  const sync = await world.restart({ now: () => Date.now() + skippedMs })
  const file = (path: string) => join(project, path)
  const write = (path: string, text: string | Uint8Array) => writeFileSync(file(path), text)
  const read = (path: string) => (existsSync(file(path)) ? readFileSync(file(path), 'utf8') : undefined)
  const identity = { GIT_AUTHOR_NAME: 'T', GIT_COMMITTER_NAME: 'T', EMAIL: 'test@example.com' }
  const env = { PATH: process.env.PATH, HOME: home, GIT_CONFIG_NOSYSTEM: '1', ...identity }
  const shell = (command: string) => execFileSync('sh', ['-c', command], { cwd: project, env, stdio: 'pipe' })
  write('cart.js', CART)
  if (options.git !== false) shell('git add -A && git commit -qm Start')
  let count = 0

  function agent(participant: string, sessionId = `${participant}-1`) {
    const caller: Caller = { participant, sessionId, cwd: project }
    const session = () => openSession(sync, caller, { deadline: Date.now() + PATIENCE_MS })

    /** One call, with its hooks and its records apart. */
    function describe(what: { path: string } | { command: string }) {
      const call: CallDraft =
        'path' in what
          ? { kind: 'edit', status: 'running', paths: [file(what.path)], rewrite: true }
          : { kind: 'command', status: 'running', ...what }
      const host = { call, callId: `call-${++count}` }
      return {
        /** False if the gate stops it. */
        async before(): Promise<boolean> {
          // Files are dated by a coarse clock.
          await setTimeout(25)
          return (await session()).beforeCall(host).action !== 'stop'
        },
        async after(this: void): Promise<string> {
          const after = await session()
          after.afterCall(host)
          return after.news() ?? ''
        },
        tell(status: 'running' | 'done'): void {
          const ts = sync.now()
          record(sync, caller, [{ ...call, key: host.callId, ts, status, ...(status === 'done' && { endedAt: ts }) }])
        },
      }
    }

    /** Passes a stop as a model does that tries again. Gives the after-hook. */
    async function begin(what: Parameters<typeof describe>[0]): Promise<() => Promise<string>> {
      const call = describe(what)
      return (await call.before()) ? call.after : begin(what)
    }
    const start = (command: string) => begin({ command })
    const startWrite = (path: string) => begin({ path })

    return {
      caller,
      session,
      describe,
      start,
      startWrite,
      /** Gives what the agent is told afterwards. */
      async run(command: string): Promise<string> {
        const end = await start(command)
        shell(command)
        return end()
      },
      async write(path: string, text: string): Promise<string> {
        const end = await startWrite(path)
        write(path, text)
        return end()
      },
      /** A command that names no file. */
      async script(work: () => void): Promise<string> {
        const end = await start(`python3 step${count}.py`)
        work()
        return end()
      },
      /** What only its transcript tells. */
      tell: (call: CallDraft, key = `told-${++count}`) => record(sync, caller, [{ ...call, key, ts: sync.now() }]),
      news: async () => (await session()).news({ atPrompt: true }) ?? '',
    }
  }

  return {
    world,
    sync,
    user: world.user,
    file,
    read,
    write,
    shell,
    agent,
    skip: (ms: number) => void (skippedMs += ms),
    rows: (...paths: string[]) => changes(sync, world.user, { paths, patch: true, limit: 5000 }).changes,
    /** All that the data folder holds outside the bus. */
    kept(this: void): string {
      const folder = join(world.folder, 'versions')
      const entries = existsSync(folder) ? readdirSync(folder, { recursive: true, withFileTypes: true }) : []
      return entries
        .flatMap((entry) => (entry.isFile() ? readFileSync(join(entry.parentPath, entry.name), 'latin1') : []))
        .join('\n')
    },
  }
}
