// What agent-sync tells a model is saved in that model's transcript. It must not come back as news.
import type { Envelope } from './envelope.ts'

const OPEN = '<agent-sync>'
const CLOSE = '</agent-sync>'

const OWN_TOOL = /(?:^|[_.:/-])(?:agent_(?:target|chat|handoff|watch|write)|sync_mode)$/
const OWN_COMMAND =
  /(?:^|[\s;&|(/\\"'])agent-sync(?:\.\w+)?["']?\s+(?:--?\w|check|search|handoff|status|sessions|claim|doctor)/

/** Marks text as ours. Text of others inside it goes through `inert` first. */
export function frame(text: string): string {
  return `${OPEN}\n${text}\n${CLOSE}`
}

/** Removes our frames. A frame that is never closed is somebody's mention of it, and stays. */
export function withoutOwnText(text: string): string {
  let kept = ''
  let from = 0
  for (let open = text.indexOf(OPEN); open !== -1; open = text.indexOf(OPEN, from)) {
    const close = text.indexOf(CLOSE, open)
    if (close === -1) break
    kept += text.slice(from, text.lastIndexOf(OPEN, close))
    from = close + CLOSE.length
  }
  return from === 0 ? text : kept + text.slice(from)
}

/** Whether this is one of our six tools, under any host's prefix. */
export function isOwnTool(name: string): boolean {
  return OWN_TOOL.test(name)
}

/** Whether this shell command runs agent-sync, so that what it prints is ours. */
export function isOwnCommand(command: string): boolean {
  return OWN_COMMAND.test(command)
}

/** `agent-sync check` fails on a conflict, and what it printed then is not the agent's work. */
export function dropOwnOutput(envelope: Envelope): Envelope {
  if (envelope.kind !== 'command' || envelope.output === undefined || !isOwnCommand(envelope.command ?? ''))
    return envelope
  const { output: _, ...rest } = envelope
  return rest
}
