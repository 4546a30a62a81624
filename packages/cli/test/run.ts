import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { appendFileSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import type { SessionBuilder } from '@agent-sync/testkit/sessions'
import { onTestFinished } from 'vitest'

const { NODE_COMPILE_CACHE } = process.env
const MAIN = join(import.meta.dirname, '../src/main.ts')

export interface RunOptions {
  cwd?: string
  env?: Record<string, string>
  input?: string
  keepsInputOpen?: boolean
}

interface Output {
  exitCode: number | null
  stdout: string
  stderr: string
}

/** A scratch home with one project, in which the real command runs. Call it inside a test. */
export function createHome() {
  const home = realpathSync.native(mkdtempSync(join(tmpdir(), 'agent-sync-cli-')))
  const project = join(home, '项目 one')
  const children: { child: ChildProcess; exited: Promise<Output> }[] = []
  mkdirSync(project)
  onTestFinished(async () => {
    for (const { child } of children) child.kill()
    await Promise.all(children.map(({ exited }) => exited))
    rmSync(home, { recursive: true, force: true })
  })

  /** `output` grows as the command prints. */
  function start(args: string[], { cwd = project, env, input = '', keepsInputOpen }: RunOptions = {}) {
    const child = spawn(process.execPath, ['--conditions=@agent-sync/source', MAIN, ...args], {
      cwd,
      env: {
        HOME: home,
        USERPROFILE: home,
        PATH: process.env.PATH,
        AGENT_SYNC_WAIT_MS: '50000',
        NODE_COMPILE_CACHE,
        ...env,
      },
    })
    const output: Output = { exitCode: null, stdout: '', stderr: '' }
    if (!keepsInputOpen) child.stdin.end(input)
    child.stdout.setEncoding('utf8').on('data', (text: string) => (output.stdout += text))
    child.stderr.setEncoding('utf8').on('data', (text: string) => (output.stderr += text))
    const exited = once(child, 'close').then(() => Object.assign(output, { exitCode: child.exitCode }))
    children.push({ child, exited })
    return { child, output, exited }
  }

  const run = (args: string[], options?: RunOptions) => start(args, options).exited

  return {
    home,
    project,
    start,
    run,
    /** Adds `--json` and parses each line. */
    async json<Line = Record<string, unknown>>(args: string[], options?: RunOptions): Promise<Line[]> {
      const { exitCode, stdout, stderr } = await run([...args, '--json'], options)
      if (exitCode === 2) throw new Error(stderr)
      return parseLines(stdout)
    },
    /** Appends what the session has done since to its file, and gives that file's path. */
    save(session: SessionBuilder): string {
      const path = join(home, session.path)
      mkdirSync(dirname(path), { recursive: true })
      appendFileSync(path, session.take())
      return path
    },
  }
}

export function parseLines<Line>(text: string): Line[] {
  return text
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line) as Line)
}
