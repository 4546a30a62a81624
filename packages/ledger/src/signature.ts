import { isWithin, resolvePath } from '@agent-sync/contract'
import { isWindowsPath } from '@agent-sync/contract/internal'
import { hashText } from '@agent-sync/contract/parser'
import { isInstalled, programName } from './shell/arguments.ts'
import type { Run } from './shell/effects.ts'
import { type Disk, realKey } from './disk.ts'

const SWITCH =
  /^-(?:[qvx]+|s|race|short|cover)$|^--(?:no-.*|verbose|quiet|debug|force|dry-run|release|all|watch|fix|write|check)$/

/** A short name, equal for two runs of the same command in the same real folder. Undefined where that is unknown. */
export function signatureOf(run: Run, disk: Disk): string | undefined {
  if (!run.cwd) return undefined
  const folder = realKey(run.cwd, disk)
  const words = (list: readonly string[]) => list.map((word) => relativeTo(folder, run.cwd, word, disk))
  const { operands, flags } = groupFlags(plainWords(run.words))
  // The sort is stable, so a flag that is given twice keeps its order.
  const ordered = flags.toSorted(([a], [b]) => (a! < b! ? -1 : Number(a! > b!))).flat()
  return hashText([folder, run.input ?? '', ...words(operands), '', ...words(ordered)].join('\0'))
}

/**
 * Each flag with its value, and the other words. Which flags take a value is a guess: all but the usual switches
 * take the next word, and any numbers after it. `lr=0.1` counts as a flag too.
 */
export function groupFlags(words: readonly string[]): { operands: string[]; flags: string[][] } {
  const operands: string[] = []
  const flags: string[][] = []
  let open: string[] | undefined
  for (const word of words) {
    const [, name, value] = /^(-{0,2}[A-Za-z_][\w.-]*)=([^]*)$/.exec(word) ?? []
    if (name !== undefined || /^--?[A-Za-z]/.test(word)) {
      flags.push(name === undefined ? [word] : [name, value!])
      open = name === undefined && !SWITCH.test(word) ? flags.at(-1) : undefined
    } else if (open && word !== '--' && (open.length === 1 || !Number.isNaN(Number(word)))) open.push(word)
    else {
      operands.push(word)
      open = undefined
    }
  }
  return { operands, flags }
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
