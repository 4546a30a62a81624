// Every kind of made-up secret is tried in every field by packages/testkit/test/secrets.test.ts.
import { redact } from '@agent-sync/contract'
import * as fc from 'fast-check'
import { expect, it } from 'vitest'

const lines = (text: string) => text.trim().split('\n')
const GITHUB_TOKEN = `ghp_${'a1B2'.repeat(9)}`
const edge = (word: string) => `-----${word} PRIVATE KEY-----`

// The secret is between « and ».
it.each(
  lines(String.raw`
DB_PASSWORD=«secret» npm start
export DB_PASSWORD_PROD="«correct horse battery»"
POSTGRES_PASSWORD: «postgres»
password: «changeme»
password = "«pa\"ss»"
login(user, password="«hunter2»")
const apiKey: string = '«abc123def456»';
os.environ["API_TOKEN"] = "«abc123def456»"
set PASSWORD=«P@ss;w0rd!»
PASSWORD=«Abc(123x»
PASSWORD='«$Ip2UF*mq&Yn»'
PASSWORD='«(Ip2UFmqYn»'
password: «okGiIPXITNZRUH»
{"auth": "«/YqzE4tdxOHy110i3opB166A1zk2Yrhy»"}
Server=db;Password=«hunter2»;User Id=sa
deploy --password «hunter» --force
deploy --token=«abcdefghijkl»
JWT_SECRET=«mysecretvalue»
token: «550e8400-e29b-41d4-a716-446655440000»
stripe_key = "«9fK2mQ7xLp4Rt8Vw1Zc3»"
Authorization: «9fK2mQ7xLp4Rt8Vw1Zc3»
headers.set('Authorization', 'Bearer «abcdefghijkl»')
**Password**: «hunter2»
The password is «hunter2».
密码：«123456»
密码是«admin»，登录后改掉
mysql://root:«p@ss:w0rd»@localhost/shop
postgres://app:«123456»@db/shop
https://a.example/?token=«abc123def456»&page=2
output\n«${GITHUB_TOKEN}»\nmore
next=%2F%3Ft%3D«${GITHUB_TOKEN}»
我的令牌«${GITHUB_TOKEN}»过期了
Use «${GITHUB_TOKEN}».
«sk-${'x'.repeat(40)}»
`),
)('redacts %s', (marked) => {
  const expected = marked.replace(/«.*»/, '[redacted]')
  expect(redact(marked.replace(/[«»]/g, ''))).toBe(expected)
  expect(redact(expected)).toBe(expected)
})

it.each(
  lines(String.raw`
token = getToken(user)
const password = req.body.password
const secret = process.env.JWT_SECRET ?? fallback
API_KEY=process.env.API_KEY
API_KEY = os.getenv("API_KEY")
self.password = password
connect(user=user, password=password)
user, passwd = _splitpasswd(user)
function check(token: string, secret: SourceData): Promise<void>
{ password: hashed, token: accessToken, apiKey: this.apiKey }
if (token === expected || password == other) return
auth = base64.b64encode(raw)
max_tokens: 4096, token_count = 123456789
"jsonwebtoken": "^9.0.2", "pbkdf2-password": "1.2.1"
export GITHUB_TOKEN=$TOKEN PASSWORD="$(cat file)" SECRET=<your-secret>
TOKEN_FILE=/run/secrets/token PWD=/home/dev/Shop2
const TOKEN_HEADER = 'X-Amz-Security-Token'
errors.password = "Password must have 8 characters"
docker login --password-stdin && mysql -u root -p shop && mkdir -p src
The token is expired, and the password is incorrect.
Unexpected token: identifier. Reset your password: click the link.
Send it as a Bearer authentication header.
密码是必填项，令牌为空时报错。密码是 bcrypt 加密的。
commit 3f786850e387550fdab836ed7e6dc881de23001b
cache_key = "9e107d9d372bb6826bd81d3542a419d6"
s3_key = "uploads/9e107d9d372bb6826bd8X"
CACHE_KEY=9e107d9d372bb6826bd81d3542a419d6
dist/9e107d9d372bb6826bd81d3542a419d6.js
sha512-z4PhNX7vuL3xVChQ1m2AB9Yg5AULVxXcg/SpIdNs6c5H0NE8XYXysP+DGNKHfuwvY7kxvUdBeoGlODJ6+SfaPg==
<li key="550e8400-e29b-41d4-a716-446655440000">
session 01a2d758-dde2-77b1-8843-e7ea7ffd8f92
/home/dev/task-01a2d758dde277b18843e7ea/src/auth/token.ts:12:5
src/auth/password.ts:42: error
C:\Users\dev\secrets\password.txt
git checkout sk-learn-compatible-estimator
npm_package_optionalDependencies_fsevents
http://localhost:3000/@scope/name and ssh://git@example.com:22/shop.git
pem.replace('${edge('BEGIN')}', '').replace('${edge('END')}', '')
`),
)('leaves %s', (text) => {
  expect(redact(text)).toBe(text)
})

it('redacts a private key that is indented, numbered, or missing an end', () => {
  const body = ['MIIE', 'q7Zx', 'Lp0+'].map((part) => part.repeat(16))
  const key = [edge('BEGIN'), ...body, edge('END')]
  const numbered = key.map((line, index) => `    ${index + 1}\t${line}`)
  for (const shown of [
    key.map((line) => `  ${line}`),
    numbered,
    numbered.slice(0, -1),
    key.slice(0, -1),
    key.slice(1),
  ]) {
    const safe = redact(`${shown.join('\n')}\n(the rest)`)
    expect(safe).not.toMatch(/MIIE|q7Zx|Lp0\+/)
    expect(safe).toContain('(the rest)')
  }
})

const FRAGMENTS = [
  'token=$|token="|password: |secret=a.|pwd=a;|key_|密码是|sk-|sk-a|xai-|eyJ|eyJa-|SG.|://|://a:|://a@|?sig=|:AA',
  'bearer |cookie: a=|curl |curl -u |mysql |redis-cli |docker login |authorization: |<password>|a.|0|\\|"|-| ',
  `${edge('BEGIN')}|${edge('END')}|AAAAAAAAAAAAAAAA`,
].flatMap((group) => group.split('|'))

// Quadratic work on one of these takes minutes, which the time limit of a test ends.
it.each(FRAGMENTS)('gets through %j repeated, and finds the secret after it', (fragment) => {
  expect(redact(`${fragment.repeat(200_000 / fragment.length)}\n${GITHUB_TOKEN}`)).not.toContain(GITHUB_TOKEN)
})

it('finds a token among any mix of near misses', async () => {
  const noise = fc.string({ unit: fc.constantFrom(...FRAGMENTS), maxLength: 30 })
  await fc.assert(
    fc.property(noise, noise, (before, after) => !redact(`${before} ${GITHUB_TOKEN} ${after}`).includes('a1B2')),
    { seed: 1, numRuns: 1000 },
  )
})
