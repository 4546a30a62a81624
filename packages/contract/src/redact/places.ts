// Secrets that their place gives away: in an address, in a header, or where a command takes a credential.
// The text may be inside a string literal, where quotes have backslashes.
import { matchAt, type Span } from './spans.ts'
import { gradeOf, isStandIn, NO_SECRET, RANDOM, STRONG, WEAK, WORDS } from './values.ts'

const ARGUMENT = /\\{0,7}["']?((?<=")[^"\\\n]{1,200}|(?<=')[^'\n]{1,200}|(?!-)[^\s"'\\;|)`]{1,200})/.source
const AFTER_USER = /[ =]?\\{0,7}["']?[^\s:%"']{0,64}[:%]([^\s"'\\`]{1,200})/.source

/** A pattern from the hint on, whose group is the secret, and the lowest grade that is redacted there. */
type Place = [pattern: RegExp, least: number]

/** What a flag takes, when it is a flag of one of these commands. */
function flag(commands: string, takes = ` ?${ARGUMENT}`, least = WORDS): Place {
  return [new RegExp(String.raw` -(?:-[a-z-]+|\w)(?<=(?:${commands})(?:[^\n|;&]|\\\n){0,300})${takes}`, 'dy'), least]
}

const USER = flag('curl|smbclient|https? ', AFTER_USER)
const AFTER_A_USER = flag(' -[uU] ?\\w| --user', undefined, STRONG)
const COOKIES = /([\w.-]{1,64}=(?!\$)[^\s"'`\\]+(?:(?<=;) [^\s"'`\\]+){0,200})/.source

const PIPED_IN: Place = [
  /(?<=echo (?:-\w )?\\*["']?([^\s"'\\|]{1,200})\\*["']? ?\|[^\n|;&]{0,100})(?:sudo -S|passw|token$)/dmy,
  WORDS,
]

/** By the sign, flag or word (in lower case) that hints at them. A pattern is compiled only once its hint is met. */
const PLACES: Record<string, Place[]> = {
  '@': [
    [/(?<=:\/\/[^\s/:"'<>]{0,128}:(?!\d+[/?])([^\s"'<>]{1,128}))@(?![^\s/"'<>]{0,64}@)/dy, NO_SECRET],
    [/(?<=:\/\/([A-Za-z\d]{20,128})(?::[\w-]{0,20})?)@/dy, RANDOM],
    [/(?<=\w:([^\s:"']{1,64}))@(?:tcp|unix)\(/dy, WORDS],
    [/(?<=[\s"'=]\w{1,32}[:/]([^\s:/"']{6,64}))@(?:(?!sha)[a-z/]{2}|(?:\d+\.){3}\d)/dy, STRONG],
  ],
  hook: [[/(?:hooks\.slack\.com\/[a-z]+|(?<=api\/web)hooks|(?<=bot\/v2\/)hook)\/([\w/-]{16,})/dy, WEAK]],
  'sig=': [[/(?<=[?&])sig=([\w%+/=-]{20,})/dy, WEAK]],
  'ture=': [[/(?<=[?&-]signa)ture=([\w%+/=-]{20,})/diy, WEAK]],
  auth: [
    [/authorization\W{1,16}(?:bearer|basic|token|apikey|bot) ([\w+/=.~-]{8,})/diy, WORDS],
    [/auth=\([^,()\n]{1,64}, ?\\*["']([^"'\\\n]{1,200})/dy, WORDS],
  ],
  cookie: [[new RegExp(String.raw`cookie(?:[\\"']{0,8}: ?|(?<=--cookie)[ =])[\\"']{0,8}${COOKIES}`, 'diy'), NO_SECRET]],
  secures: [[new RegExp(String.raw`SecureString (?:-String )?(?=[\\"'])${ARGUMENT}`, 'diy'), WORDS]],
  pass: [[new RegExp(`(?<=ssh)pass -p ?${ARGUMENT}`, 'dy'), WORDS], PIPED_IN],
  token: [PIPED_IN],
  '-literal': [[new RegExp(`(?<=create secret [^\\n|;&]{0,300})-literal[= ][\\w.-]{1,64}=${ARGUMENT}`, 'dy'), WEAK]],
  sudo: [PIPED_IN],
  ':AA': [[/(?<=\d{8}):(AA[\w-]{30,})/dy, NO_SECRET]], // Telegram
  ' -a': [flag('redis-cli'), USER],
  ' -b': [flag('curl', String.raw` [\\"']{0,8}${COOKIES}`, NO_SECRET)],
  ' -k': [flag('openssl ', ` ${ARGUMENT}`)],
  ' -N': [flag('ssh-keygen')],
  ' -p': [
    flag('mysql|mariadb|\\b7z|rar ', ARGUMENT),
    flag(' login |mongo(?:sh|dump|restore|export|import)? -'),
    AFTER_A_USER,
  ],
  ' -P': [flag('zip |sqlcmd|bcp |ipmitool|mosquitto|ssh-keygen'), AFTER_A_USER],
  ' -u': [USER],
  ' -U': [USER],
  ' --user': [USER],
  ' --proxy-user': [USER],
  ' -w': [flag('ldap[a-z]+ ')],
}

/** V8 finds hints of one shape much faster than a mix. */
export const SIGN_HINT = /@|:AA/g
export const FLAG_HINT = / -(?:[abkNpPuUw]|-(?:proxy-)?user)/g
/** Those words that name no secret themselves. */
export const PLACE_HINT = /hook|-literal|sig=|ture=|secures|sudo/

export function placesAt(text: string, hint: string, index: number): Span[] {
  return (PLACES[hint] ?? []).flatMap(([pattern, least]) => {
    const match = matchAt(pattern, text, index)
    return match && !isStandIn(match[1]!) && gradeOf(match[1]!) >= least ? [match.indices![1]!] : []
  })
}
