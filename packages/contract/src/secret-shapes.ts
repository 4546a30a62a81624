export const REDACTED = '[redacted]'

/** Secrets that are known by their form alone. */
export const TOKEN_SHAPES: RegExp[] = [
  /sk-(?=[\w-]{0,64}[A-Z0-9])(?=[\w-]{0,64}[A-Za-z0-9]{10})[\w-]{16,}/, // OpenAI, Anthropic, DeepSeek, Moonshot, Qwen
  /[sr]k_(?:live|test)_[A-Za-z0-9]{12,}|whsec_[A-Za-z0-9+/=]{20,}/, // Stripe
  /gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{20,}/,
  /gl(?:pat|ptt|rt|dt)-[\w.-]{16,}/, // GitLab
  /xox[abeprs]-[A-Za-z0-9-]{10,}|xapp-\d-[A-Za-z0-9-]{10,}/, // Slack
  /A[KS]IA[A-Z0-9]{16}\b/, // AWS
  /AKID[A-Za-z0-9]{24,}|LTAI[A-Za-z0-9]{12,}|AKLT[\w-]{20,}/, // Tencent, Alibaba, Volcengine
  /AIza[\w-]{30,}|ya29\.[\w.-]{20,}|GOCSPX-[\w-]{20,}/, // Google
  /(?:npm|hf|gsk|r8|shpat|shpss|sbp|lin_api|ntn|dop_v1|glsa)_[A-Za-z0-9]{30,}/,
  /(?:xai|pplx|nvapi|tvly|tp)-(?=[\w-]{0,64}[A-Za-z0-9]{20})[\w-]{24,}/,
  /pypi-AgE[\w-]{20,}|dckr_pat_[\w-]{20,}|hv[sb]\.[\w-]{24,}|dapi[a-f0-9]{32}/,
  /SG\.[\w-]{16,64}\.[\w-]{16,}|SK[a-f0-9]{32}\b|key-[a-f0-9]{32}\b/, // SendGrid, Twilio, Mailgun
  /AGE-SECRET-KEY-1[A-Z0-9]{40,}/,
  /(?<!-)eyJ[\w-]{8,4096}\.[\w-]{8,}(?:\.[\w-]*){0,3}/, // JWT
  /\d{8,10}:AA[\w-]{30,}/, // Telegram
  /[a-f0-9]{32}\.(?=[a-z0-9]{0,15}[A-Z])[A-Za-z0-9]{16}\b/, // Zhipu
]
