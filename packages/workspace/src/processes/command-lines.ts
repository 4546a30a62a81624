// Command lines are compared by their words, since each shell and each system quotes them in its own way.

const SHELL = /^-?(a|ba|da|k|z|c|tc|fi)?sh$|^(cmd|powershell|pwsh|nu|busybox)$/
const LAUNCHER =
  /^(env|nice|nohup|setsid|timeout|time|sudo|doas|npm|npx|pnpm|pnpx|yarn|bunx|volta|mise|asdf|bwrap|sandbox-exec|conhost)$/
/** What may stand before a program, and be gone from the process's command line once it runs. */
const PREFIX = /^(\w+=.*|-.*|\d+[smh]?|env|exec|nice|nohup|setsid|stdbuf|time|timeout)$/
const REDIRECTION = /[\d&]?[<>]+&?\s*[^\s;|&]+/g

function isShell(name: string): boolean {
  return SHELL.test(programOf(name))
}

/** Whether a process only starts another: it is a known launcher, or was given the last arguments of `started`. */
export function isLauncher(name: string, commandLine: string, started: string): boolean {
  const handedOn = wordsOf(started).slice(1).slice(-2)
  return (
    isShell(name) || LAUNCHER.test(programOf(name)) || (handedOn.length > 0 && endsWith(wordsOf(commandLine), handedOn))
  )
}

/** Tells whether a process is the shell that was given the command, or runs one of the command's programs. */
export function matcherFor(command: string): (name: string, commandLine: string) => boolean {
  const wanted = partsOf(command)
  const runs = wanted.map(withoutPrefix)
  return (name, commandLine) => {
    const parts = partsOf(commandLine)
    if (isShell(name) && wanted.length > 0 && wanted.every((part) => parts.some((given) => endsWith(given, part))))
      return true
    // Before a script stands its interpreter.
    const words = wordsOf(commandLine.replace(/^"[^"]*[\\/]/, ''))
    const isRun = ([program, ...args]: string[], at: number) =>
      words.length === at + 1 + args.length && programOf(words[at]!) === programOf(program!) && endsWith(words, args)
    return runs.some((run) => isRun(run, 0) || (/[\\/]/.test(words[1] ?? '') && isRun(run, 1)))
  }
}

function partsOf(command: string): string[][] {
  const parts = command
    .replace(REDIRECTION, ' ')
    .split(/[;|&\n]/)
    .map(wordsOf)
  return parts.filter((words) => words.length > 0)
}

function withoutPrefix(words: string[]): string[] {
  const program = words.findIndex((word) => !PREFIX.test(word))
  return words.slice(Math.max(0, program))
}

function wordsOf(text: string): string[] {
  return text.replace(/\\?['"]/g, '').match(/\S+/g) ?? []
}

/** Without its folder, extension or version: `python` and `C:\Python\python3.12.exe` are one program. */
function programOf(word: string): string {
  return word
    .toLowerCase()
    .replace(/^.*[\\/]|\.(exe|cmd|bat)$/g, '')
    .replace(/(?<=^python|^pip)[\d.]+$/, '')
}

function endsWith(words: string[], end: string[]): boolean {
  return end.every((word, index) => words[words.length - end.length + index] === word)
}
