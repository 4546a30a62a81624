// Every pattern starts at a literal and bounds its gaps, so no input takes more than linear time.
import { redactAssignments } from './redact-assignments.ts'
import { REDACTED, TOKEN_SHAPES } from './secret-shapes.ts'

const TOKENS = new RegExp(`(?<![A-Za-z0-9])(?:${TOKEN_SHAPES.map((shape) => shape.source).join('|')})`, 'g')

/** A key's body, also when only its first or last line is there. `\n` may be written out, as in JSON. */
const PRIVATE_KEY =
  /(-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----)(?:[^-]|-(?!----)){0,16384}(?=-----END)|(-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----)(?:(?:\s|\\[rn]){1,20}[A-Za-z0-9+/=]{16,})+/g
const PRIVATE_KEY_END = /(?=-----END [A-Z0-9 ]{0,30}PRIVATE KEY)/
const KEY_BODY_CHAR = /[A-Za-z0-9+/=\r\n\\]/

/** In each, the secret is what follows group 1. A rule runs only on text that has its hint. */
const IN_CONTEXT: [hint: RegExp, rule: RegExp][] = [
  [/:\/\/[^\s/@]*:/, /(:\/\/[^\s/:@"'<>]{0,128}:)(?![$%{<]|\d+[/?])[^\s/"'<>]{1,256}(?=@)/g],
  [
    /hooks/,
    /((?:hooks\.slack\.com\/(?:services|workflows|triggers)|discord(?:app)?\.com\/api\/webhooks)\/)[\w/-]{16,}/g,
  ],
  [/bot\/v2\/hook\//, /(bot\/v2\/hook\/)[\w-]{16,}/g],
  [/[?&](?:sig|key|signature|x-amz-signature)=/i, /([?&](?:sig|key|signature|x-amz-signature)=)[\w%+/=-]{20,}/gi],
  [
    /authorization/i,
    /(authorization\\?["']?\]?[ \t]{0,4}[:=,][ \t]{0,4}\\?["']?(?:(?:bearer|basic|token|digest|apikey|bot) )?)(?![a-z]+(?:[^\w+/=.~-]|$)(?<![a-z]{20}.?))[\w+/=.~-]{8,}(?![\w+/=.~(-])/gi,
  ],
  [/bearer /i, /(\bbearer )(?=[\w+/=.~-]{0,64}\d)[\w+/=.~-]{16,}/gi],
  [/cookie/i, /(\bcookie\\?["']?: ?\\?["']?)[\w.-]{1,64}=[^\r\n"'\\]{6,}/gi],
  [/\bcurl\b/, /(\s(?:-u|--user|--proxy-user)[ =]?["']?[^\s:"']{1,64}:)(?![$%]|\d+\s)[^\s"']+/g],
  [/\b(?:mysql|mariadb)/, /(\b(?:mysql|mariadb)\w{0,8} (?:[^\n|;&]{0,200}? )?-p["']?)(?![$%"'])[^\s"']+/g],
  [
    /sshpass|login|redis-cli/,
    /(\b(?:sshpass -p ?|(?:docker|podman|az) login (?:[^\n|;&]{0,200}? )?-p |redis-cli (?:[^\n|;&]{0,200}? )?-a )["']?)(?![$%"'])[^\s"']+/g,
  ],
  [/SecureString/i, /(ConvertTo-SecureString (?:-String )?["'])(?!\$)[^"'\n]+/gi],
  [/<(?:password|secret|token|apikey)>/i, /(<(?:password|secret|token|apikey)>)(?!\$)[^<\s]{4,256}(?=<\/)/gi],
]

/** One cheap test that spares most text all the rules above. */
const ANY_CONTEXT = new RegExp(IN_CONTEXT.map(([hint]) => hint.source).join('|'), 'i')

/** Replaces provider keys, tokens, private keys and passwords. Hashes, UUIDs, paths and ordinary code stay. */
export function redact(text: string): string {
  if (text.length < 8) return text
  let safe = text.includes('PRIVATE KEY') ? redactPrivateKeys(text) : text
  safe = safe.replace(TOKENS, REDACTED)
  if (ANY_CONTEXT.test(safe)) {
    for (const [hint, rule] of IN_CONTEXT) if (hint.test(safe)) safe = safe.replace(rule, `$1${REDACTED}`)
  }
  return redactAssignments(safe)
}

const MAX_SECRET_CHARS = 16_384

/** The last `maxChars` of the redacted text, without the cost of redacting all of it. */
export function redactTail(text: string, maxChars: number): string {
  const cut = text.length - maxChars
  if (cut <= 0) return redact(text)
  // Only a private key spans lines, so start at the cut line or at the key that it may be part of.
  const reach = text.slice(Math.max(0, cut - MAX_SECRET_CHARS), cut)
  const key = reach.lastIndexOf('-----BEGIN')
  const start = cut - reach.length + (key === -1 ? reach.lastIndexOf('\n') + 1 : key)
  return `…${redact(text.slice(start))
    .slice(1 - maxChars)
    .toWellFormed()}`
}

function redactPrivateKeys(text: string): string {
  const parts = text.replace(PRIVATE_KEY, `$1$2${REDACTED}`).split(PRIVATE_KEY_END)
  return parts.map((part, index) => (index < parts.length - 1 ? withoutKeyBody(part) : part)).join('')
}

function withoutKeyBody(text: string): string {
  let end = text.length
  while (end > 0 && KEY_BODY_CHAR.test(text[end - 1]!)) end--
  return text.length - end < 16 ? text : text.slice(0, end) + REDACTED
}
