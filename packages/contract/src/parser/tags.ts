// Hosts wrap what they add to a message in XML-like tags. These searches take linear time on any text.

interface Element {
  start: number
  end: number
  content: string
}

/** An element that is never closed is somebody's mention of the tag, and is not one. */
function* elements(text: string, tag: string): Generator<Element> {
  const [open, close] = [`<${tag}`, `</${tag}>`]
  for (let start = text.indexOf(open), end = 0; start !== -1; start = text.indexOf(open, end)) {
    end = start + open.length
    if (text[end] !== '>' && text[end] !== ' ') continue
    const closeAt = text.indexOf(close, end)
    if (closeAt === -1) return
    const content = text.slice(text.indexOf('>', end) + 1, closeAt)
    end = closeAt + close.length
    yield { start, end, content }
  }
}

/** The content of each element with this tag. */
export function tagContents(text: string, tag: string): string[] {
  return Array.from(elements(text, tag), ({ content }) => content)
}

/** The text without the elements with this tag. */
export function withoutTag(text: string, tag: string): string {
  let kept = ''
  let from = 0
  for (const { start, end } of elements(text, tag)) {
    kept += text.slice(from, start)
    from = end
  }
  return kept + text.slice(from)
}

/** The text without the host's reminders, which also carry what hooks told the model. */
export function withoutReminders(text: string): string {
  return withoutTag(text, 'system-reminder').trim()
}
