// The command lines of hooks. Programs take exit code 2 for "block the prompt", and sh gives that code for a line that
// it cannot parse, such as PowerShell's `& 'program'`. So every line here is valid sh, whichever shell it is meant for.
import type { Setup } from './part.ts'

/**
 * The shell that runs a hook's command on Windows. `either` is Git Bash if it is installed, else PowerShell.
 * `native` is PowerShell or cmd.exe.
 */
export type WindowsShell = 'bash' | 'powershell' | 'either' | 'native'

/** What PowerShell acts on between double quotes. */
const EXPANDS = /[$`“”„]/

export function hookCommand({ participant, platform, launcher }: Setup, shell: WindowsShell): string {
  const words = platform === 'win32' ? quoteForWindows(launcher, shell) : launcher.map(quoteForSh)
  return [...words, 'hook', participant].join(' ')
}

/** Double quotes mean the same to sh, zsh and fish. */
export function quoteForSh(word: string): string {
  return `"${word.replace(/["$`\\]/g, '\\$&')}"`
}

/** To PowerShell a quoted first word is a string to print. With its drive left bare it is a command, to every shell. */
function quoteForWindows(paths: readonly string[], shell: WindowsShell): string[] {
  if (shell === 'native' && !EXPANDS.test(paths.join()))
    return paths.map((path) => `${path.slice(0, 2)}"${path.slice(2)}"`)
  const slashed = paths.map((path) => path.replaceAll('\\', '/'))
  if (shell === 'bash') return slashed.map(quoteForSh)
  // PowerShell takes curly quotes for straight ones.
  return slashed.map((path) => `${path.slice(0, 2)}'${path.slice(2).replace(/['‘’‚‛]/g, `'"$&"'`)}'`)
}

/** One shell word without an operator or a command substitution. */
const WORD = String.raw`(?:[^\s"'${'`'};&|<>()=]|'[^']*'|"(?:\\.|(?!\$\()[^"\\${'`'}])*")+`
const PLAIN_HOOK = new RegExp(String.raw`^\s*(?:& *)?(?:(${WORD}) +)?(${WORD}) +hook +([\w-]+)(?: +--listen)?\s*$`)

/** Whether the line starts this participant's hook and does nothing else, wherever agent-sync lies. */
export function isOwnHook(command: string, participant: string): boolean {
  const [, runner = 'node', program = '', name] = PLAIN_HOOK.exec(command) ?? []
  return (
    name === participant &&
    /(?:^|[\\/"'])(?:node(?:js)?[\d.-]*(?:\.exe)?|npx)["']?$/i.test(runner) &&
    /(?:^|[\\/"'])agent-sync(?:\.\w+)?["']?$/.test(program)
  )
}

/** Whether the line starts this participant's hook, perhaps among other things. */
export function mentionsOwnHook(command: string, participant: string): boolean {
  return [...command.matchAll(/(?<![\w-])agent-sync(?:\.\w+)?["']?\s+hook\s+([\w-]+)/g)].some(
    ([, name]) => name === participant,
  )
}
