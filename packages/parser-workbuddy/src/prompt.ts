import { tagContents, withoutReminders, withoutTag } from '@agent-sync/contract/parser'

const NOT_TYPED = /^<(?:cb_summary|conversation_history_summary|command-name|command-message|local-command-\w+)>/
/** Old releases log this request for the rest of a cut-off response as an ordinary user message. */
const RETRY = 'Your previous response was truncated due to output length limits.'

/** What is left of a user message without the host's wrappers. Empty when all of it is the host's. */
export function typedText(message: string): string {
  const bare = withoutReminders(message)
  // A summary quotes earlier queries, so it is ruled out before one is looked for.
  if (NOT_TYPED.test(bare) || bare.startsWith(RETRY)) return ''
  if (bare.startsWith('<task-notification>')) return bare

  // The query can sit inside the reminder, or after one that compaction left unclosed.
  const query = tagContents(bare || message, 'user_query').at(-1)
  const text = withoutTag(query ?? bare, 'message_quote').trim()
  return NOT_TYPED.test(text) || (query === undefined && text.startsWith('<system-reminder')) ? '' : text
}
