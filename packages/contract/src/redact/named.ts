// Values that look like a secret, near a word that names one: `DB_PW=…`, "my api key is …", `密码改成…`.
import { type Bar, barOf } from './names.ts'
import { matchAt, type Span } from './spans.ts'
import { gradeOf, isCode, WORDS } from './values.ts'
import { MAX_WORD_CHARS, NEAR_CHARS, type Word, WORD_CHAR, wordsAfter } from './words.ts'

/** The whole name round a hint. The `n` of a `\n` that is written out is no part of it. A part of a path is no name. */
const NAME =
  /(?<!(?:cache|primary|public) )(?<=(?<!\\)([\w-]{0,40}))(?:net user?|[\w-]{1,60}(?![\w$/-]|\.\w|\?[.(]|::)|[^ -~]{2}[码碼]?)/y
/** In prose, the word before says that a key is a credential. */
const OWNED_KEY = /(?<=(?:\b(?:api|access|secret|license|my|our) |我们?的 ?))key\b/iy
/** As in "use … as the password". */
const WORD_BEFORE = new RegExp(
  String.raw`(?<=(${WORD_CHAR}{6,100})(["'\x60”」]?(?: (?:is|as) (?:the|my|our|your) (?:\w+ ){0,2}| ?(?:是|作为|当)[一-龥]{0,5} ?)))`,
  'y',
)
const WORD_REST = new RegExp(`${WORD_CHAR}*`, 'y')
/** Most names have neither of these near them, which is quick to tell: a way to be given plain words, or anything else. */
const GIVES_WORDS = /[:=>"'“「：是为為成]/
const IRREGULAR =
  /\d(?:[A-Za-z]|\d\d)|[A-Za-z](?:[-_.]?\d|[!@#$%^&*+?~]\w)|[a-z][A-Z]{2}|[A-Z][a-z]?[A-Z][a-z]|[b-df-hj-np-tv-xz]{5}|[B-DF-HJ-NP-TV-XZ]{5}/

/** The secrets near the name that has a hint at `index`. */
export function namedAt(text: string, index: number): Span[] {
  const [rest, head = ''] = matchAt(NAME, text, index) ?? []
  const bar = rest && barOf(matchAt(OWNED_KEY, text, index) ? `api_${rest}` : head + rest)
  if (!bar) return []
  const [name, end] = [head + rest, index + rest.length]
  const after = text.slice(end, end + 30)
  const mayBeLiteral = bar.literal === WORDS && (name[0] === '-' || GIVES_WORDS.test(after))
  if (!mayBeLiteral && !IRREGULAR.test(text.slice(Math.max(0, index - 40), end + NEAR_CHARS + 20))) return []
  // A test's verdict and a list item's key in JSX name no secret.
  if (/^(?:PASS[: ]|key=["{][\da-f]{8}-)/.test(name + after)) return []

  return [...wordBefore(text, end - name.length), ...wordsAfter(name, text, end)]
    .filter((word) => isSecret(word, bar))
    .map(({ start, text: { length } }) => {
      const more = length > MAX_WORD_CHARS ? matchAt(WORD_REST, text, start + length)![0].length : 0
      return [start, start + length + more]
    })
}

function wordBefore(text: string, nameStart: number): Word[] {
  const [, word, link = ''] = matchAt(WORD_BEFORE, text, nameStart) ?? []
  return word ? [{ text: word, start: nameStart - link.length - word.length, tie: 'given', isQuoted: false }] : []
}

/** A commit, short or whole, or a UUID. */
const ID = /^(?:(?=\d*[a-f]+\d+[a-f])[a-f\d]{7,12}|[a-f\d]{40}|[a-f\d-]{36})$/

function isSecret({ text, tie, isQuoted }: Word, bar: Bar): boolean {
  if (text.length < bar.minChars || (bar[tie] > WORDS && text.length < 12 && /^[A-Z]?[a-z]+$/.test(text))) return false
  const grade = gradeOf(text)
  if (grade < bar[tie] || ((!isQuoted || tie === 'near') && isCode(text))) return false
  if (tie === 'near' && ID.test(text)) return false
  // A message about passwords is no password.
  if (/[^!-~]/.test(text)) return bar.mayBePhrase === true && !/password|密码/i.test(text)
  return grade > WORDS || !bar.spares?.test(text)
}
