// Ends what a run's commands leave running: when the run ends, and also when DSH is killed.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { oneLine, redact } from '@agent-sync/contract'
import { readIfPresent } from '@agent-sync/workspace'

/**
 * Waits for its input to close, which the system does for a DSH that dies. Then it ends each process that has a
 * variable whose name starts with DSH_DELEGATION_$1, and lists them in the file $2.
 * It looks again, since a process may start another meanwhile.
 */
const WATCHDOG = String.raw`
umask 077
read -r _
marked() {
  if [ -d /proc/self ]; then printf '%s\n' /proc/[0-9]*/environ | xargs grep -lsF "DSH_DELEGATION_$1" | cut -d/ -f3
  else ps -axEww -o pid= -o command= | awk -v id="$1" 'index($0, "DSH_DELEGATION_" id) { print $1 }'; fi
}
for _ in 1 2 3 4 5; do
  pids=$(marked "$1")
  [ -n "$pids" ] || break
  kill -STOP $pids
  for pid in $pids; do
    if [ -d /proc/self ]; then tr '\0\n' '  ' <"/proc/$pid/cmdline"; echo; else ps -ww -o command= -p "$pid"; fi
  done
  kill -KILL $pids
done >"$2"
touch "$2"`

/** The variable that marks the processes of a run. */
export function markerOf(runId: string): string {
  return `DSH_DELEGATION_${runId.toUpperCase()}`
}

/** The function that this gives ends the marked processes. Windows shows no process's variables, so there it does nothing. */
export function startWatchdog(runId: string, listFile: string): () => Promise<void> {
  if (process.platform === 'win32') return async () => {}
  const watchdog = spawn('/bin/sh', ['-c', WATCHDOG, 'sh', runId.toUpperCase(), listFile], {
    cwd: '/',
    // Ctrl-C in DSH's terminal must not end it too.
    detached: true,
    env: { PATH: `/usr/bin:/bin:${process.env.PATH}` },
    stdio: ['pipe', 'ignore', 'ignore'],
  })
  // A watchdog that fails leaves no list, which `endedProcesses` reports.
  const exited = once(watchdog, 'exit').catch(() => {})
  watchdog.stdin.on('error', () => {})
  return async () => {
    watchdog.stdin.end()
    await exited
  }
}

/** Their command lines. Undefined when no watchdog has looked. */
export function endedProcesses(listFile: string): string[] | undefined {
  const lines = readIfPresent(listFile)?.split('\n')
  return lines && [...new Set(lines.map((line) => oneLine(redact(line), 120)).filter(Boolean))]
}
