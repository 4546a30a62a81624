// Systems whose process table comes from a program: `ps` on macOS and the BSDs, PowerShell on Windows.
import { hostname } from 'node:os'
import { basename, join } from 'node:path'
import { attempt } from '@agent-sync/contract/internal'
import type { System, SystemProcess } from './system.ts'

const TIMEOUT_MS = 5000
const PS_ROW = /^\s*(\d+)\s+(\d+)\s+(\S+)\s+(\w+ \w+ +\d+ [\d:]+ \d+)\s+(.*)$/gm
/** Text goes out as Base64, since the console's code page would spoil it. */
const WINDOWS_QUERY = `Get-CimInstance Win32_Process | Where-Object CreationDate | ForEach-Object {
  $text = [Convert]::ToBase64String([Text.Encoding]::UTF8.GetBytes($_.Name + '/' + $_.CommandLine))
  '{0} {1} {2} {3}' -f $_.ProcessId, $_.ParentProcessId, $_.CreationDate.ToUniversalTime().ToString('o'), $text
}`

export function openUnix(): System {
  function list(): SystemProcess[] {
    const output = run('/bin/ps', [
      '-A',
      '-ww',
      ...['pid', 'ppid', 'stat', 'lstart', 'args'].flatMap((field) => ['-o', `${field}=`]),
    ])
    return [...output.matchAll(PS_ROW)].flatMap(([, pid, parent, state, started, commandLine]) => {
      const name = basename(commandLine!.split(' ', 1)[0]!)
      return state!.startsWith('Z') ? [] : row(pid!, parent!, `${started} UTC`, name, commandLine!)
    })
  }

  return fromList(list, (pids) => {
    const output = pids.length > 0 ? run('lsof', ['-a', '-d', 'cwd', '-Fn', '-p', pids.join()]) : ''
    const found = [...output.matchAll(/^p(\d+)\n(?:f.*\n)?n(.*)/gm)]
    return found.length > 0 ? new Map(found.map(([, pid, folder]) => [Number(pid), folder!])) : undefined
  })
}

export function openWindows(): System {
  function list(): SystemProcess[] {
    const powershell = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32/WindowsPowerShell/v1.0/powershell.exe')
    const output = run(powershell, ['-NoProfile', '-NonInteractive', '-Command', WINDOWS_QUERY])
    return [...output.matchAll(/^(\d+) (\d+) (\S+) (\S+)/gm)].map(([, pid, parent, started, text]) => {
      const [name, ...commandLine] = Buffer.from(text!, 'base64').toString().split('/')
      return row(pid!, parent!, started!, name!, commandLine.join('/'))
    })
  }

  return fromList(list, () => undefined)
}

/** The program runs at most once. */
function fromList(list: () => SystemProcess[], foldersOf: System['foldersOf']): System {
  let table: Map<number, SystemProcess> | undefined
  const read = () => (table ??= new Map(list().map((found) => [found.pid, found])))
  return {
    origin: { machine: hostname() },
    get: (pid) => read().get(pid),
    all: () => (read().has(process.pid) ? [...read().values()] : undefined),
    foldersOf,
  }
}

function row(pid: string, parent: string, started: string, name: string, commandLine: string): SystemProcess {
  const startMs = Date.parse(started)
  return {
    pid: Number(pid),
    parentPid: Number(parent),
    start: String(startMs),
    startMs,
    name,
    commandLine: () => commandLine,
  }
}

/** Empty when the program cannot run, as in a sandbox. */
function run(file: string, args: string[]): string {
  const { spawnSync } = process.getBuiltinModule('node:child_process')
  // English dates in UTC, and names that are not ASCII as they are.
  const locale = { LC_ALL: process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8', TZ: 'UTC' }
  const env = process.platform === 'win32' ? process.env : { ...locale, PATH: '/usr/sbin:/usr/bin:/usr/local/sbin' }
  const options = {
    env,
    encoding: 'utf8',
    timeout: TIMEOUT_MS,
    maxBuffer: 64 * 1024 * 1024,
    windowsHide: true,
  } as const
  const result = attempt(() => spawnSync(file, args, options))
  return result && !result.error ? result.stdout : ''
}
