// Runs a command as the lead.
import { stripVTControlCharacters } from 'node:util'
import { messageOf } from '@agent-sync/contract'
import * as z from 'zod'
import type { CommandResult } from '../outcome.ts'
import { tail } from '../text.ts'
import type { Agent, Context, Execution } from './dsh.ts'
import { callTool, endIfPromoted, runInShell } from './releases.ts'

export interface CommandRequest {
  command: string
  shellTool: string
  timeoutMs: number
  /** A variable whose name starts so is set for the command. */
  variable: string
  signal: AbortSignal
}

const MAX_STREAM_CHARS = 4000

export const ShellValue = z.object({
  exitCode: z.number().nullable(),
  signal: z.string().nullish(),
  timedOut: z.boolean(),
  timeoutMs: z.number(),
  stdout: z.object({ text: z.string() }),
  stderr: z.object({ text: z.string() }),
  sandbox: z.object({ denied: z.boolean() }).optional(),
})

/** Sets the variable `name` for the shell calls that `applies` accepts, until `ctx` ends or what this gives is called. */
export function markCommands(ctx: Context, name: string, applies: (call: Execution) => boolean) {
  return ctx.get('shellEnv')?.register({
    name,
    variables: { [name]: { description: 'Marks the processes of one delegation.' } },
    resolve: (call: Execution) => (applies(call) ? { [name]: '1' } : {}),
  })
}

export function commandRunner(ctx: Context, execution: Execution, lead: Agent, workdir: string) {
  let runs = 0

  /** The lead's own shell tool applies the session's sandbox, and other plugins see and may gate the call. */
  async function run({ command, shellTool, timeoutMs, variable, signal }: CommandRequest): Promise<unknown> {
    runs += 1
    const marker = `${variable}_CHECK`
    const callId = `${execution.callId}:acceptance:${runs}`
    const unmark = markCommands(
      ctx,
      marker,
      (call) => call.callId === callId && call.agent?.session.id === lead.session.id,
    )
    const result = await callTool(ctx, {
      callId,
      rootCallId: execution.rootCallId,
      parent: execution.token,
      agent: lead,
      name: shellTool,
      arguments: { command, timeoutMs, description: `Check the coder's work (run ${runs})` },
      signal,
    }).finally(unmark)
    if (!result)
      return runInShell(ctx, lead.session, { command, workdir, timeoutMs, signal, dshEnv: { [marker]: '1' } })
    for (const message of result.additionalContexts ?? []) execution.deferContext(message)
    if (result.isError) throw new Error(result.error?.message)
    return endIfPromoted(ctx, lead.session, result.value)
  }

  return async (request: CommandRequest): Promise<CommandResult> => {
    try {
      return toResult(await run(request))
    } catch (error) {
      return { kind: 'not-run', reason: messageOf(error) }
    }
  }
}

function toResult(value: unknown): CommandResult {
  const run = ShellValue.safeParse(value).data
  if (!run) return { kind: 'not-run', reason: 'the shell gave no exit code' }
  const output = [run.stdout, run.stderr]
    .map(({ text }) => tail(stripVTControlCharacters(text).trimEnd(), MAX_STREAM_CHARS))
    .filter(Boolean)
    .join('\n')
  // A command that traps the signal can exit 0 after its time is up.
  if (run.timedOut) return { kind: 'timed-out', timeoutMs: run.timeoutMs, output }
  if (run.exitCode === null) return { kind: 'killed', signal: run.signal ?? 'a signal', output }
  return { kind: 'exited', exitCode: run.exitCode, output, sandboxDenied: run.sandbox?.denied ?? false }
}
