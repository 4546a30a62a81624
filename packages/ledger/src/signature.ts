import { isWithin, resolvePath } from '@agent-sync/contract'
import { isWindowsPath } from '@agent-sync/contract/internal'
import { hashText } from '@agent-sync/contract/parser'
import { isInstalled, programName } from './shell/arguments.ts'
import type { Run } from './shell/effects.ts'
import { type Disk, realKey } from './disk.ts'

/** A short name, equal for two runs of the same command in the same real folder. Undefined where that is unknown. */
export function signatureOf(run: Run, disk: Disk): string | undefined {
  if (!run.cwd) return undefined
  const folder = realKey(run.cwd, disk)
  const words = plainWords(run.words).map((word) => relativeTo(folder, run.cwd, word, disk))
  return hashText([folder, run.input ?? '', ...words].join('\0'))
}

/** The words in their most common spelling: `python3 -u -m pytest` is `pytest`, and `npm run test` is `npm test`. */
export function plainWords(words: readonly string[]): string[] {
  const [path = '', ...args] = words
  const name = programName(path)
  if (/^(?:python[\d.]*|py)$/.test(name)) {
    const rest = args[0] === '-u' ? args.slice(1) : args
    return rest[0] === '-m' && rest[1] ? rest.slice(1) : ['python', ...rest]
  }
  if (/^(?:npm|pnpm|yarn|bun)$/.test(name)) {
    const [script, ...rest] = args[0] === 'run' ? args.slice(1) : args
    if (script === undefined) return [name]
    return [name, script === 't' ? 'test' : script === 'i' ? 'install' : script, ...rest]
  }
  return [isInstalled(path) ? name : path, ...args]
}

/** One spelling for `./a.py`, `.\a.py` and the absolute path. */
function relativeTo(folder: string, cwd: string, word: string, disk: Disk): string {
  const isWindows = isWindowsPath(cwd)
  if (word.length < 1024 && (word.startsWith('/') || isWindowsPath(word))) {
    const key = realKey(resolvePath(cwd, word), disk)
    if (!isWithin(folder, key)) return key
    return key.slice(folder.length + 1) || '.'
  }
  const path = (isWindows ? word.replaceAll('\\', '/') : word).replace(/^\.\/(?=.)|(?<=.)\/$/g, '')
  return isWindows && /\/|\.\w+$/.test(path) ? path.toLowerCase() : path
}
