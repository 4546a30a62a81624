// Words that name a secret, and how sure each is.
import { RANDOM, STRONG, WEAK, WORDS } from './values.ts'
import type { Tie } from './words.ts'

/** The lowest grade of value that is redacted, by how the value is tied to the name. */
export interface Bar extends Record<Tie, number> {
  minChars: number
  /** Plain words that stay all the same. */
  spares?: RegExp
  mayBePhrase?: true
}

const PASSWORD: Bar = { literal: WORDS, given: WEAK, beside: WEAK, near: STRONG, minChars: 4, mayBePhrase: true }
/** `pass` is also a verb, and `pwd` a command. */
const MAYBE_PASSWORD: Bar = { literal: WEAK, given: WEAK, beside: STRONG, near: Infinity, minChars: 5 }
const LOGIN: Bar = { literal: STRONG, given: STRONG, beside: STRONG, near: STRONG, minChars: 6 }
const SECRET: Bar = { literal: WORDS, given: STRONG, beside: STRONG, near: RANDOM, minChars: 8 }
/** A token is also a coin, a word to a parser, or the name of a field. */
const TOKEN: Bar = { ...SECRET, spares: /^.{0,11}$|[a-z_-]token$/i }
const MAYBE_SECRET: Bar = { literal: RANDOM, given: RANDOM, beside: RANDOM, near: RANDOM, minChars: 12 }

/** Part of every name, in any letter case, and quick to find. */
export const NAME_HINT =
  /p(?:ass|w|sk|in\b)|secret|token|cred|key|auth|bearer|cookie|sess(?:id|ionid=|data)|login|identified [bw]|net use|add_user|getconn|salt|sk\b(?<![a-z]sk)|密[码碼钥鑰匙]|[秘私金][钥鑰]|口令|令牌|凭[证据]|授权码|[账帐][号密]|登[录陆]/

/** Matched against a name in lower case, with `_` between its words. The first that fits decides. */
const NAMES: [RegExp, Bar | undefined][] = [
  // `TOKEN_FILE` describes a secret without being one, and a `cache_key` is none.
  [
    /._(?:file|path|dir|url|uri|name|ids?|type|count|limit|len|length|ttl|timeout|expir\w+|env|header|usage|budget|size|field|stdin|endpoint|prefix|index|max|min|rate|at|hash|ref|address)$|(?:cache|sort|primary|foreign|partition|idempotency|public|pub|object|row|hash|s3|host|site|gpg)_?keys?$|(?:by|com|sur|first|second|multi|render|tests?|should|all)_?pass$/,
    undefined,
  ],
  [/^(?:pass|pwd?|pin)$/, MAYBE_PASSWORD],
  [/(?:pass(?:word|wd|phrase|code)?|pwd|_pw|psk|identified|密[码碼]|口令|授权码|账密)$/, PASSWORD],
  [
    /(?:^|[_-])(?:login|creds|net user?|add_user|get_connection)$|credentials?$|^(?:[账帐]号|登[录陆])$|pass(?:word|wd)(?:s$|_)/,
    LOGIN,
  ],
  [/token$/, TOKEN],
  [/(?:^|[_-])auth$(?<!^_auth)/, { ...SECRET, literal: STRONG }],
  [
    /(?:secret|authorization|^_auth|钥|鑰|匙|令牌|(?:api|access|private|secret|account|signing|encryption|license|master|auth|app|client|subscription)_?key)$/,
    SECRET,
  ],
  [
    /(?:secret|token|cookie|(?<!mon|hot|tur|don|hoc)key)s?(?:$|_)|(?:^|[_-])(?:bearer|sk|salt)$|sess(?:id|ionid|data)$|凭/,
    MAYBE_SECRET,
  ],
]

/** These tell two secrets of a kind apart. */
const VARIANT = /(?:_?\d+|_(?:prod|production|dev|test|staging|local|old|new|value|str|plain|b64|hex))$/

const MAX_KNOWN_NAMES = 1000
const known = new Map<string, Bar | undefined>()

export function barOf(name: string): Bar | undefined {
  if (known.has(name)) return known.get(name)
  const words = name
    .replace(/([a-z])([A-Z])|(\w)-/g, '$1$3_$2')
    .toLowerCase()
    .replace(VARIANT, '')
  const bar = NAMES.find(([pattern]) => pattern.test(words))?.[1]
  if (known.size < MAX_KNOWN_NAMES) known.set(name, bar)
  return bar
}
