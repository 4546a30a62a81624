import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { fileURLToPath } from 'node:url'
import { onTestFinished } from 'vitest'
import type { Actions } from './actor-process.ts'

export const ACTOR = new URL('./actor-process.ts', import.meta.url)

/** Runs a script until the test ends. `wrapper` is a command that ends by executing its arguments. */
export function startProcess(script: URL, args: string[], wrapper: string[] = []): ChildProcess {
  const node = [process.execPath, '--conditions=@agent-sync/source', '--no-warnings', fileURLToPath(script)]
  const [command, ...rest] = [...wrapper, ...node, ...args]
  const child = spawn(command!, rest, { stdio: ['ignore', 'inherit', 'inherit', 'ipc'] })
  onTestFinished(() => kill(child))
  return child
}

export async function kill(child: ChildProcess): Promise<void> {
  if (child.kill('SIGKILL')) await once(child, 'exit')
}

/** Rejects if the process ends first. */
export function nextMessage<Message>(child: ChildProcess): Promise<Message> {
  return new Promise((resolve, reject) => {
    const onExit = (code: number | null) => reject(new Error(`The process ended with ${code}`))
    child.once('exit', onExit).once('message', (message) => {
      child.off('exit', onExit)
      resolve(message as Message)
    })
  })
}

export function startActor(home: string, wrapper?: string[]): Actions {
  return actionsOf(startProcess(ACTOR, [home], wrapper))
}

export function actionsOf(child: ChildProcess): Actions {
  async function ask(...request: unknown[]): Promise<unknown> {
    // If the process has just died, its exit tells so.
    child.send(request, () => {})
    const { result, error } = await nextMessage<{ result: unknown; error?: { message: string } }>(child)
    if (error) throw Object.assign(new Error(error.message), error)
    return result
  }
  return new Proxy({} as Actions, { get: (_, name) => ask.bind(undefined, name) })
}
