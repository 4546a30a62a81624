import { hasTerms, searchableText, termsOf } from '@agent-sync/bus'
import * as fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { entry, open, prompt, sessionOf, T0, texts } from './scratch.ts'

const CHINESE = '请修复购物车的舍入问题，然后用pytest跑一遍'
const PATH = 'Look at C:\\Users\\dev\\shop\\src/cart-total/round_half.test.ts'
const CODE = 'parseHTTPResponse calls getUserName in shouldRejectOrdersWhenTheCustomerHasNoValidPaymentMethodOnFile'
const SYNTAX = `a => b && c++ "quoted" (x OR y) NOT z NEAR/2 col:val ^top 100% it's -- {braces}`
const OTHER = 'Überprüfung café Привет 😀 𠮷野家 テスト'

describe('words', () => {
  it.each([
    ...['舍入', '购物车', '车', '请', '遍', '题，然', '舍入 修复'].map((query) => [query, CHINESE]),
    ...['pytest', 'PyTest', '用pytest跑', 'pyt', '舍入\u3000pytest'].map((query) => [query, CHINESE]),
    ...['cart-total', 'src/cart', 'half.test', 'round_half', 'dev\\shop', 'c:\\users'].map((query) => [query, PATH]),
    ...['getUserName', 'username', 'UserName', 'http', 'Response', 'reject', 'paymentMethod'].map((q) => [q, CODE]),
    ...['=>', '&&', 'c++', '"quoted"', '(x', 'OR y)', 'NOT', 'NEAR/2', 'col:val', '^top'].map((q) => [q, SYNTAX]),
    ...['100%', "it's", '--', '{braces}', '"', '%'].map((query) => [query, SYNTAX]),
    ...['überprüfung', 'CAFÉ', 'привет', '😀', '𠮷', '𠮷野', 'スト'].map((query) => [query, OTHER]),
  ])('%s finds its text and no other', (query, text) => {
    const bus = open()
    bus.append([CHINESE, PATH, CODE, SYNTAX, OTHER].map((each, n) => prompt(each, T0 + n)))
    expect(texts(bus, { text: query })).toEqual([text])
  })

  it('needs every word, and the characters of a Chinese word side by side', () => {
    const bus = open()
    bus.append([prompt('购物 物车'), prompt('red apple', T0 + 1)])
    for (const text of ['购物车', 'red pear', 'red OR pear', 'app*', '*']) expect(texts(bus, { text })).toEqual([])
  })

  it('finds any text by any of its words, and never a text without them', async () => {
    const bus = open()
    const unit = fc.oneof(
      fc.string({ unit: 'binary', maxLength: 2 }),
      fc.constantFrom(...`aB1 "'*:^-+(){}\\%_\0\n购物İΣß\ud800`.split(''), ' AND ', ' NOT ', 'NEAR('),
    )
    let run = 0
    await fc.assert(
      fc.property(fc.string({ unit, maxLength: 12 }), fc.string({ unit }), (text, anyQuery) => {
        const added = prompt(text, T0 + run++)
        bus.append([added])
        for (const word of text.split(/\s+/)) {
          expect(bus.events.search({ text: word, limit: 1 })[0]?.envelope).toEqual(added.envelope)
        }
        expect(texts(bus, { text: anyQuery }).filter((hit) => !hasTerms(hit, termsOf(anyQuery)))).toEqual([])
      }),
      { seed: 1, numRuns: 500 },
    )
  })
})

