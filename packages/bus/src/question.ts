// A question as typed becomes the terms that a ranked search looks for. The index holds words as they were written,
// so a term names the forms of its word.
import { stemmer } from 'stemmer'
import { CHINESE_STOP_WORDS, PARTICLES, STOP_WORDS } from './stop-words.ts'
import { matchExpression, tokensOf } from './words.ts'

export interface Term {
  /** As typed, in lower case. */
  text: string
  /** Finds its usual forms in the index, at a cost that a limit bounds. */
  expression: string
  /** Also finds longer words that start like it. FTS5 lists all of those first, so this is only for rare words. */
  prefixExpression?: string
  /** Where a text, given also in lower case, holds it. */
  find: (text: string, lower: string) => Occurrence[]
}

export interface Occurrence {
  at: number
  /** It is only the start of another word. */
  isPartial: boolean
}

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
const MAX_OCCURRENCES = 20
const ENDINGS = ['', 's', 'e', 'es', 'ed', 'ing', 'y', 'ies', 'ied', 'ion', 'ions', 'ation']

export function parseQuestion(query: string): Question {
  const lower = query.toLowerCase()
  const { phrases, rest } = splitPhrases(lower)
  const [telling, all] = [wordsIn(rest, true), () => wordsIn(rest, false)]
  const words = [...new Set(telling.length + phrases.length > 0 ? telling : all())]
  const terms = [...phrases.filter((phrase) => tokensOf([phrase]).length > 0).map(literalTerm), ...words.map(termOf)]
  return { phrases, terms: [...new Map(terms.map((term) => [term.expression, term])).values()].slice(0, MAX_TERMS) }
}

export function splitPhrases(query: string): { phrases: string[]; rest: string } {
  const phrases = [...query.matchAll(PHRASE)].map((match) => match[0].slice(1, -1).trim().replace(/\s+/g, ' '))
  return { phrases: phrases.filter(Boolean), rest: query.replace(PHRASE, ' ') }
}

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
  const pattern = new RegExp(text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&').replaceAll(' ', '\\s+'), 'g')
  return {
    text,
    // A single character is indexed as the start of a pair.
    expression: matchExpression(tokens.map((token) => ({ ...token, isPrefix: token.isPrefix && token.text > '\x7f' }))),
    prefixExpression: matchExpression(
      tokens.map((token) => ({
        ...token,
        isPrefix:
          token.isPrefix && (token.text > '\x7f' || (token === tokens.at(-1) && token.text.length >= MIN_PREFIX_CHARS)),
      })),
    ),
    find: (_, lower) => occurrences(lower, pattern, () => false),
  }
}

function wordTerm(word: string): Term {
  const stem = stemmer(word)
  // Porter's stems are not all starts of their words: "copy" gives "copi", and "filing" gives "file".
  const root = stem.length > 3 || !word.startsWith(stem) ? stem.replace(/[ie]$/, '') : stem
  const candidates = [root, root + root.at(-1)!].flatMap((start) => ENDINGS.map((ending) => start + ending))
  const isDoubled = (form: string) => form.startsWith(root + root.at(-1)!) && !/(?:ed|ing)$/.test(form)
  const forms = new Set([word, ...candidates.filter((form) => !isDoubled(form) && stemmer(form) === stem)])
  const start = word.startsWith(root) ? root : word
  const pattern = new RegExp(`${start}[a-z0-9]*`, 'g')
  const prefix = start.length >= MIN_PREFIX_CHARS ? start : word
  const expression = [...forms]
    .sort()
    .map((form) => `"${form}"`)
    .join(' OR ')
  return {
    text: word,
    expression,
    prefixExpression: prefix === start ? `"${prefix}"*` : `"${prefix}"* OR ${expression}`,
    find: (text, lower) =>
      occurrences(lower, pattern, (found, at) => {
        // A few letters change their length with their case, and then only the lower-case text can be trusted.
        if (!startsWord(text.length === lower.length ? text : lower, at)) return undefined
        if (forms.has(found) || stemmer(found) === stem) return false
        return found.startsWith(word) ? true : undefined
      }),
  }
}

/** `judge` says whether a match is partial, or nothing if it does not count. */
function occurrences(lower: string, pattern: RegExp, judge: (found: string, at: number) => boolean | undefined) {
  const found: Occurrence[] = []
  for (const { 0: match, index: at } of lower.matchAll(pattern)) {
    const isPartial = judge(match, at)
    if (isPartial !== undefined && found.push({ at, isPartial }) === MAX_OCCURRENCES) break
  }
  return found
}

/** Also at a capital inside a name, as the index has it. */
function startsWord(text: string, at: number): boolean {
  return at === 0 || /^(?:[^A-Za-z0-9]|[a-z0-9][A-Z]|[A-Z][A-Z][a-z])/.test(text.slice(at - 1, at + 2))
}
