// Hooks need synchronous calls, and a host's main thread must not be blocked. So work is written once, as a generator
// that yields the programs it wants run and the points where it can pause, and either driver below runs it.
import { codeOf } from '@agent-sync/contract'

interface Program {
  file: string
  args: string[]
  input?: string
  options: { cwd: string; env: NodeJS.ProcessEnv; timeout: number; maxBuffer: number; windowsHide: true }
}

export interface Exit {
  /** Null when the program did not start, or was stopped. */
  status: number | null
  stdout: Buffer
  /** It ran out of time, or printed too much. */
  stopped: boolean
}

export type Task<Result> = Generator<Program | undefined, Result, Exit | undefined>

const SLICE_MS = 10
const NOTHING = Buffer.alloc(0)

export function runSync<Result>(task: Task<Result>): Result {
  let step = task.next()
  while (!step.done) step = task.next(step.value && spawnSync(step.value))
  return step.value
}

/** Synchronous file calls are much faster than awaited ones, so they run in short slices. */
export async function runAsync<Result>(task: Task<Result>): Promise<Result> {
  let sliceEnd = performance.now() + SLICE_MS
  let step = task.next()
  while (!step.done) {
    const exit = step.value && (await spawn(step.value))
    if (performance.now() > sliceEnd) {
      await new Promise((resume) => setImmediate(resume))
      sliceEnd = performance.now() + SLICE_MS
    }
    step = task.next(exit)
  }
  return step.value
}

function spawnSync({ file, args, input, options }: Program): Exit {
  const child = process.getBuiltinModule('node:child_process').spawnSync(file, args, { ...options, input })
  const code = codeOf(child.error)
  const stopped = code === 'ETIMEDOUT' || code === 'ENOBUFS'
  return { status: stopped ? null : child.status, stdout: child.stdout ?? NOTHING, stopped }
}

function spawn({ file, args, input, options }: Program): Promise<Exit> {
  const { execFile } = process.getBuiltinModule('node:child_process')
  return new Promise((resolve) => {
    const child = execFile(file, args, { ...options, encoding: 'buffer' }, (error, stdout) => {
      const failure = typeof error?.code === 'number' ? error.code : null
      resolve({ status: error ? failure : 0, stdout, stopped: child.killed })
    })
    // A program that exits without reading its input has already said why, by its status.
    child.stdin?.on('error', () => {}).end(input)
  })
}