describe('order and filters', () => {
  it('gives the newest first after a backfill that read the newest files first', () => {
    const bus = open()
    for (const day of [3, 2, 1]) {
      bus.append([0, 1].map((n) => prompt(`cart ${day}.${n}`, T0 + day * 86_400_000 + n, { sessionId: `s${day}` })))
    }
    for (const text of ['cart', '', '.'])
      expect(texts(bus, { text, limit: 3 })).toEqual(['cart 3.1', 'cart 3.0', 'cart 2.1'])
  })

  it('reads on past any number of candidates that do not match', () => {
    const bus = open()
    bus.append([prompt('cart.js'), ...Array.from({ length: 3000 }, (_, n) => prompt('js cart', T0 + 1 + n))])
    expect(texts(bus, { text: 'cart.js', limit: 1 })).toEqual(['cart.js'])
  })

  it.each(['cart', '', '/'])('filters %j by participant, session, project, kind and time', (text) => {
    const bus = open()
    bus.append([
      prompt('cart/1', T0 + 1),
      entry({ kind: 'edit', key: 'e', ts: T0 + 2, status: 'done', paths: ['cart/2'] }),
      prompt('cart/3', T0 + 3, { participant: 'workbuddy', sessionId: 'b' }),
      prompt('cart/4', T0 + 4, { sessionId: 'c', cwd: '/blog' }),
    ])
    const a = [sessionOf(bus).id]
    expect(texts(bus, { text, participants: ['workbuddy'] })).toEqual(['cart/3'])
    expect(texts(bus, { text, sessions: a })).toEqual(['cart/2', 'cart/1'])
    expect(texts(bus, { text, exceptSessions: a })).toEqual(['cart/4', 'cart/3'])
    expect(texts(bus, { text, projects: [bus.projects.find('/blog')!.id] })).toEqual(['cart/4'])
    expect(texts(bus, { text, projects: [] })).toEqual([])
    expect(texts(bus, { text, kinds: ['edit'] })).toEqual(['cart/2'])
    expect(texts(bus, { text, sinceTs: T0 + 2, beforeTs: T0 + 4 })).toEqual(['cart/3', 'cart/2'])
  })

  it('shows in a project only what a visitor did there', () => {
    const bus = open()
    const edit = entry({ kind: 'edit', key: 'e', ts: T0, status: 'done', paths: ['/blog/post.md'] })
    bus.append([prompt('post'), { ...edit, places: [{ key: '/blog', path: '/blog', git: true }] }])
    const projects = [bus.projects.find('/blog')!.id]
    for (const text of ['post', '']) expect(texts(bus, { text, projects })).toEqual(['/blog/post.md'])
  })

  it('goes by when a command began, even if its end was read first', () => {
    const bus = open()
    const command = (ts: number) => entry({ kind: 'command', key: 'c', ts, status: 'done', command: 'make' })
    bus.append([command(T0 + 900), prompt('meanwhile', T0 + 500)])
    bus.append([command(T0)])
    expect(texts(bus)).toEqual(['meanwhile', 'make'])
    expect(texts(bus, { sinceTs: T0 + 1 })).toEqual(['meanwhile'])
  })
})

describe('words that thousands of events hold', () => {
  const WORDS = ['cart', 'carts', 'apart', 'getCart', 'total', 'subtotal', 'tax', '总价', '价']

  function crowdedBus() {
    // Every choice of the words, twenty times over.
    const lines = Array.from({ length: 20 * 2 ** WORDS.length }, (_, n) => WORDS.filter((_word, bit) => (n >> bit) & 1))
    const all = ['cartography of totality', ...lines.map((words, n) => `${words.join(' ')} n${n % 500}`)]
    const bus = open()
    bus.append(all.map((text, n) => prompt(text, T0 + n)))
    return { bus, newestFirst: all.reverse() }
  }

  it('are found like any other: by their start, newest first, whatever the limit and the scope', () => {
    const { bus, newestFirst } = crowdedBus()
    const { id, project } = sessionOf(bus)
    const starts = (text: string, word: string) =>
      new RegExp(`(?<![a-z])${word}`, 'i').test(text.replace('getC', 'get C'))
    for (const query of ['cart', 'total', 'cart total tax', 'total n499', '价', '总价 cart', 'cart totality']) {
      const expected = newestFirst.filter((text) => query.split(' ').every((word) => starts(text, word)))
      for (const scope of [{}, { sessions: [id] }, { projects: [project!] }]) {
        for (const limit of [3, 10_000]) {
          const hits = bus.events.search({ ...scope, text: query, limit })
          expect(hits.map(({ envelope }) => searchableText(envelope))).toEqual(expected.slice(0, limit))
        }
      }
    }
  })

  it('are found in a small session beside a large one', () => {
    const { bus } = crowdedBus()
    bus.append(['the carts', 'a handcart'].map((text, n) => prompt(text, T0 + n, { sessionId: 'small' })))
    expect(texts(bus, { text: 'cart', sessions: [sessionOf(bus, 'small').id] })).toEqual(['the carts'])
  })
})

it("lists a project's newest events, whichever of its many sessions they are in", () => {
  const bus = open()
  const sessions = Array.from({ length: 40 }, (_, index) => `s${index}`)
  const at = (round: number, index: number) => T0 + (round * 100 + (round === 1 ? -index : index)) * 60_000
  bus.append(
    [0, 1, 2].flatMap((round) =>
      sessions.map((sessionId, index) => prompt(`${round} ${sessionId}`, at(round, index), { sessionId })),
    ),
  )
  const projects = bus.projects.all().map(({ id }) => id)
  const newestFirst = texts(bus, { kinds: ['prompt'], limit: 120 })
  expect(newestFirst).toHaveLength(120)
  for (const limit of [1, 10, 30, 50, 120])
    expect(texts(bus, { projects, kinds: ['prompt'], limit })).toEqual(newestFirst.slice(0, limit))
})
