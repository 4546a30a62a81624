import { readdirSync, readFileSync, readlinkSync } from 'node:fs'
import { hostname } from 'node:os'
import { attempt } from '@agent-sync/contract/internal'
import type { System, SystemProcess } from './system.ts'

/** Linux reports times to programs in hundredths of a second, whatever the kernel's own tick. */
const TICK_MS = 10

const read = (file: string) => attempt(() => readFileSync(file, 'utf8').trim())

export function openLinux(): System {
  const machine = `${hostname()} ${read('/etc/machine-id')?.slice(0, 8) ?? ''}`.trim()
  const boot = read('/proc/sys/kernel/random/boot_id')
  const namespace = attempt(() => readlinkSync('/proc/self/ns/pid'))
  const bootMs = Date.now() - Number.parseFloat(read('/proc/uptime') ?? '') * 1000
  // A sandbox can have pids of its own, and still show the /proc of the system outside.
  const isOwn = attempt(() => readlinkSync('/proc/self')) === String(process.pid)

  function get(pid: number): SystemProcess | 'ended' | undefined {
    // The name, in brackets, may itself hold spaces and brackets.
    const [, name, rest] = (isOwn && /^\d+ \((.*)\) (.*)$/s.exec(read(`/proc/${pid}/stat`) ?? '')) || []
    if (name === undefined || rest === undefined) return undefined
    const { 0: state, 1: parent, 19: start = '' } = rest.split(' ')
    if (state === 'Z' || state === 'X') return 'ended'
    const commandLine = () => read(`/proc/${pid}/cmdline`)?.replaceAll('\0', ' ').trim() ?? ''
    return { pid, parentPid: Number(parent), start, startMs: bootMs + Number(start) * TICK_MS, name, commandLine }
  }

  return {
    origin: { machine, ...(boot && { boot }), ...(namespace && { namespace }) },
    get,
    all() {
      const pids = isOwn ? attempt(() => readdirSync('/proc').map(Number).filter(Number.isInteger)) : undefined
      return pids?.map(get).filter((found) => typeof found === 'object')
    },
    foldersOf: (pids) =>
      new Map(pids.flatMap((pid) => attempt(() => [[pid, readlinkSync(`/proc/${pid}/cwd`)] as const]) ?? [])),
  }
}
