import { isInstalled, looksLikeFile } from './arguments.ts'

const MAX_WORDS = 64
const MAX_PATH_CHARS = 1024

/** The words of an unknown program that are spelled like paths, also as a flag's value or as `-m a.b`. */
export function pathsNamedBy(words: readonly string[]): string[] {
  return words.slice(0, MAX_WORDS).flatMap((word, at) => {
    if (at === 0) return isInstalled(word) ? [] : word
    if (words[at - 1] === '-m' && /^\w+(?:\.\w+)*$/.test(word)) return `${word.replaceAll('.', '/')}.py`
    const path = word.replace(/^[\w.+-]+=/, '')
    if (path.length > MAX_PATH_CHARS || /^-|[\n$(]|:\/\//.test(path)) return []
    // A sentence may hold a slash.
    return looksLikeFile(path) || (/[\\/]/.test(path) && !/\s/.test(path)) ? path : []
  })
}
