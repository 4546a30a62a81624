// What the programs have in common, so that one test can run on any of them.
import { randomUUID } from 'node:crypto'
import type { ModelRequest, Reply, Step } from '@agent-sync/testkit/model'
import { describeExit, type Exit, type Running, type StartOptions, until } from './process.ts'
import type { World } from './world.ts'

/** Steps that call the program's own tools. Paths are absolute or relative to the project. */
export interface Tools {
  shell: (command: string) => Reply
  read: (path: string) => Reply
  write: (path: string, text: string) => Reply
  /** Replaces one whole line. All but Codex want the file read first. */
  edit: (path: string, oldLine: string, newLine: string) => Reply
}

/** A call as some models make it, with an id that they use again. */
export function numbered({ calls = [] }: Reply): Reply {
  return { calls: calls.map((call, index) => ({ ...call, id: `${call.name}:${index}` })) }
}

export interface TurnOptions extends Pick<StartOptions, 'cwd' | 'env'> {
  /** The id of a session to continue. */
  resume?: string
  /** The id of a session to branch from. */
  fork?: string
  /** More arguments for the program. */
  args?: string[]
}

export interface Turn extends Exit {
  sessionId: string
  /** `requests[n]` is the one that step `n` answered. */
  requests: ModelRequest[]
  /** Of the last request: all that the model was told, and the tool results among it. */
  text: string
  toolResults: string[]
}

export interface RunningTurn {
  process: Running
  requests: ModelRequest[]
  /** Resolves with the turn's first request. */
  sessionId: () => Promise<string>
  /** Waits for the end, and throws unless the program exited with 0 having taken every step. */
  finished: () => Promise<Turn>
  /** Presses Ctrl-C and waits for the end. */
  interrupt: () => Promise<Turn>
}

export interface Agent extends Tools {
  participant: string
  start: (prompt: string, steps: Step[], options?: TurnOptions) => RunningTurn
  run: (prompt: string, steps: Step[], options?: TurnOptions) => Promise<Turn>
}

type Launch = (prompt: string, modelUrl: string, options: TurnOptions) => Running

/** Each turn gets a route of its own, so turns that overlap never take each other's steps. */
export function createAgent(world: World, participant: string, tools: Tools, launch: Launch): Agent {
  function start(prompt: string, steps: Step[], options: TurnOptions = {}): RunningTurn {
    const route = `${participant}-${randomUUID()}`
    const { requests, remaining } = world.model.script(steps, { route })
    const process = launch(prompt, world.model.url(route), options)
    const turnOf = (exit: Exit): Turn => {
      const { text = '', toolResults = [] } = requests.at(-1) ?? {}
      return { ...exit, sessionId: requests[0]?.sessionId ?? '', requests, text, toolResults }
    }
    return {
      process,
      requests,
      sessionId: () => until(`the first request of ${participant}`, () => requests[0]?.sessionId),
      interrupt: async () => turnOf(await process.stop('SIGINT')),
      async finished() {
        const exit = await process.exited
        if (exit.exitCode === 0 && remaining.length === 0) return turnOf(exit)
        throw new Error(`${participant} took ${requests.length} of ${steps.length} steps: ${describeExit(exit)}`)
      },
    }
  }
  return { ...tools, participant, start, run: (...args) => start(...args).finished() }
}
