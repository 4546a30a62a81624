// A path's own form says which system it is from, so Windows sessions read the same on every machine.
import { posix, win32 } from 'node:path'
import { fileURLToPath } from 'node:url'
import { attempt } from './errors.ts'

const WINDOWS = /^(?:[A-Za-z]:(?:[\\/]|$)|\\\\|\/\/\?\/)/
/** Absolute, with no empty, `.` or `..` segment. Most paths are, and Node's functions go through each character. */
const RESOLVED = /^(?:(?:\/(?!\.\.?(?:\/|$))[^/]+)+|[A-Za-z]:(?:\\(?!\.\.?(?:\\|$))[^\\/]+)+)$/
const WINDOWS_URL = /^file:\/\/(?:\/[A-Za-z](?::|%3A)|(?!localhost\/)[^/])/i
const GIT_BASH_DRIVE = /^(?:\/cygdrive|\/mnt)?\/([A-Za-z])(?:\/|$)/
const USUAL_HOME = /^(?:\/root|\/(?:home|Users)\/[^/]+|[A-Za-z]:[\\/][Uu]sers[\\/][^\\/]+)(?=[\\/]|$)/

export function isWindowsPath(path: string): boolean {
  return WINDOWS.test(path)
}

/** An absolute path with its letter case kept. Under a Windows `cwd`, Git Bash's `/c/x` is `C:\x`. */
export function resolvePath(cwd: string, path: string): string {
  if (RESOLVED.test(path) && (isWindowsPath(path) || !isWindowsPath(cwd))) return path
  if (isWindowsPath(path)) return win32.resolve(withoutLongPrefix(path).replace(/^[A-Za-z]:$/, '$&\\'))
  if (!isWindowsPath(cwd))
    return cwd.startsWith('/') || path.startsWith('/') ? posix.resolve(cwd, path) : posix.join(cwd, path)
  const native = path.replace(GIT_BASH_DRIVE, (_, drive: string) => `${drive.toUpperCase()}:\\`)
  return win32.resolve(withoutLongPrefix(cwd), native)
}

/** The path of a `file:` URL of any system. Undefined for any other text. */
export function fromFileUrl(text: string): string | undefined {
  if (!text.startsWith('file:')) return undefined
  return attempt(() => resolvePath('', fileURLToPath(text, { windows: WINDOWS_URL.test(text) })))
}

/** No record names the home folder, so it is known only where `cwd` lies in a usual one. */
export function usualHome(cwd: string): string | undefined {
  return USUAL_HOME.exec(cwd)?.[0]
}

/** Undefined for a path under a `~` that is not known. */
export function expandHome(cwd: string, path: string | undefined): string | undefined {
  if (!path || !/^~(?:[\\/]|$)/.test(path)) return path
  const home = usualHome(cwd)
  return home && underHome(home, path)
}

/** A path that is relative to the home folder, or begins with `~`, which some programs expand themselves. */
export function underHome(home: string, path: string): string {
  return resolvePath(home, path.replace(/^~(?=[\\/]|$)/, '.'))
}

/** Equal for all spellings of one absolute path: forward slashes, no trailing one, lower case on Windows. */
export function pathKey(path: string): string {
  if (path.startsWith('/') && RESOLVED.test(path)) return path
  const key = isWindowsPath(path) ? resolvePath('', path).replaceAll('\\', '/').toLowerCase() : posix.normalize(path)
  return key.length > 1 && key.endsWith('/') ? key.slice(0, -1) : key
}

/** Also equal for paths that differ only in letter case or in how accents are composed, as macOS takes them. */
export function loosePathKey(path: string): string {
  return pathKey(path).normalize().toLowerCase()
}

/** Whether `key` is `folderKey` or lies under it. Both come from `pathKey`. */
export function isWithin(folderKey: string, key: string): boolean {
  return (
    key.startsWith(folderKey) && (key.length === folderKey.length || key[folderKey.length] === '/' || folderKey === '/')
  )
}

/** Relative to `folder` when it lies under it, else as it is. */
export function displayPath(folder: string, path: string): string {
  if (!folder || !isWithin(pathKey(folder), pathKey(path))) return path
  if (RESOLVED.test(folder) && RESOLVED.test(path) && path.startsWith(folder))
    return path.slice(folder.length + 1) || '.'
  const system = isWindowsPath(path) ? win32 : posix
  return system.relative(resolvePath('', folder), resolvePath('', path)) || '.'
}

/** The last segment, whichever separator the path uses. */
export function fileName(path: string): string {
  return win32.basename(path)
}

function withoutLongPrefix(path: string): string {
  return path.replace(/^[\\/]{2}\?[\\/]UNC[\\/]/i, '\\\\').replace(/^[\\/]{2}[?.][\\/](?=[A-Za-z]:)/, '')
}
