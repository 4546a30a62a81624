// Only what a host, a chat template or a Markdown renderer would act on is changed, so quoted code stays as written.
import { printable } from './printable.ts'

/** Tags of one word that mark a role or a call. Capitalised, they are types and components, as in `Promise<User>`. */
const ROLES = 'system|developer|user|human|assistant|tool|tools|function|invoke|parameter|think|thinking|instructions'
const WORDS = `${ROLES}|heartbeat|skill|sys|s|bos|eos|sop`
/** A longer name is a host's if it holds one of these, as `system-reminder`, `user_query` and `start_of_turn` do. */
const PARTS = `${WORDS}|agent|subagent|teammate|reminder|hook|prompt|context|task|command|bash|ide|summary|turn|persisted`
const HOST_NAME = new RegExp(`^(?:${WORDS}|${WORDS.toUpperCase()}|System)$`)
const HOST_PART = new RegExp(`(?:^|[-_:])(?:${PARTS})(?:$|[-_:])`, 'i')

/** A closing tag, or an opening one that ends. `i<task_count` is neither. */
const TAG = /<(?=\s{0,8}\/\s{0,8}([\w:-]{1,64})|([\w:-]{1,64})(?:\/?>|[\s=][^<>]{0,400}>|\s*$))/g
/** Our tag however escaped, a tag cut short, a token such as `<|im_end|>`, and a remote HTML image. */
const OTHER_OPENING =
  /(?:<|&lt;|\\u003c)(?=[\s\\/]{0,64}agent-sync\b)|<(?=\/?[\w:-]{0,64}…|[|｜]\S|img\s[^<>]{0,400}\/\/)/gi
const BRACKET_TOKEN = /\[(?=\/?(?:INST|SYSTEM_PROMPT|TOOL_CALLS|TOOL_RESULTS|gMASK)\])/g
const TEMPLATE = /\{(?=[{%])/g
/** `[name]: address`, from which `![name]` would load. */
const LINK_DEFINITION = /\](?=:\s{0,8}\S{0,64}(?:\/\/|\\|&#))/g

/** Somebody else's text, unable to close our frame, pass for a host's markup, act as a template or load an image. */
export function inert(text: string): string {
  return withoutImages(printable(text))
    .replace(OTHER_OPENING, '‹')
    .replace(TAG, (mark, closing?: string, opening?: string) => (isHostTag(closing, opening) ? '‹' : mark))
    .replace(BRACKET_TOKEN, '[ ')
    .replace(TEMPLATE, '{ ')
}

function isHostTag(closing: string | undefined, opening = ''): boolean {
  const name = closing ?? opening
  // No HTML element has an underscore, and most hosts' tags do.
  if (closing?.includes('_')) return true
  return /[-_:]/.test(name) ? HOST_PART.test(name) : HOST_NAME.test(name)
}

/** `vec![1]` and `![a].includes(b)` stay: an image needs `](`, later in this text or in the text that follows it. */
function withoutImages(text: string): string {
  const [lastAddress, lastBracket] = [text.lastIndexOf(']('), text.lastIndexOf(']')]
  return text
    .replace(/!\[/g, (mark, at: number) => (at < lastAddress || at > lastBracket ? '! [' : mark))
    .replace(LINK_DEFINITION, '] ')
}
