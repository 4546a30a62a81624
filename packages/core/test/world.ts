// A scratch machine for the core's tests: real folders, session files and SQLite, and a clock that the test sets.
import { execFileSync } from 'node:child_process'
import { appendFileSync, mkdirSync, mkdtempSync, realpathSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { type Caller, catchUp, dataFolder, openSync, type Sync } from '@agent-sync/core'
import { CONFIG_FILE, type Settings, type SyncOptions } from '@agent-sync/core/internal'
import { type OperationResult, OPERATIONS, runOperation } from '@agent-sync/core/tools'
import { codex } from '@agent-sync/parser-codex'
import { workbuddy } from '@agent-sync/parser-workbuddy'
import {
  codexSession,
  type CodexSessionOptions,
  type SessionBuilder,
  workbuddySession,
  type WorkbuddySessionOptions,
} from '@agent-sync/testkit/sessions'
import { onTestFinished } from 'vitest'

export const SECOND = 1000
export const MINUTE = 60 * SECOND
export const HOUR = 60 * MINUTE

/** A session of a program that writes a file. */
export interface Agent {
  readonly sessionId: string
  /** The session file. */
  readonly path: string
  readonly caller: Caller
  readonly builder: SessionBuilder
  /** Appends these steps to the file, starting at the world's time. The clock moves on to the last of them. */
  does(steps: (session: SessionBuilder) => unknown): Agent
}

type AgentOptions<Options> = Partial<Omit<Options, 'parent' | 'forkOf'>> & { parent?: Agent; forkOf?: Agent }

export interface WorldOptions {
  /** Whether `project` is a git repository. Defaults to true. */
  git?: boolean
  /** Saved as `config.json`. */
  config?: Partial<Settings>
}

export type World = Awaited<ReturnType<typeof createWorld>>

/** Call it inside a test. All is closed and removed when the test ends. */
export async function createWorld({ git: hasGit = true, config }: WorldOptions = {}) {
  const home = realpathSync.native(mkdtempSync(join(tmpdir(), 'agent-sync-world-')))
  const machine = { home, env: {} }
  const folder = dataFolder(machine)
  const opened = new Set<Sync>()
  let nowMs = Date.now()
  onTestFinished(() => {
    for (const connection of opened) connection.close()
    rmSync(home, { recursive: true, force: true })
  })

  const project = addProject('shop', { git: hasGit })
  if (config) configure(config)
  let sync = await open()

  function git(cwd: string, ...args: string[]): string {
    const env = {
      PATH: process.env.PATH,
      HOME: home,
      GIT_CONFIG_NOSYSTEM: '1',
      GIT_COMMITTER_DATE: new Date(nowMs).toISOString(),
    }
    const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com']
    return execFileSync('git', [...identity, ...args], { cwd, env, encoding: 'utf8', stdio: 'pipe' })
  }

  /** A folder under `~/work`. */
  function addProject(name: string, { git: isRepository = true } = {}): string {
    const path = join(home, 'work', name)
    mkdirSync(path, { recursive: true })
    if (isRepository) git(path, 'init', '--quiet', '--initial-branch=main', '--template=')
    return path
  }

  /** A worktree under `~/worktrees`. */
  function addWorktree(name: string, repository = project): string {
    const path = join(home, 'worktrees', name)
    git(repository, 'commit', '--quiet', '--allow-empty', '--message=Start')
    git(repository, 'worktree', 'add', '--quiet', '--detach', path)
    return path
  }

  /** Writes a file, given relative to the project, and dates it by the world's clock. */
  function writeFile(path: string, content: string | Uint8Array): string {
    const file = resolve(project, path)
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(file, content)
    utimesSync(file, new Date(nowMs), new Date(nowMs))
    return file
  }

  function configure(settings: Partial<Settings>): void {
    nowMs++
    writeFile(join(folder, CONFIG_FILE), JSON.stringify(settings))
  }

  /** One more connection, as another process would have. */
  async function open(options: Partial<SyncOptions> = {}): Promise<Sync> {
    const connection = await openSync({
      adapters: [codex, workbuddy],
      livePrograms: [{ participant: 'dsh', label: 'DSH' }],
      machine,
      now: () => nowMs,
      ...options,
    })
    opened.add(connection)
    return connection
  }

  function close(connection: Sync): void {
    if (opened.delete(connection)) connection.close()
  }

  function addAgent<Options extends { cwd?: string }>(
    participant: string,
    build: typeof codexSession | typeof workbuddySession,
    { parent, forkOf, ...options }: Options & { parent?: Agent; forkOf?: Agent },
  ): Agent {
    const cwd = options.cwd ?? parent?.caller.cwd ?? forkOf?.caller.cwd ?? project
    const builder = build({ startMs: ++nowMs, ...options, cwd, parent: parent?.builder, forkOf: forkOf?.builder })
    const { sessionId } = builder
    const agent: Agent = {
      sessionId,
      builder,
      path: join(home, builder.path),
      caller: { participant, sessionId, cwd, ...(parent && { parentSessionId: parent.sessionId }) },
      does(steps) {
        steps(builder.at(nowMs))
        const lines = builder.take()
        nowMs = Math.max(nowMs, lastTimeIn(lines)) + 1
        mkdirSync(dirname(agent.path), { recursive: true })
        appendFileSync(agent.path, lines)
        utimesSync(agent.path, new Date(nowMs), new Date(nowMs))
        return agent
      },
    }
    return agent
  }

  return {
    home,
    machine,
    project,
    /** The data folder. */
    folder,
    /** The person, at a terminal in the project. */
    user: { participant: 'user', cwd: project } as Caller,
    get sync(): Sync {
      return sync
    },
    now: (): number => nowMs,
    advance(ms: number): void {
      nowMs += ms
    },

    git,
    addProject,
    addWorktree,
    writeFile,
    configure,
    open,
    close,
    async restart(options: Partial<SyncOptions> = {}): Promise<Sync> {
      close(sync)
      sync = await open(options)
      return sync
    },

    /** Its file appears with the first `does`. */
    codex: (options: AgentOptions<CodexSessionOptions> = {}) => addAgent('codex', codexSession, options),
    workbuddy: (options: AgentOptions<WorkbuddySessionOptions> = {}) =>
      addAgent('workbuddy', workbuddySession, options),
    /** A DSH chat has no file: `record` puts its work on the bus. */
    dsh: (sessionId = 'session-main', more: Partial<Caller> = {}): Caller => ({
      participant: 'dsh',
      sessionId,
      cwd: project,
      ...more,
    }),

    catchUp: () => catchUp(sync),
    /** Calls an operation as a model does. It catches up first. */
    call(caller: Caller, name: string, args: unknown = {}): Promise<OperationResult> {
      const operation = OPERATIONS.find((candidate) => candidate.name === name)
      if (!operation) throw new Error(`There is no operation ${name}`)
      return runOperation(operation, { sync, caller }, args)
    },
  }
}

function lastTimeIn(lines: string): number {
  const last = lines.slice(lines.lastIndexOf('\n', lines.length - 2) + 1)
  const { timestamp = 0 } = JSON.parse(last || '{}') as { timestamp?: string | number }
  return new Date(timestamp).getTime()
}
