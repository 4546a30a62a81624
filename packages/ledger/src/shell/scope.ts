import { resolvePath } from '@agent-sync/contract'
import { isWindowsPath } from '@agent-sync/contract/internal'
import { hashText } from '@agent-sync/contract/parser'
import type { Analysis, LineRange, Run, Step, WriteMode } from './effects.ts'

export type Dialect = 'bash' | 'powershell' | 'cmd'

/** An argument after expansion. An unknown one keeps its source text, and never names a file. */
export interface Word {
  text: string
  known: boolean
}

/** What flows into a command: known text, or a description that only tells one source from another. */
export type Input = Word | undefined

/** One shell's state while its script is walked. */
export interface Scope {
  /** Empty when unknown. */
  cwd: string
  home: string | undefined
  folderStack: string[]
  variables: Map<string, Word>
  /** The variables that the script passes to its programs. */
  exported: Set<string>
  detached: boolean
  /** Runs put in the background with `&`, which `wait` and `kill` bring to an end. */
  jobs: Run[]
  /** What `set -e` and `set -o pipefail` have switched on. */
  errexit: boolean
  pipefail: boolean
  depth: number
  readonly effects: Analysis
  readonly budget: { chars: number }
  readonly interpret: (script: string, dialect: Dialect, scope: Scope, input?: Input) => void
}

export const MAX_DEPTH = 24
const MAX_PATH_CHARS = 1024
const MAX_VARIABLES = 64
const DEVICE = /^(?:-|nul:?|con|\/dev\/(?!shm\/).*|\/proc\/.*|(?:env|variable|function|alias|hk\w\w):.*)$/i

export function literal(text: string): Word {
  return { text, known: true }
}

export function unknown(text: string): Word {
  return { text, known: false }
}

export function joinWords(words: readonly Word[], separator: string): Word {
  return { text: words.map((word) => word.text).join(separator), known: words.every((word) => word.known) }
}

/** What a command prints, where that is not known: enough to tell one source from another. */
export function outputOf(words: readonly Word[], input: Input): Word {
  return unknown(hashText(`${input?.text}|${joinWords(words, ' ').text}`))
}

/** Loops and variables multiply work, so all of it is charged to one budget. */
export function spend(scope: Scope, chars: number): void {
  scope.budget.chars -= chars + 20
  if (scope.budget.chars < 0) throw new RangeError('The command expands to too much text')
}

/** A child shell, whose `cd` and variables do not reach its parent. */
export function subshell(scope: Scope, changes: Partial<Scope> = {}): Scope {
  if (scope.depth >= MAX_DEPTH) throw new RangeError('The command is nested too deeply')
  spend(scope, scope.variables.size)
  return {
    ...scope,
    folderStack: [],
    variables: new Map(scope.variables),
    exported: new Set(scope.exported),
    jobs: [],
    depth: scope.depth + 1,
    ...changes,
  }
}

export function setVariable(scope: Scope, name: string, value: Word, exported = false): void {
  if (scope.variables.size >= MAX_VARIABLES && !scope.variables.has(name)) return
  scope.variables.set(name, value)
  if (exported) scope.exported.add(name)
}

/** The absolute path that a word names, if that is known and is no device. */
export function pathOf(scope: Scope, word: Word | undefined): string | undefined {
  if (!word?.known || !word.text || word.text.length > MAX_PATH_CHARS) return undefined
  if (DEVICE.test(word.text) || /[\n\0]|^\w\w+:\/\//.test(word.text)) return undefined
  const path = resolvePath(scope.cwd, word.text)
  spend(scope, path.length)
  return path.length <= MAX_PATH_CHARS && (path.startsWith('/') || isWindowsPath(path)) ? path : undefined
}

export function recordReads(scope: Scope, words: readonly Word[], lines?: LineRange[]): void {
  for (const word of words) {
    const path = pathOf(scope, word)
    if (path !== undefined) scope.effects.shown.push({ path, lines })
  }
}

/** A write counts as one even where its path is unknown. Of several to one file, the most destructive stands. */
export function recordWrites(scope: Scope, words: readonly (Word | undefined)[], mode: WriteMode = 'replace'): void {
  const { effects } = scope
  for (const word of words) {
    if (!word || DEVICE.test(word.text)) continue
    effects.looksOnly = false
    const path = pathOf(scope, word)
    if (path === undefined) continue
    effects.writes.push(path)
    const earlier = effects.writeModes.get(path)
    if (earlier === undefined || earlier === 'append' || mode === 'replace') effects.writeModes.set(path, mode)
  }
}

/** Walks a pipeline. When it starts a program, the files that it writes hold that program's output. */
export function recordPipeline(scope: Scope, walk: () => void): void {
  const { runs, writes, outputs } = scope.effects
  const [runsBefore, writesBefore] = [runs.length, writes.length]
  walk()
  if (runs.length === runsBefore) return
  for (const path of writes.slice(writesBefore)) outputs.add(path)
}

export function recordStep(scope: Scope, words: readonly Word[], input?: Input): Step {
  const step = {
    words: words.map((word) => word.text),
    cwd: scope.cwd,
    isFed: input?.text.startsWith('<') === false,
    isMasked: false,
  }
  scope.effects.steps.push(step)
  return step
}

/** Walks a part of a script. With `isMasked`, its failure does not reach the script's exit code. */
export function masking<T>(scope: Scope, isMasked: boolean, walk: () => T): T {
  const { steps } = scope.effects
  const stepsBefore = steps.length
  const result = walk()
  if (isMasked) for (const step of steps.slice(stepsBefore)) step.isMasked = true
  return result
}

export function changeFolder(scope: Scope, word: Word | undefined): void {
  const path = pathOf(scope, word)
  scope.cwd = path === undefined || /[*?]/.test(path) ? '' : path
}

/** For a child that a flag such as `-C` starts in another folder. */
export function folderChange(scope: Scope, folder: Word | undefined): Partial<Scope> {
  return folder ? { cwd: pathOf(scope, folder) ?? '' } : {}
}

export function expandHome(scope: Scope, word: Word): Word {
  if (!word.text.startsWith('~')) return word
  const isHome = /^~(?:[\\/]|$)/.test(word.text)
  return isHome && scope.home ? { ...word, text: scope.home + word.text.slice(1) } : unknown(word.text)
}
