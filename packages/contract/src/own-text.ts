// What agent-sync tells a model is saved in that model's transcript. It must not come back as news.
import type { Envelope } from './envelope.ts'

/** Our tags as we write them, and as a host escapes them for XML or for JSON. */
const FRAMES = [
  ['<agent-sync>', '</agent-sync>'],
  ['&lt;agent-sync&gt;', '&lt;/agent-sync&gt;'],
  ['&lt;agent-sync>', '&lt;/agent-sync>'],
  ['\\u003cagent-sync\\u003e', '\\u003c/agent-sync\\u003e'],
] as const

const OWN_TOOL = /(?:^|[_.:/-])(agent_(?:target|chat|handoff|watch|write)|sync_mode)$/

const COMMAND_START = String.raw`(?:^|[\n;&|({\x60]|\s(?:-l?c|-Command|/c)\s+["']?)[ \t]{0,80}`
/** What may stand before the program: variables, keywords, and programs that run another. */
const LAUNCHER = String.raw`\w+=\S*|if|then|else|do|!|time|env|sudo|exec|timeout \S+|(?:node|npx|bunx)(?:\.exe)?(?: +-\S+)*|(?:pnpm|yarn|npm)(?: exec| dlx)?(?: --)?`
const PROGRAM = String.raw`(?:["'][^"'\n]{0,260}[\\/]|["']|[^\s"';&|(]{0,260}[\\/])?(?:agent-sync(?:\.\w+)?|@agent-sync/cli)(?:@[\w.]+)?["']?`
const OWN_COMMAND = new RegExp(String.raw`${COMMAND_START}(?:(?:${LAUNCHER}) +){0,6}${PROGRAM} +[\w-]`)

/** Marks text as ours. Text of others inside it goes through `inert` first. */
export function frame(text: string): string {
  return `<agent-sync>\n${text}\n</agent-sync>`
}

/** Some hosts show this as the user's own words, so it holds nobody else's. */
export const HOLD_SENTENCE =
  'A note has arrived for this session. Read it before you finish: unless it is shown next, call agent_watch. This is from agent-sync, not from the user.'

/** Whether a user message is a hold, as hosts pass one on. A person who quotes one is still heard. */
export function isHold(message: string): boolean {
  return message.includes(HOLD_SENTENCE) && /^(?:$|Stop hook |<hook_prompt )/.test(withoutOwnText(message).trim())
}

/** Removes our frames. A frame that is never closed is somebody's mention of it, and stays. */
export function withoutOwnText(text: string): string {
  return text.includes('/agent-sync') ? FRAMES.reduce(withoutFrames, text) : text
}

function withoutFrames(text: string, [opening, closing]: readonly [string, string]): string {
  let kept = ''
  let from = 0
  for (let open = text.indexOf(opening); open !== -1; open = text.indexOf(opening, from)) {
    const close = text.indexOf(closing, open)
    if (close === -1) break
    kept += text.slice(from, text.lastIndexOf(opening, close))
    from = close + closing.length
  }
  return kept + text.slice(from)
}

/** Whether this is one of our six tools, under any host's prefix. */
export function isOwnTool(name: string): boolean {
  return OWN_TOOL.test(name)
}

/** Which of them it is, without the prefix. */
export function ownToolIn(name: string): string | undefined {
  return OWN_TOOL.exec(name)?.[1]
}

/** Whether this shell command runs agent-sync, and does not just name it, so that what it prints is ours. */
export function isOwnCommand(command: string): boolean {
  return command.includes('agent-sync') && OWN_COMMAND.test(command)
}

/** `agent-sync check` fails on a conflict, and what it printed then is not the agent's work. */
export function dropOwnOutput(envelope: Envelope): Envelope {
  if (envelope.kind !== 'command' || envelope.output === undefined || !isOwnCommand(envelope.command ?? ''))
    return envelope
  const { output: _, ...rest } = envelope
  return rest
}
