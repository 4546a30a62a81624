// The commands that go into a program's settings. They name the launcher and nothing that an upgrade moves.
import { posix, win32 } from 'node:path'
import type { Program } from '../hosts.ts'

export const BIN_FOLDER = 'bin'
export const SHELL_LAUNCHER = 'agent-sync'
export const NODE_LAUNCHER = 'agent-sync.cjs'

export interface Site {
  /** The data folder. */
  folder: string
  platform: NodeJS.Platform
  /** Node's path. */
  node: string
}

/** Windows runs Node itself: a `.cmd` shim cannot be spawned without a shell, and is read in the console's code page. */
function launcher({ folder, platform, node }: Site): [string, ...string[]] {
  if (platform === 'win32') return [node, win32.join(folder, BIN_FOLDER, NODE_LAUNCHER)]
  return [posix.join(folder, BIN_FOLDER, SHELL_LAUNCHER)]
}

export function mcpCommand(site: Site, { participant }: Program): { command: string; args: string[] } {
  const [command, ...args] = launcher(site)
  return { command, args: [...args, 'mcp', participant] }
}

export function hookCommand(site: Site, { participant, host }: Program): string {
  const words = launcher(site)
  const tail = `hook ${participant}`
  if (site.platform !== 'win32') return `${words.map(quoteForSh).join(' ')} ${tail}`
  // To PowerShell a quoted first word is a string to print, unless `&` calls it.
  if (host.windowsShell === 'powershell') return `& ${words.map(quoteForPowerShell).join(' ')} ${tail}`
  const quote = host.windowsShell === 'bash' ? quoteForSh : quoteForEither
  return `${words.map((word) => quote(word.replaceAll('\\', '/'))).join(' ')} ${tail}`
}

/** Double quotes mean the same to sh, zsh and fish, and for plain paths to cmd. */
export function quoteForSh(word: string): string {
  return `"${word.replace(/["$`\\]/g, '\\$&')}"`
}

/** With its drive left bare, a path is a command to PowerShell without `&`, and both shells join its quoted pieces. */
function quoteForEither(path: string): string {
  return `${path.slice(0, 2)}'${path.slice(2).replace(/['‘’‚‛]/g, `'"$&"'`)}'`
}

/** PowerShell takes curly quotes for straight ones. */
function quoteForPowerShell(word: string): string {
  return `'${word.replace(/['‘’‚‛]/g, '$&$&')}'`
}
