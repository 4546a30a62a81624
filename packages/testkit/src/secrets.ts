// Every value is made up, and assembled at run time so that secret scanners find none in the source.
import { hashText } from '@agent-sync/contract/parser'

export interface Secret {
  kind: string
  /** The secret as it is met: in its assignment, header or URL where only that gives it away. Plant this. */
  text: string
  /** The random part of `text`, which no other kind shares. No piece of it may get through. */
  value: string
}

const DIGITS = '0123456789'
const HEX = `${DIGITS}abcdef`
const UPPER = `${DIGITS}ABCDEFGHIJKLMNOPQRSTUVWXYZ`
const MIXED = `${UPPER}abcdefghijklmnopqrstuvwxyz`
const BASE64 = `${MIXED}+/`
const BASE64_URL = `${MIXED}-_`

/** `template` has `…` where `length` characters of the alphabet go. */
function secret(kind: string, template: string, length: number, alphabet = MIXED): Secret {
  const pick = (_: unknown, index: number) =>
    alphabet[parseInt(hashText(`${index}${kind}`).slice(1, 6), 36) % alphabet.length]
  const value = Array.from({ length }, pick).join('')
  return { kind, text: template.replace('…', value), value }
}

function privateKey(kind: string, type: string, newline: string): Secret {
  const { value } = secret(kind, '…', 384, BASE64)
  const lines = value.match(/.{64}/g)!
  const edge = (word: string) => `-----${word} ${type} KEY-----`
  return { kind, text: [edge('BEGIN'), ...lines, edge('END')].join(newline), value: lines.join(newline) }
}

const base64Url = (json: object) => Buffer.from(JSON.stringify(json)).toString('base64url')

/** Made-up secrets of every kind that is redacted, for leak tests. */
export const SECRETS: readonly Secret[] = [
  secret('OpenAI key', 'sk-proj-…', 120, BASE64_URL),
  secret('Anthropic key', 'sk-ant-api03-…', 95, BASE64_URL),
  secret('DeepSeek key', 'sk-…', 32, HEX),
  secret('Zhipu key', `….${secret('Zhipu suffix', '…', 16).value}`, 32, HEX),
  secret('Groq key', 'gsk_…', 52),
  secret('xAI key', 'xai-…', 80),
  secret('Hugging Face token', 'hf_…', 34),
  secret('GitHub token', 'ghp_…', 36),
  secret('GitHub fine-grained token', 'github_pat_…', 82),
  secret('GitLab token', 'glpat-…', 20),
  secret('npm token', 'npm_…', 36),
  secret('PyPI token', 'pypi-AgE…', 70, BASE64_URL),
  secret('Slack token', 'xoxb-…', 40),
  secret('Stripe key', 'sk_live_…', 24),
  secret('SendGrid key', `SG.${secret('SendGrid id', '…', 22).value}.…`, 43, BASE64_URL),
  secret('Telegram bot token', '7012345678:AA…', 33, BASE64_URL),
  secret('Google API key', 'AIza…', 35, BASE64_URL),
  secret('Google OAuth token', 'ya29.…', 60, BASE64_URL),
  secret('AWS key id', 'AKIA…', 16, UPPER),
  secret('Tencent Cloud key id', 'AKID…', 32),
  secret('Alibaba Cloud key id', 'LTAI…', 20),
  secret('JWT', `${base64Url({ alg: 'HS256', typ: 'JWT' })}.${base64Url({ sub: 'dev' })}.…`, 43, BASE64_URL),
  privateKey('private key', 'RSA PRIVATE', '\n'),
  privateKey('private key in JSON', 'PRIVATE', '\\n'),

  secret('Slack webhook', 'https://hooks.slack.com/services/T0000/B0000/…', 24),
  secret('Feishu webhook', 'https://open.feishu.cn/open-apis/bot/v2/hook/…', 32, HEX),
  secret('password in a URL', 'postgres://app:…@db.example.com:5432/shop', 14),
  secret('password in a URL without a user', 'redis://:…@localhost:6379', 14),
  secret('token as the user of a URL', 'https://…@git.example.com/shop.git', 40, HEX),
  secret('token in a query', 'https://api.example.com/send?access_token=…&to=1', 32, HEX),
  secret('signed URL', 'https://files.example.com/a.zip?sv=2024&sig=…', 44),
  secret('bearer header', 'Authorization: Bearer …', 40),
  secret('basic header', 'curl -H "Authorization: Basic …"', 28, BASE64),
  secret('API key header', "curl -H 'X-Api-Key: …'", 32, HEX),
  secret('cookie', 'Cookie: theme=dark; sid=…', 32),
  secret('curl user', 'curl -u admin:… https://example.com', 14),
  secret('mysql flag', 'mysql -u root -p… shop', 14),
  secret('sshpass flag', 'sshpass -p … ssh dev@example.com', 14),
  secret('password flag', 'deploy --password …', 14),
  secret('token flag', 'deploy --api-token=…', 24),
  secret('AWS secret', 'aws_secret_access_key = …', 40, BASE64),
  secret('shell variable', 'export DB_PASSWORD=…', 14),
  secret('shell variable with symbols', "PGPASSWORD='…'", 18, `${MIXED}!#%^&*;, `),
  secret('key named for its service', 'MAPS_KEY=…', 32, HEX),
  secret('PowerShell variable', '$env:SERVICE_TOKEN = "…"', 24),
  secret('PowerShell secure string', 'ConvertTo-SecureString "…" -AsPlainText -Force', 14),
  secret('JSON field', '{"clientSecret": "…"}', 32),
  secret('JSON field in a string', '"{\\"api_key\\":\\"…\\"}"', 32),
  secret('YAML field', 'password: …', 14),
  secret('XML element', '<password>…</password>', 14),
  secret('npmrc token', '//registry.example.com/:_authToken=…', 36),
  secret('Docker login', '{"auth": "…"}', 32, BASE64),
  secret('connection string', 'AccountName=shop;AccountKey=…==;EndpointSuffix=example.net', 86, BASE64),
  secret('password in English', 'the password is …', 14),
  secret('password in Chinese', '数据库密码是…，别提交', 14),
  secret('key in Chinese', '密钥：…', 32),
  secret('key in prose', 'my api key for staging is …', 32),
  secret('value below its name', 'name: DB_PASSWORD\nvalue: …', 14),
  secret('password in a Go DSN', 'app:…@tcp(db:3306)/shop', 14),
]

const PIECE_CHARS = 8

/** The kinds of which a piece is in `text`, even when the rest was cut off. */
export function leakedSecrets(text: string | Buffer): string[] {
  const piecesOf = (value: string) =>
    Array.from({ length: value.length - PIECE_CHARS + 1 }, (_, from) => value.slice(from, from + PIECE_CHARS))
  return SECRETS.filter(({ value }) => piecesOf(value).some((piece) => text.includes(piece))).map(({ kind }) => kind)
}
