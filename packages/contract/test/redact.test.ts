// Every kind of made-up secret is tried in every field by packages/testkit/test/secrets.test.ts.
import { readFileSync } from 'node:fs'
import * as fc from 'fast-check'
import { expect, it } from 'vitest'
import { redact, redactTail } from '../src/redact.ts'

const GITHUB_TOKEN = `ghp_${'a1B2'.repeat(9)}`
const edge = (word: string) => `-----${word} PRIVATE KEY-----`

/** One case a line, with ⏎ for a line end. */
function cases(file: string): string[] {
  const lines = readFileSync(new URL(`redact/${file}`, import.meta.url), 'utf8').trim()
  return lines.split(/\r?\n/).map((line) => line.replaceAll('⏎', '\n'))
}

/** Made-up values, which the cases name. They are kept apart so that secret scanners find none in the source. */
const VALUES = {
  PW: 'Xk7#mPq2vL',
  KEY: '9fK2mQ7xLp4Rt8Vw1Zc3hN6b',
  HEX: '4e1f9a7c03b85d26e9f0a1c47b3d8e52',
  B64: 'wJ4lrXUt/K7MDeNG+bPxRf1CYz9Qm2Vh8sLk3TaE',
  GITHUB: GITHUB_TOKEN,
}
const SECRET = /«(.*?)»/g
const named = (value: string) => value.replace(/PW|KEY|HEX|B64|GITHUB/g, (name) => VALUES[name as keyof typeof VALUES])

it.each(cases('secrets.txt'))('redacts %j', (marked) => {
  const expected = marked.replace(SECRET, '[redacted]')
  expect(redact(marked.replace(SECRET, (_, value: string) => named(value)))).toBe(expected)
  expect(redact(expected)).toBe(expected)
})

it.each([...cases('near-misses.txt'), `pem.replace('${edge('BEGIN')}', '').replace('${edge('END')}', '')`])(
  'leaves %j',
  (text) => expect(redact(text)).toBe(text),
)

it.each([
  ['letters and digits', /^[A-Za-z0-9]{24}$/],
  ['lower case and digits', /^[a-z0-9]{20}$/],
  ['hex', /^[a-f0-9]{32}$/],
  ['base64', /^[A-Za-z0-9+/]{40}$/],
])('knows 99 in 100 random keys of %s by a name near them', async (_, shape) => {
  const alphabet = [...Array(128).keys()].map((code) => String.fromCharCode(code))
  const length = Number(/\{(\d+)/.exec(shape.source)![1])
  const unit = fc.constantFrom(...alphabet.filter((char) => shape.test(char.repeat(length))))
  const keys = await fc.sample(fc.noBias(fc.string({ unit, minLength: length, maxLength: length })), {
    seed: 1,
    numRuns: 1000,
  })
  expect(keys.filter((key) => redact(`the key for staging ${key} expires`).includes(key)).length).toBeLessThanOrEqual(
    10,
  )
})

it('redacts the end of a long text by a name just before the cut', () => {
  const output = `${'. '.repeat(9000)}\nname: DB_PASSWORD\nvalue: ${VALUES.PW}\n${'.'.repeat(85)}`
  expect(redactTail(output, 100)).not.toContain('mPq2vL')
})

it('redacts a private key that is indented, numbered, or missing an end', () => {
  const body = ['MIIE', 'q7Zx', 'Lp0+'].map((part) => part.repeat(16))
  const key = [edge('BEGIN'), ...body, edge('END')]
  const numbered = key.map((line, index) => `    ${index + 1}\t${line}`)
  for (const shown of [
    key.map((line) => `  ${line}`),
    key.map((line) => `+${line}`),
    key.slice(0, -1).map((line) => `-${line}`),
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
  '密码的|key :- |pw "|pw \\|token a |@|a:b@| -p| -u a|echo |key**|\n|[redacted]',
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

it('changes nothing the second time, for any mix of cases', async () => {
  const texts = [
    ...cases('secrets.txt').map((marked) => marked.replace(SECRET, (_, value: string) => named(value))),
    ...cases('near-misses.txt'),
  ]
  const mix = fc.tuple(fc.array(fc.constantFrom(...texts), { maxLength: 4 }), fc.constantFrom('\n', ' ', '，'))
  await fc.assert(
    fc.property(mix, ([parts, gap]) => {
      const once = redact(parts.join(gap))
      expect(redact(once)).toBe(once)
    }),
    { seed: 1, numRuns: 3000 },
  )
})
