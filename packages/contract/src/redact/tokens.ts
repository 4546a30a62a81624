// Secrets that their form gives away, wherever they stand.
import { matchAt, redactSpans } from './spans.ts'

/** Each is the start of a token. The rest of its word is redacted with it. */
const TOKEN_STARTS: RegExp[] = [
  /sk-(?:[\w-]{0,40}?[A-Za-z0-9]{16}|(?=[\w-]{20})[\w-]{0,40}?(?:[A-Z\d][A-Za-z]*\d|[a-z\d][A-Z]))/, // OpenAI, Anthropic, DeepSeek, Qwen
  /[sr]k_(?:live|test)_\w{12}|whsec_\w{20}/, // Stripe
  /gh[pousr]_[A-Za-z0-9]{20}|github_pat_\w{20}|gl(?:pat|ptt|rt|dt)-[\w-]{16}/,
  /xox[abeprs]-[\w-]{10}|xapp-\d-[\w-]{10}/, // Slack
  /A[KS]IA[A-Z0-9]{16}\b|AKID\w{24}|LTAI\w{12}|AKLT[\w-]{20}|bce-v3\/[\w-]{8,40}\/\w{8}/, // AWS and China's clouds
  /AIza[\w-]{30}|ya29\.[\w-]{16}|GOCSPX-[\w-]{20}/, // Google
  /(?:npm|hf|gsk|r8|shpat|shpss|sbp|lin_api|ntn|dop_v1|glsa)_[A-Za-z0-9]{30}/,
  /(?:xai|pplx|nvapi|tvly)-[\w-]{0,40}?[A-Za-z0-9]{20}/,
  /pypi-AgE[\w-]{20}|dckr_pat_[\w-]{20}|hv[sb]\.[\w-]{24}|dapi[a-f0-9]{32}|AGE-SECRET-KEY-1\w{40}/,
  /SG\.[\w-]{16,64}\.[\w-]{16}|SK[a-f0-9]{32}\b/, // SendGrid, Twilio
  /eyJ(?<![A-Za-z\d]{4}eyJ|-eyJ)[\w-]{8,1024}\.[\w-]{8}/, // JWT
]

/** A token starts a word, or follows `_`, `\n` written out, a URL's `%3D` or a terminal's colour code. */
const WORD_START = /(\b|_|\\[nrt]|%[\dA-F]{2}|\[[\d;]{0,12}m)/
const TOKEN_START = new RegExp(`${WORD_START.source}(?:${TOKEN_STARTS.map(({ source }) => source).join('|')})`, 'g')
const WORD_REST = /[\w-]*(?:\.[\w-]{8,}){0,4}/y

/** A Zhipu key is a hash, a dot and this. The search starts from the dot, which is quick to find. */
const ZHIPU_END = /\.(?<=(?:\b|\\[nrt])[a-f\d]{32}\.)(?=[a-z\d]{0,15}[A-Z])[A-Za-z\d]{16}\b/g

export function redactTokens(unsafe: string): string {
  const text = redactSpans(unsafe, ZHIPU_END, ({ index }) => [[index - 32, ZHIPU_END.lastIndex]])
  return redactSpans(text, TOKEN_START, ({ 1: before, index }) => {
    matchAt(WORD_REST, text, TOKEN_START.lastIndex)
    return [[index + before!.length, WORD_REST.lastIndex]]
  })
}
