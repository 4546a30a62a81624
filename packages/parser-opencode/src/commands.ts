// How a command ended: the agent's, one in the background, and one that the person ran with `!`.
import { asNumber, asObject, asString, type JsonObject } from '@agent-sync/contract'
import {
  asInteger,
  type CallOutcome,
  endCall,
  type Entry,
  findByHandle,
  showOutput,
  startCall,
  textOf,
} from '@agent-sync/contract/parser'

const INTERRUPTIONS = new Set<unknown>(['aborted', 'tool.interrupted'])
/** What the program puts before and after the output. */
const PLACEHOLDER = /^\(no output\)/
const NOTES = '\n\n<shell_metadata>\n'
const NOTICE =
  /^<shell id="[^]*?">\n([^]*?)(?:\n\n(?:Exited with code \S+|Killed by \w+|Timed out before completion|Cancelled))?\n<\/shell>$/

/** A command is `completed` whatever its exit code, and also when it was killed. */
export function commandOutcome(result: JsonObject, text: string, error: string | undefined): CallOutcome {
  const metadata = asObject(result.metadata)
  if (error !== undefined) {
    const hasRun =
      'output' in metadata ||
      'shellID' in metadata ||
      metadata.interrupted ||
      INTERRUPTIONS.has(asObject(result.error).type)
    return hasRun ? { status: 'failed', output: printed(text) } : { status: 'denied' }
  }
  if (metadata.status === 'running') return { status: 'running', handle: asString(metadata.shellID) }
  // In version 2 the later blocks are the program's and plugins' words.
  return { ...ending(metadata), output: printed(Array.isArray(result.content) ? textOf(result.content[0]) : text) }
}

/** Version 2 tells the model in a synthetic message that a background command has ended. */
export function readShellNotice(data: JsonObject, entry: Entry): void {
  const metadata = asObject(data.metadata)
  const call = metadata.source === 'shell' && findByHandle(entry.state, asString(metadata.shellID))
  if (!call) return
  const output = printed(NOTICE.exec(asString(data.text) ?? '')?.[1] ?? '')
  endCall(entry, call, { ...ending(metadata), ...(metadata.state !== 'completed' && { status: 'failed' }), output })
  showOutput(entry, call, output)
}

/** Version 2's row for the person's own command. Version 1 stores it as a call. */
export function readTypedCommand(data: JsonObject, entry: Entry): void {
  const command = asString(data.command)
  if (command === undefined) return
  const call = startCall(
    entry,
    entry.id,
    { kind: 'command', status: 'running', command, cwd: entry.state.cwd },
    command,
  )
  if (data.status === 'running') return
  const end = { ...entry, ts: asNumber(asObject(data.time).completed) ?? entry.ts }
  const output = asString(asObject(data.output).output) ?? ''
  endCall(end, call, {
    status: data.status === 'exited' ? 'done' : 'failed',
    exitCode: asInteger(data.exit),
    output: output.trim(),
  })
  showOutput(end, call, output)
}

function ending({ exit, signal, timeout }: JsonObject): CallOutcome {
  const wasKilled = exit === null || signal !== undefined || timeout === true
  return wasKilled ? { status: 'failed' } : { status: 'done', exitCode: asInteger(exit) }
}

function printed(text: string): string {
  const notes = text.lastIndexOf(NOTES)
  return (notes === -1 ? text : text.slice(0, notes)).replace(PLACEHOLDER, '').trim()
}
