// A question as typed becomes the terms that a ranked search looks for. The index holds words as they were written,
// so a term names the forms of its word.
import { stemmer } from 'stemmer'
import { CHINESE_STOP_WORDS, PARTICLES, STOP_WORDS } from './stop-words.ts'
import { matchExpression, type Token, tokensOf } from './words.ts'

export interface Term {
  /** As typed, in lower case. */
  text: string
  /** Finds its usual forms in the index, at a cost that a limit bounds. */
  expression: string
  /** Also finds longer words that start like it. FTS5 lists all of those first, so this is only for rare words. */
  prefixExpression: string
  /** Where a text, given also in lower case, holds it. */
  find: (text: string, lower: string) => Occurrence[]
}

interface Occurrence {
  at: number
  fit: Fit
}

/** `start` is how `auth` fits `authentication`. */
type Fit = 'whole' | 'start'

export interface Question {
  /** What stood between quotation marks. A hit holds each as it is. */
  phrases: string[]
  /** None for bare punctuation. */
  terms: Term[]
}

const PHRASE = /(?<![a-z0-9=(])"([^"]+)"(?![a-z0-9])|“([^”]+)”|「([^」]+)」/g
// Ranges, since `\p{L}` takes longer to compile than a search takes to run.
const LETTER = String.raw`[a-z0-9\u00df-\u00f6\u00f8-\u0dff\u10a0-\u10ff\u1e00-\u1fff]`
const WORD = new RegExp(String.raw`${LETTER}+(?:[_.:/\\'’@=-]{1,3}${LETTER}+)*[+#]*`, 'g')
/** Thai, kana, Chinese and Hangul. */
const UNSPACED_RUN = /[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff]+/g
const MAX_TERMS = 32
const MIN_PREFIX_CHARS = 4
const MAX_WORD_CHARS = 2000
const MAX_OCCURRENCES = 20
const ENDINGS = ['', 's', 'e', 'es', 'ed', 'ing', 'y', 'ies', 'ied', 'ion', 'ions', 'ation']

export function parseQuestion(query: string): Question {
  const lower = query.toLowerCase()
  const { phrases, rest } = splitPhrases(lower)
  const telling = wordsIn(rest, true)
  const words = [...new Set(telling.length + phrases.length > 0 ? telling : wordsIn(rest, false))]
  const terms = [...phrases.filter((phrase) => tokensOf([phrase]).length > 0).map(literalTerm), ...words.map(termOf)]
  return { phrases, terms: [...new Map(terms.map((term) => [term.expression, term])).values()].slice(0, MAX_TERMS) }
}

export function splitPhrases(query: string): { phrases: string[]; rest: string } {
  const phrases = [...query.matchAll(PHRASE)].map((match) => match[0].slice(1, -1).trim().replace(/\s+/g, ' '))
  return { phrases: phrases.filter(Boolean), rest: query.replace(PHRASE, ' ') }
}

/** With `isTelling`, only those that say something about the subject. */
function wordsIn(text: string, isTelling: boolean): string[] {
  const words = (text.match(WORD) ?? []).map((word) => word.replace(/['’](?:s|re|ve|ll|d|m)$/, '')).flatMap(withParts)
  const runs = text.match(UNSPACED_RUN) ?? []
  if (!isTelling) return [...words, ...runs.flatMap(pairsOf)]
  const pairs = runs.flatMap((run) =>
    run.split(CHINESE_STOP_WORDS).flatMap((piece) => (piece.length > 1 || piece === run ? pairsOf(piece) : [])),
  )
  return [
    ...words.filter((word) => !STOP_WORDS.has(word.replace('’', "'"))),
    ...pairs.filter((pair) => !PARTICLES.test(pair)),
  ]
}

/** `src/cart.ts` is looked for whole, and by `src` and `cart`. */
function withParts(word: string): string[] {
  const parts = word.split(/[_.:/\\@=-]+/)
  return parts.length > 1 ? [word, ...parts.filter((part) => part.length > 2)] : [word]
}

/** Overlapping pairs stand in for the words of a script that has no spaces. */
function pairsOf(run: string): string[] {
  const characters = Array.from(run)
  return characters.length === 1 ? characters : characters.slice(1).map((next, index) => characters[index]! + next)
}

function termOf(word: string): Term {
  return /^[a-z0-9]+$/.test(word) ? wordTerm(word) : literalTerm(word)
}

function literalTerm(text: string): Term {
  const tokens = tokensOf([text])
  // A single character outside ASCII is indexed as the start of a pair.
  const expressionOf = (mayGoOn: (token: Token) => boolean) =>
    matchExpression(
      tokens.map((token) => ({ ...token, isPrefix: token.isPrefix && (token.text > '\x7f' || mayGoOn(token)) })),
    )
  const [start = '', ...rest] = text.split(' ')
  const holdsRest = (lower: string, at: number) =>
    rest.length === 0 ||
    lower
      .slice(at, at + 8 * text.length)
      .replace(/\s+/g, ' ')
      .startsWith(text)
  return {
    text,
    expression: expressionOf(() => false),
    prefixExpression: expressionOf((token) => token === tokens.at(-1) && token.text.length >= MIN_PREFIX_CHARS),
    find: (_, lower) => occurrences(lower, start, (at) => (holdsRest(lower, at) ? 'whole' : undefined)),
  }
}

function wordTerm(word: string): Term {
  const stem = stemmer(word)
  // Porter's stems are not all starts of their words: "copy" gives "copi", and "filing" gives "file".
  const root = stem.length > 3 || !word.startsWith(stem) ? stem.replace(/[ie]$/, '') : stem
  const start = word.startsWith(root) ? root : word
  const doubled = ['ed', 'ing'].map((ending) => root.at(-1)! + ending)
  const forms = [...ENDINGS, ...doubled].map((ending) => root + ending).filter((form) => stemmer(form) === stem)
  const fits = new Map<string, Fit | undefined>([word, ...forms].map((form) => [form, 'whole']))
  const expression = [...fits.keys()]
    .sort()
    .map((form) => `"${form}"`)
    .join(' OR ')

  function fitOf(found: string): Fit | undefined {
    if (!fits.has(found))
      fits.set(found, stemmer(found) === stem ? 'whole' : found.startsWith(word) ? 'start' : undefined)
    return fits.get(found)
  }

  return {
    text: word,
    expression,
    prefixExpression: start.length >= MIN_PREFIX_CHARS ? `"${start}"*` : `"${word}"* OR ${expression}`,
    find(text, lower) {
      // A few letters change their length with their case, and then only the lower-case text can be trusted.
      const cased = text.length === lower.length ? text : lower
      return occurrences(lower, start, (at) => (startsWord(cased, at) ? fitOf(wordAt(lower, at)) : undefined))
    },
  }
}

function occurrences(lower: string, start: string, fitAt: (at: number) => Fit | undefined): Occurrence[] {
  const found: Occurrence[] = []
  for (let at = lower.indexOf(start); at !== -1 && found.length < MAX_OCCURRENCES; at = lower.indexOf(start, at + 1)) {
    const fit = fitAt(at)
    if (fit) found.push({ at, fit })
  }
  return found
}

function wordAt(lower: string, at: number): string {
  return /^[a-z0-9]*/.exec(lower.slice(at, at + MAX_WORD_CHARS))![0]
}

/** Also at a capital inside a name, as the index has it. */
function startsWord(text: string, at: number): boolean {
  return at === 0 || /^(?:[^A-Za-z0-9]|[a-z0-9][A-Z]|[A-Z][A-Z][a-z])/.test(text.slice(at - 1, at + 2))
}
