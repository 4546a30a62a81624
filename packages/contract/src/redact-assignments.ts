// Secrets that are known by the name they are given: `DB_PASSWORD=…`, `"apiKey": "…"`, `--token …`, `密码是…`.
import { REDACTED } from './secret-shapes.ts'

const PASSWORD = /pass(?:word|wd|phrase)|(?<=[_-])pass|pwd|密码|口令/i
const OTHER =
  /secret|token|credentials?|(?:api|access|private|secret|account|signing|encryption|license|master|auth|app|client)[_-]?key|(?<=[a-z]_)key|_auth|密钥|秘钥|令牌/i
const NAME = new RegExp(`${PASSWORD.source}|${OTHER.source}`, 'i')

const ASSIGNMENT = new RegExp(
  String.raw`(?<name>${NAME.source})(?<suffix>\d{0,2}(?:[_-][a-z0-9]{1,16}){0,3})` +
    String.raw`(?<separator>(?:\\?["']\]?)?(?:: ?str(?:ing)?)?[ \t]{0,8}(?::=|=>|=(?!=)|:(?!:)|：|是|为| is )[ \t]{0,8}| )` +
    String.raw`(?:(?<quote>\\?["'\x60])(?<quoted>(?:(?!\k<quote>)[^\n]){1,2048})(?=\k<quote>)|(?<open>\\?["'])?(?<bare>[!#-&(-+\--:<-[\]-_a-~]{1,2048}))`,
  'gi',
)

/** `TOKEN_FILE` and `password_length` describe a secret without being one. */
const DESCRIBES =
  /[_-](?:file|path|dir|url|uri|name|ids?|type|count|limit|len|length|ttl|expiry|expires|env|header|usage|budget|size|field|stdin|endpoint|prefix|hash|index|max|min)(?![a-z])/i
const REFERENCE =
  /^(?:\$[{(A-Za-z_]|%\w+%|[<{[(]|\*{3}|\.{3}|(?:~|\.{0,2})\/[a-z0-9._/-]*$|[A-Za-z]:[\\/]|\/(?:home|Users|tmp|var|etc)\/)/
const PLAIN_WORD =
  /^(?:true|false|null|nil|none|undefined|string|str|number|boolean|await|new|required|optional|hidden|text|yes|no|include|omit|same-origin)[.)}\]]*$/i
const CALL_OR_MEMBER =
  /^[!&*]?[A-Za-z_$][\w$]*(?:(?:\??\.|::|->)[A-Za-z_$][\w$]*)*(?:[([<]|(?<=\.[A-Za-z_$]{1,64})[)}\]!]*$)/
const WORDS = /^(?:[A-Za-z][a-z]*(?:[A-Z][a-z]+|[_-][a-z]+)*|[A-Z]+(?:_[A-Z]+)+)[.:)}\]]*$/

interface Groups {
  name: string
  suffix: string
  separator: string
  quote?: string
  quoted?: string
  open?: string
  bare?: string
}

export function redactAssignments(text: string): string {
  let safe = ''
  let from = 0
  ASSIGNMENT.lastIndex = 0
  for (let match = ASSIGNMENT.exec(text); match; match = ASSIGNMENT.exec(text)) {
    const groups = match.groups as unknown as Groups
    const value = groups.quoted ?? groups.bare!
    const start = ASSIGNMENT.lastIndex - value.length
    if (isSecret(groups, value, text.slice(Math.max(0, match.index - 40), match.index))) {
      // An unquoted value ends where the next URL parameter or the enclosing call does.
      const length = groups.quoted ? value.length : value.search(/&\w+=|[)}\]]*$/)
      safe += text.slice(from, start) + REDACTED
      from = ASSIGNMENT.lastIndex = start + Math.max(1, length)
    } else ASSIGNMENT.lastIndex = start
  }
  return from === 0 ? text : safe + text.slice(from)
}

function isSecret({ name, suffix, separator, quoted, open }: Groups, value: string, before: string): boolean {
  const isFlag = /(?:^|\s)--?[\w-]*$/.test(before)
  if (separator === ' ' && (!isFlag || value.startsWith('-'))) return false
  if (value.length < 4 || DESCRIBES.test(suffix) || REFERENCE.test(value) || PLAIN_WORD.test(value)) return false

  const isPassword = PASSWORD.test(`_${name}`)
  const looksRandom = /\d/.test(value) && /[A-Za-z]/.test(value)
  // `sort_key` and `cache_key` are ordinary; `STRIPE_KEY` with a random value is not.
  if (name.toLowerCase() === 'key') return name === 'KEY' && looksRandom && value.length >= 16
  if (!isPassword && (value.length < 8 || /^[\d.]+$/.test(value))) return false
  if (quoted !== undefined || open !== undefined) return isPassword || !(WORDS.test(value) && value.length < 16)
  if (CALL_OR_MEMBER.test(value)) return false
  if (!WORDS.test(value)) return true

  // Bare words are a variable or prose, unless a shell or a settings file gives them as the value.
  if (NAME.test(value) && value.length < 16) return false
  if (isFlag || (separator === '=' && name === name.toUpperCase())) return true
  return (
    isPassword && /^[a-z-]+$/.test(value) && !separator.includes(' is ') && (separator === '=' || value.length >= 10)
  )
}
