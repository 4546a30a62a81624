import { setTimeout as delay } from 'node:timers/promises'
import { execa } from 'execa'
import pidtree from 'pidtree'

export interface StartOptions {
  cwd?: string
  /** `undefined` removes a variable. */
  env?: Record<string, string | undefined>
  /** Written to stdin, which then closes unless `keepStdin` is set. */
  input?: string
  keepStdin?: boolean
}

export interface Exit {
  command: string
  /** Undefined when a signal ended it or it could not start. */
  exitCode: number | undefined
  stdout: string
  stderr: string
}

export interface Running {
  pid: number | undefined
  exited: Promise<Exit>
  /** What it has printed so far. */
  stdout: () => string
  /** Rejects if the process ends without having printed it. */
  waitForOutput: (pattern: RegExp) => Promise<RegExpExecArray>
  send: (text: string) => void
  /** Signals the process and its group, waits for the end (forced after ten seconds), and ends what it had started. */
  stop: (signal?: NodeJS.Signals) => Promise<Exit>
}

const POLL_MS = 25
const WAIT_MS = 90_000

export function startProcess(command: string, args: string[], options: StartOptions): Running {
  const { cwd, env, input = '', keepStdin } = options
  const child = execa(command, args, { cwd, env, extendEnv: false, reject: false, killDescendants: true })
  if (keepStdin) child.stdin.write(input)
  else child.stdin.end(input)

  let printed = ''
  let exit: Exit | undefined
  const decoder = new TextDecoder()
  child.stdout.on('data', (chunk: Uint8Array) => (printed += decoder.decode(chunk, { stream: true })))
  const exited = child.then(({ command, exitCode, stderr, code, shortMessage = '' }) => {
    exit = { command, exitCode, stdout: printed, stderr: code ? shortMessage : stderr }
    return exit
  })

  return {
    pid: child.pid,
    exited,
    stdout: () => printed,
    waitForOutput: (pattern) =>
      until(`${pattern} from ${command}`, () => {
        const match = pattern.exec(printed)
        if (!match && exit) throw new Error(`Never printed ${pattern}: ${describeExit(exit)}`)
        return match
      }),
    send: (text) => void child.stdin.write(text),
    async stop(signal = 'SIGTERM') {
      if (exit || !child.pid) return exited
      // Agents run commands in groups of their own, which the signal misses. Listing fails if the process has just ended.
      const descendants = await pidtree(child.pid).catch(() => [])
      child.kill(signal)
      const force = setTimeout(() => child.kill('SIGKILL'), 10_000)
      await exited
      clearTimeout(force)
      descendants.forEach(killIfAlive)
      return exited
    },
  }
}

function killIfAlive(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL')
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error
  }
}

/** Polls until `probe` gives a truthy value. An error that it throws ends the wait. */
export async function until<T>(what: string, probe: () => T | Promise<T>): Promise<NonNullable<T>> {
  for (const deadline = Date.now() + WAIT_MS; Date.now() < deadline; await delay(POLL_MS)) {
    const value = await probe()
    if (value) return value
  }
  throw new Error(`Timed out waiting for ${what}`)
}

export function succeeded(exit: Exit): Exit {
  if (exit.exitCode !== 0) throw new Error(describeExit(exit))
  return exit
}

export function describeExit({ command, exitCode, stdout, stderr }: Exit): string {
  return `${command} exited with ${exitCode}\n${stdout.slice(-3000)}\n${stderr.slice(-3000)}`
}
