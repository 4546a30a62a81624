// Tells `token = "9fK2…"` from `token = getToken(user)`, `max_tokens: 4096` and "the token is expired".

export interface Assignment {
  /** Up to and including its keyword, with a flag's dashes. */
  name: string
  /** The rest of the name. */
  suffix: string
  separator: string
  value: string
  isQuoted: boolean
  endsLine: boolean
}

const PASSWORD_NAME = /(?:pass(?:word|wd|phrase)|(?:^|[_-])pass|pwd|密码|口令)$/i
const SECRET_NAME =
  /(?:secret|token|credentials?|authorization|^_auth|钥|令牌|(?:api|access|private|secret|account|signing|encryption|license|master|auth|app|client|subscription)[_-]?key)$/i
/** These are secret only when their value looks generated. */
const DOUBTFUL_NAME =
  /(?<!cache|sort|primary|partition|idempotency|public|pub|object|row|hash|[_-])[_-]?(?<=.)key$|(?:^|_)auth$/i
/** `TOKEN_FILE` and `password_length` describe a secret without being one. */
const DESCRIBING_SUFFIX =
  /[_-](?:file|path|dir|url|uri|name|ids?|type|count|limit|len|length|ttl|timeout|expiry|expires|env|header|usage|budget|size|field|stdin|endpoint|prefix|index|max|min)(?![a-z])/i

/** A variable, a placeholder, a path, an address, a version, or the start of an expression. */
const REFERENCE =
  /^(?:\$[{(]|\$[A-Za-z_][\w:]*(?:$|[ ./[>-])|%\w+%|%[sd](?![A-Za-z\d])|[<{[(].*[>}\])]$|\*{3}|\.{3}|(?:~|\.{0,2})\/[a-z0-9._/^-]*(?:$|\[)|[A-Za-z]:[\\/]|\/(?:home|Users|tmp|var|etc)\/|https?:\/\/|urn:|[~^]?\d+\.\d+\.\d)/
const LITERAL =
  /^(?:true|false|null|nil|none|undefined|string|number|boolean|bytes|unknown|object|await|required|optional|hidden|text|include|omit|same-origin|todo)$/i
/** Starts with a name that is called, indexed or has a member. */
const EXPRESSION = /^[!&*]{0,2}([A-Za-z_$][\w$]*)(?:[([<]|(?:[?!]?\.|::|->)[A-Za-z_$#]+\d{0,3}(?:[.([?!)}\]A-Z_]|$))/
const NAME_LIKE = /[.: ]|(?:^|\/)[a-z]{3,}\//
const HASH_OR_UUID = /^[a-f0-9-]+$/
const UNPRONOUNCEABLE = /[b-df-hj-np-tv-xz]{6}|[a-z][A-Z]{6}|[A-Z]{6}[a-z]/
const CONSTANT = /^(?:[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+|__\w+__)$/

export function isSecret(assignment: Assignment): boolean {
  const { name, suffix, separator, value } = assignment
  if (value.length < 4 || (separator === ' ' && (!name.startsWith('-') || value.startsWith('-')))) return false

  const isPassword = PASSWORD_NAME.test(name)
  const isSure = isPassword || SECRET_NAME.test(name)
  if (!isSure && (value.length < 16 || !DOUBTFUL_NAME.test(name))) return false
  if (DESCRIBING_SUFFIX.test(suffix) || REFERENCE.test(value) || LITERAL.test(value) || isCode(assignment)) return false

  if (isPassword) return isPasswordValue(assignment)
  if (isSure) return isTokenValue(assignment)
  return looksGenerated(value) && !NAME_LIKE.test(value) && (isUpperCase(name) || !HASH_OR_UUID.test(value))
}

function isPasswordValue(assignment: Assignment): boolean {
  const { name, separator, value, isQuoted, endsLine } = assignment
  // A message about passwords is no password.
  if (isQuoted) return !CONSTANT.test(value) && !(/ |[^ -~]/.test(value) && /password|密码/i.test(value))
  if (!isWords(value) || isSetting(assignment)) return true
  // Other bare words are a variable or prose, unless they stand as in a settings file.
  if (!/^[a-z-]+$/.test(value) || PASSWORD_NAME.test(value) || separator.includes(' is')) return false
  return separator === '=' || (endsLine && (!separator.includes('=') || value.length >= 10 || isUpperCase(name)))
}

function isTokenValue(assignment: Assignment): boolean {
  const { suffix, value, isQuoted } = assignment
  if (value.length < 8 || /^[\d.]{1,15}$|\s|[^ -~]/.test(value) || CONSTANT.test(value)) return false
  if (!isWords(value)) return suffix === '' || looksGenerated(value)
  return suffix === '' && (isSetting(assignment) || (isQuoted && value.length >= 16 && !value.includes(':')))
}

/** A flag or an environment variable, whose bare value cannot be a program's variable. */
function isSetting({ name, separator }: Assignment): boolean {
  return name.startsWith('-') || (separator === '=' && isUpperCase(name))
}

function isCode(assignment: Assignment): boolean {
  if (assignment.isQuoted) return false
  if (/^[<{[(]/.test(assignment.value)) return true
  const head = EXPRESSION.exec(assignment.value)?.[1]
  if (head === undefined || (isSetting(assignment) && !/^[a-z]{2}/.test(head))) return false
  return head.length <= 3 || isWords(head.replace(/\d{1,3}/, ''))
}

/** Letters that read as words, however they are joined. Random letters change case too often, or lack vowels. */
function isWords(value: string): boolean {
  if (!/^[!_$]*[A-Za-z][A-Za-z_.:/-]*$/.test(value)) return false
  const letters = value.replace(/[^A-Za-z]/g, '').length
  const words = value.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g)!.length
  if (letters < 8 || /pass|token|secret/i.test(value)) return true
  const vowels = value.replace(/[^aeiouy]/gi, '').length
  return letters / words >= 3.2 && vowels / letters >= 0.2 && !UNPRONOUNCEABLE.test(value)
}

function looksGenerated(value: string): boolean {
  return (
    /\d[A-Za-z]+\d/.test(value) || (/^[A-Za-z\d+/]{16,}={0,2}$/.test(value) && !isWords(value.replace(/[\d=]/g, '')))
  )
}

function isUpperCase(name: string): boolean {
  return /^[A-Z\d_]+$/.test(name)
}
