// Secrets that are known by the name they are given: `DB_PASSWORD=…`, `"apiKey": "…"`, `--token …`, `密码是…`.
import { type Assignment, isSecret } from './secret-values.ts'
import { REDACTED } from './secret-shapes.ts'

const KEYWORD = /pass(?:word|wd|phrase)?|pwd|secret|token|credentials?|key|auth(?:orization)?|密[码钥]|秘钥|口令|令牌/gi

/** Only this much of a value is judged, so that a long line of near misses stays cheap. */
const SAMPLE_CHARS = 200
const BARE_CHAR = /[!#-&(-+\--:<-[\]-_a-~]/.source
/** Each string literal that a quote is nested in adds backslashes. */
const QUOTE = /\\{0,7}["']/.source

/** What follows the keyword: the rest of the name, a separator (perhaps after a quote or a type), and a value. */
const REST = new RegExp(
  String.raw`(\d{0,2}(?:[_-][A-Za-z0-9]{1,16}){0,3})` +
    String.raw`((?:${QUOTE}\]?|\*\*)?(?:: ?str(?:ing)?)?[ \t]{0,32}(?::[=-]|=>|=(?!=)|:(?!:)|：|[是为][:：]?| is:? )[ \t]{0,8}| )` +
    String.raw`(?:(${QUOTE}|\\?\x60)((?:(?!\3)(?:\\.|[^\\\n])){1,${SAMPLE_CHARS}})(?=\3)|(${QUOTE})?(${BARE_CHAR}{1,${SAMPLE_CHARS}}))`,
  'y',
)
/** The `n` of a `\n` that is written out is no part of a name. */
const NAME_START = /(?<=(?<!\\)([\w-]{0,40}))/y

/** A bare value runs on over `,` and `;`, but not into the next `&name=`, `;Name=` or `,name:`. */
const BARE_VALUE = new RegExp(String.raw`(?:(?![&,;][\w ]{1,30}[=:])[,;]?${BARE_CHAR}){1,16384}`, 'y')

export function redactAssignments(text: string): string {
  let safe = ''
  let from = (KEYWORD.lastIndex = 0)
  for (let keyword = KEYWORD.exec(text); keyword; keyword = KEYWORD.exec(text)) {
    const found = assignmentAt(text, keyword)
    if (!found || !isSecret(found.assignment)) continue
    safe += text.slice(from, found.start) + REDACTED
    from = KEYWORD.lastIndex = found.end ?? bareEnd(text, found.start)
  }
  return from === 0 ? text : safe + text.slice(from)
}

function assignmentAt(text: string, keyword: RegExpExecArray) {
  REST.lastIndex = keyword.index + keyword[0].length
  const match = REST.exec(text)
  if (!match) return undefined
  const [, suffix = '', separator = '', quote, quoted, openQuote, bare] = match
  const value = quoted ?? bare!
  const end = REST.lastIndex

  NAME_START.lastIndex = keyword.index
  const assignment: Assignment = {
    name: (NAME_START.exec(text)?.[1] ?? '') + keyword[0],
    suffix,
    separator,
    value: quoted ?? withoutClosers(value),
    isQuoted: quote !== undefined || openQuote !== undefined,
    endsLine: end === text.length || '\r\n，。'.includes(text[end]!),
  }
  return { assignment, start: end - value.length, end: quoted === undefined ? undefined : end }
}

function bareEnd(text: string, start: number): number {
  BARE_VALUE.lastIndex = start
  return start + Math.max(1, withoutClosers(BARE_VALUE.exec(text)?.[0] ?? '').length)
}

/** What closes the enclosing call, object or sentence is no part of a bare value. */
function withoutClosers(value: string): string {
  let end = value.length
  while (end > 0 && ')]}:.'.includes(value[end - 1]!)) end--
  return value.slice(0, end)
}
