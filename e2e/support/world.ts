import { mkdir, mkdtemp, readFile, realpath, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join, resolve } from 'node:path'
import { type ScriptedModel, startModel } from '@agent-sync/testkit/model'
import { onTestFinished } from 'vitest'
import { dshRelease, NPM_PROGRAMS, VENV_PROGRAMS } from './dsh-release.ts'
import { type Exit, type Running, type StartOptions, startProcess, succeeded } from './process.ts'

/** A user's machine in miniature. Nothing in it can reach the real home, its settings or its keys. */
export interface World {
  root: string
  home: string
  /** A git repository with one commit, and the default working folder. */
  project: string
  /** All that a process started from now on inherits. */
  env: Record<string, string> & { PATH: string }
  model: ScriptedModel
  /** Paths are absolute or relative to the project. */
  read: (path: string) => Promise<string>
  write: (path: string, text: string) => Promise<void>
  start: (command: string, args: string[], options?: StartOptions) => Running
  /** Runs to the end, and throws unless the exit code is 0. */
  run: (command: string, args: string[], options?: StartOptions) => Promise<Exit>
  /** Cleanups run last first. */
  onClose: (cleanup: () => unknown) => void
  close: () => Promise<void>
}

export interface WorldOptions {
  /** The project's committed files. */
  files?: Record<string, string>
  git?: boolean
}

/** A world that closes when the current test ends. */
export async function createWorld(options?: WorldOptions): Promise<World> {
  const world = await openWorld(options)
  onTestFinished(world.close)
  return world
}

/** A world for `beforeAll` and benchmarks, which the caller closes. */
export async function openWorld({
  files = { 'README.md': '# Blog\n' },
  git = true,
}: WorldOptions = {}): Promise<World> {
  // Not in /tmp: Codex distrusts a home there, and sandboxes leave it writable.
  const parent = process.platform === 'win32' ? tmpdir() : '/var/tmp'
  const root = await realpath(await mkdtemp(join(parent, 'e2e-')))
  const home = join(root, 'home')
  const project = join(root, 'blog')
  const temp = join(root, 'tmp')
  for (const folder of [home, project, temp]) await mkdir(folder)
  const cleanups: (() => unknown)[] = []

  const world: World = {
    root,
    home,
    project,
    env: cleanEnvironment(home, temp),
    model: await startModel(),
    read: (path) => readFile(resolve(project, path), 'utf8'),
    async write(path, text) {
      await mkdir(dirname(resolve(project, path)), { recursive: true })
      await writeFile(resolve(project, path), text)
    },
    start(command, args, { cwd = '.', env, ...rest } = {}) {
      const running = startProcess(command, args, {
        ...rest,
        cwd: resolve(project, cwd),
        env: { ...world.env, ...env },
      })
      world.onClose(running.stop)
      return running
    },
    run: async (...args) => succeeded(await world.start(...args).exited),
    onClose: (cleanup) => void cleanups.unshift(cleanup),
    async close() {
      for (const cleanup of cleanups.splice(0)) await cleanup()
      await world.model.close().finally(() => rm(root, { recursive: true, force: true, maxRetries: 5 }))
    },
  }

  for (const [path, text] of Object.entries(files)) await world.write(path, text)
  await world.write(join(home, '.gitconfig'), '[user]\nname = dev\nemail = dev@example.com\n')
  if (git) {
    await world.run('git', ['init', '--initial-branch=main'])
    await world.run('git', ['add', '.'])
    await world.run('git', ['commit', '--allow-empty', '--message=Start'])
  }
  return world
}

function cleanEnvironment(home: string, temp: string): World['env'] {
  const programs = dshRelease === 'newest' ? [VENV_PROGRAMS, NPM_PROGRAMS] : [NPM_PROGRAMS]
  const { PATH, SystemRoot } = process.env
  return {
    PATH: [...programs, dirname(process.execPath), PATH].join(delimiter),
    HOME: home,
    TMPDIR: temp,
    ...(SystemRoot && { SystemRoot, USERPROFILE: home, TEMP: temp, TMP: temp }),
    LANG: 'C.UTF-8',
    TERM: 'xterm',
    CODEX_HOME: join(home, '.codex'),
    DSH_HOME: join(home, '.dsh'),
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    CODEBUDDY_SKIP_BUILTIN_MARKETPLACE: '1',
    DISABLE_AUTOUPDATER: '1',
    DISABLE_ERROR_REPORTING: '1',
    DISABLE_GALILEO: '1',
    DISABLE_TELEMETRY: '1',
    DSH_TELEMETRY_DISABLED: '1',
    npm_config_offline: 'true',
    npm_config_update_notifier: 'false',
    pnpm_config_offline: 'true',
    pnpm_config_update_notifier: 'false',
  }
}
