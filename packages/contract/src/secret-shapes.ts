// Secrets that their form or their place gives away, whatever they are called.
// Every gap is bounded, and what is not bounded is consumed, so no input takes more than linear time.

export const REDACTED = '[redacted]'

/** Each is the start of a token. The rest of its word is redacted with it. */
export const TOKEN_STARTS: RegExp[] = [
  /sk-(?:[\w-]{0,40}?[A-Za-z0-9]{16}|(?=[\w-]{20})[\w-]{0,40}?(?:[A-Z\d][A-Za-z]*\d|[a-z\d][A-Z]))/, // OpenAI, Anthropic, DeepSeek, Qwen
  /[sr]k_(?:live|test)_\w{12}|whsec_\w{20}/, // Stripe
  /gh[pousr]_[A-Za-z0-9]{20}|github_pat_\w{20}|gl(?:pat|ptt|rt|dt)-[\w-]{16}/,
  /xox[abeprs]-[\w-]{10}|xapp-\d-[\w-]{10}/, // Slack
  /A[KS]IA[A-Z0-9]{16}\b|AKID\w{24}|LTAI\w{12}|AKLT[\w-]{20}/, // AWS, Tencent, Alibaba, Volcengine
  /AIza[\w-]{30}|ya29\.[\w-]{16}|GOCSPX-[\w-]{20}/, // Google
  /(?:npm|hf|gsk|r8|shpat|shpss|sbp|lin_api|ntn|dop_v1|glsa)_[A-Za-z0-9]{30}/,
  /(?:xai|pplx|nvapi|tvly)-[\w-]{0,40}?[A-Za-z0-9]{20}/,
  /pypi-AgE[\w-]{20}|dckr_pat_[\w-]{20}|hv[sb]\.[\w-]{24}|dapi[a-f0-9]{32}|AGE-SECRET-KEY-1\w{40}/,
  /SG\.[\w-]{16,64}\.[\w-]{16}|SK[a-f0-9]{32}\b/, // SendGrid, Twilio
  /eyJ(?<![A-Za-z\d]{4}eyJ|-eyJ)[\w-]{8,1024}\.[\w-]{8}/, // JWT
]

/**
 * In each pattern, the secret is what follows group 1. A pattern is compiled and run only for text
 * that has its hint, in any letter case. The text may be inside a string literal, where quotes
 * have backslashes and a word can follow `\n`.
 */
export const PLACES: { hint: RegExp; pattern: RegExp }[] = [
  {
    hint: /:\/\/[^\s/@]{1,384}@/,
    pattern: /(:\/\/[^\s/:"'<>]{0,128}:)(?!\$[{(A-Z]|[{<]|%s)[^\s/"'<>]{1,256}(?=@)/g,
  },
  { hint: /:\/\/[^\s/@]{1,384}@/, pattern: /(:\/\/)(?=[a-z]{0,32}\d)[A-Za-z0-9]{20,128}(?=[@:])(?!:\d)/g },
  {
    hint: /hooks?\//,
    pattern: /(discord(?:app)?\.com\/api\/webhooks\/|bot\/v2\/hook\/)[\w/-]{16,}/g,
  },
  { hint: /hooks\.slack/, pattern: /(hooks\.slack\.com\/(?:services|workflows|triggers)\/)[\w/-]{16,}/g },
  { hint: /sig=|ture=|[?&]key=/, pattern: /([?&](?:sig|key|signature|x-(?:amz|goog)-signature)=)[\w%+/=-]{20,}/gi },
  {
    hint: /authorization/,
    pattern:
      /(authorization[\\"'\]]{0,9} {0,4}[:=,] {0,4}[\\"'`]{0,8}(?:bearer|basic|token|apikey|bot) )[\w+/=.~-]{8,}/gi,
  },
  { hint: /bearer /, pattern: /(bearer )(?=[\w+/=.~-]{0,64}\d)[\w+/=.~-]{16,}/gi },
  {
    hint: /cookie/,
    pattern: /(cookie[\\"']{0,8}: ?[\\"']{0,8})[\w.-]{1,64}=(?!\$)[^\s"'`\\]+(?:(?<=;) [^\s"'`\\]+){0,200}/gi,
  },
  {
    hint: /curl/,
    pattern: /(curl\b[^|;]{0,300}?\s(?:-u|--user|--proxy-user)[ =]?\\{0,7}["']?[^\s:"']{1,64}:)(?![$%])[^\s"']+/g,
  },
  {
    hint: /mysql|mariadb/,
    pattern: /((?:mysql|mariadb)\w{0,8} (?:[^\n|;&]{0,200}? )?-p\\{0,7}["']?)(?![$%"'\\])[^\s"']+/g,
  },
  { hint: /sshpass/, pattern: /(sshpass -p ?\\{0,7}["']?)(?![$%"'\\])[^\s"']+/g },
  {
    hint: / login /,
    pattern: /((?:docker|podman|az) login (?:[^\n|;&]{0,200}? )?-p \\{0,7}["']?)(?![$%"'\\])[^\s"']+/g,
  },
  { hint: /redis-cli/, pattern: /(redis-cli (?:[^\n|;&]{0,200}? )?-a \\{0,7}["']?)(?![$%"'\\])[^\s"']+/g },
  { hint: /-securestring/, pattern: /(ConvertTo-SecureString (?:-String )?\\{0,7}["'])(?!\$)[^"'\n]+/gi },
  {
    hint: /<\/(?:password|secret|token|apikey)>/,
    pattern: /(<(?:password|secret|token|apikey)>)(?!\$)[^<\s]{4,256}(?=<\/)/gi,
  },
  { hint: /:AA/, pattern: /(\d{8}:)AA[\w-]{30,}/g }, // Telegram
]

/** A Zhipu key is a hash, a dot and this. The search starts from the dot, which is quick to find. */
export const ZHIPU_END = /\.(?<=(?:\b|\\[nrt])[a-f\d]{32}\.)(?=[a-z\d]{0,15}[A-Z])[A-Za-z\d]{16}\b/
export const ZHIPU_KEY = new RegExp(`[a-f\\d]{32}${ZHIPU_END.source}`, 'g')
