// How much a value looks like a secret, whatever it is called.

/** `$TOKEN`, `src/a.ts`, `true` */
export const NO_SECRET = 0
/** `changeme` */
export const WORDS = 1
/** `hunter2`, `123456` */
export const WEAK = 2
/** `Admin@123` */
export const STRONG = 3
/** `9fK2mQ7xLp4Rt8Vw` */
export const RANDOM = 4

/** A variable, a placeholder or a masked value. */
const STAND_IN =
  /^(?:\$[{(]|\$(?:[A-Z_][A-Z\d_]*|[a-z_][A-Za-z_:]*\d?)(?:$|[ ./[>-])|%[A-Z_]+%|%\w+%$|%[sdv(](?![a-z\d]{3}[^)]*$)|[<{[(].*[>}\])]$|#?\{\{?[\w .]+\}|\[redacted|\/\*|\^\[|\*\w+\*$|[Yy]our[-_ A-Z]|__\w+__$|[A-Z][A-Z\d]*(?:_[A-Z]+\d?)+$)|\*{3}|\.{3}|…|[xX]{5}|^REDACTED$/
/** A path, a file, an address, a version, a time, an amount or a trading pair. */
const ORDINARY =
  /^(?:(?:~|\.{0,2})\/[a-z\d._/^-]*(?:$|\[)|[A-Za-z]:[\\/]|(?:\w+:)?\/\/|[au]rn:|sha\d+[-:]|0x[\da-fA-F]{40}$|(?:[\w@/-]*@|[~^v])?\d+\.\d+(?:$|[.%a-z-])|\d{4}-\d\d-\d\d|[\d:,.-]+[:,-]\d+$|#?\d{1,5}(?:-?[a-z]+)?$|(?:\d+[hms]){2,3}$|[A-Z\d]{2,10}[-/][A-Z]{2,5}(?:[-:][A-Z]{2,5})?$)|^(?:[\w.@~-]*\/)*[a-z._-]{3,}\/[\w./-]*(?:$|\.md#)|\w\.(?:pem|key|crt|p12|env|json|txt|ya?ml|[jt]s)$|@[a-z][\w.-]*\.[a-z]+$/
/** Values of a language, and the names of types and algorithms. */
const TERM =
  /^(?:true|false|null|nil|none|undefined|string|number|boolean|bytes|unknown|object|await|required|optional|hidden|text|include|omit|same-origin|todo|(?:[a-z]+-)?(?:sha|md|aes|rsa|[her]s|ed|x|utf|base|argon|pbkdf|chacha|oauth|u?int|float|ipv|rfc|iso|pkcs)-?\d{1,5}(?:[a-z]{0,5}|-[\w-]+))$/i

export function isStandIn(value: string): boolean {
  return STAND_IN.test(value)
}

export function gradeOf(value: string): number {
  if (value.length < 4 || isStandIn(value) || ORDINARY.test(value) || TERM.test(value)) return NO_SECRET
  if (/[^!-~]/.test(value)) return WORDS
  const switches = value.match(/[A-Za-z](?=\d)|\d(?=[A-Za-z])/g)?.length ?? 0
  const isGibberish = switches >= 4 || !readsAsWords(value)
  if (isGibberish && value.length >= 12 && (switches >= 6 || /[A-Za-z\d]{8}/.test(value))) return RANDOM
  const hasSymbol = /^[@#$%^+?~]|.[!@#$%^&*+?~].|\d.*[!@#$%^&*+?~]/.test(value)
  const isMixed = hasSymbol
    ? /\d|.[A-Z]/.test(value)
    : switches >= 3 || /[a-z]_?\d{3}|\d{3}[a-z]{2}|[A-Za-z][013][a-z]{2}/.test(value)
  if (isMixed && value.length >= 6 && /[A-Za-z]/.test(value)) return STRONG
  return hasSymbol || /\d/.test(value) || (isGibberish && value.length >= 8) ? WEAK : WORDS
}

/** A name that is called, indexed or has a member, or that is itself the name of a secret or a type. */
const EXPRESSION =
  /^[!&*]{0,2}([A-Za-z_$][\w$]*)(?:[([]|(?:[?!]?\.|::|->)[A-Za-z_$#]+(?:\d{1,3}[a-z]*)?(?:[.([?!)}\]A-Z_]|$)|(?:Key|Token|Array)$)/
const FILE = /^[\w./-]*[A-Za-z]\d?\.[a-z]{1,5}(?::\d+)*$/
const REGEX = /^\/\^|\{\d*,\d*\}/

export function isCode(value: string): boolean {
  if (FILE.test(value) || REGEX.test(value)) return true
  const head = EXPRESSION.exec(value)?.[1]
  return (
    head !== undefined && (head.length <= 3 ? /^[a-z_$]+$/.test(head) : readsAsWords(head) || /^[a-z]+\d*$/.test(head))
  )
}

const SHORT_WORD =
  /^(?:by|id|to|i[nsfo]|o[fnr]|a[st]|db|ui|no|up|my|[jt]s|v|https?|html|jwt|ss[hl]|tls|sql|cfg|ctx|src)$/i
const UNPRONOUNCEABLE = /^[^aeiouy]+$|[^aeiouy]{5}|q[^ul]|[jvxz][^aeiouycpt]|[^aeiouybdn][jz]/g

/** Whether most of its letters form words, however these are joined. Random letters change case often, or lack vowels. */
function readsAsWords(value: string): boolean {
  let balance = 0
  for (const part of value.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? []) {
    const flaws = SHORT_WORD.test(part)
      ? 0
      : part.length < 3
        ? 1
        : (part.toLowerCase().match(UNPRONOUNCEABLE)?.length ?? 0)
    balance += part.length - 2.5 * Math.min(part.length, flaws * 5)
  }
  return balance >= 0
}
