// Programs that change nothing. A file counts as read only when its text is shown.
import { names, readArguments } from './arguments.ts'
import { named, type Program } from './program.ts'
import { recordReads, recordWrites, type Word } from './scope.ts'

const READ_ONLY = names(`
  ls ll dir tree pwd echo printf true false : test [ wc stat file du df which where whereis type whoami id date uname
  hostname printenv ps pgrep top free uptime lsof ss netstat nproc lscpu nvidia-smi basename dirname realpath readlink
  cut tr uniq column paste comm join fold rev seq yes expr cmp md5sum sha1sum sha256sum shasum cksum base64 xxd od
  hexdump strings jobs unset shopt ulimit umask read exit return break continue shift clear disown man history
  tasklist findstr ver chcp squeue journalctl deactivate activate activate.ps1 tput sw_vers watch htop nvtop gpustat rocm-smi
  npu-smi sacct sinfo qstat vmstat iostat lsblk pstree ping dig nslookup`)

const PACKAGE_QUERIES = 'ls list view info show outdated why freeze tree activate'
const READ_ONLY_SUBCOMMANDS = new Map(
  Object.entries({
    ...Object.fromEntries('npm pnpm yarn pip pip3 conda brew'.split(' ').map((name) => [name, PACKAGE_QUERIES])),
    docker: 'ps images logs inspect info version stats',
    kubectl: 'get describe logs top version wait events explain cluster-info',
    helm: 'list ls status history get',
    scontrol: 'show',
    pm2: 'list ls status logs',
    go: 'version list doc',
    cargo: 'tree metadata',
    systemctl: 'status is-active',
    tmux: 'ls list-sessions list-windows capture-pane has-session',
    screen: '-ls -list',
  }).map(([name, list]) => [name, names(list)]),
)

/** Flags that may stand before the subcommand. */
const TARGET_FLAGS = '-n -f -H -p --namespace --context --kubeconfig --file --host'
const QUERIES = /^(?:list|ls|view|status|history|diff|checks|watch)$/

export function isReadOnly(name: string, args: readonly Word[]): boolean {
  if (READ_ONLY.has(name) || READ_ONLY_SUBCOMMANDS.get(name)?.has(args[0]?.text ?? '')) return true
  if (/^(?:kubectl|docker|helm)$/.test(name) && args[0]?.text.startsWith('-')) {
    const { operands } = readArguments(args, TARGET_FLAGS, true)
    if (operands.length > 0 && operands.length < args.length) return isReadOnly(name, operands)
  }
  if (name === 'docker' && args[0]?.text === 'compose') return isReadOnly(name, args.slice(1))
  if (name === 'docker-compose') return isReadOnly('docker', args)
  if (name === 'fd') return !args.some((word) => /^(?:-[xX]|--exec.*)$/.test(word.text))
  if (name === 'gh' || (name === 'kubectl' && args[0]?.text === 'rollout')) return QUERIES.test(args[1]?.text ?? '')
  if (args.length === 1 && /^(?:node|npm|pnpm|python3?|java)$/.test(name) && /^-(?:v|V|version)$/.test(args[0]!.text))
    return true
  return args.length <= 3 && /^--(?:version|help)$/.test(args.at(-1)?.text ?? '')
}

const SEARCH_VALUES =
  '-e -f -m -A -B -C -g -t --regexp --file --glob --type --include --exclude --exclude-dir --max-count --context'

export const READERS: Record<string, Program> = {
  ...named('cat tac less more bat diff', ({ args, scope }) => recordReads(scope, readArguments(args, '-U').operands)),
  nl: ({ args, scope }) => recordReads(scope, readArguments(args, '-b -n -s -v -w').operands),
  head: ({ args, scope }) => {
    const given = readArguments(args, '-n -c --lines --bytes')
    const count =
      given.value('-n', '--lines')?.text ?? args.find(({ text }) => /^-\d+$/.test(text))?.text.slice(1) ?? '10'
    recordReads(scope, given.operands, given.has('-c', '--bytes') || !/^\d+$/.test(count) ? [] : [[1, Number(count)]])
  },
  tail: ({ args, scope }) => recordReads(scope, readArguments(args, '-n -c --lines --bytes').operands, []),
  ...named('grep egrep fgrep rg ag', ({ args, scope }) => {
    const given = readArguments(args, SEARCH_VALUES)
    if (given.has('-l', '-q', '-c', '--files', '--files-with-matches', '--quiet', '--count')) return
    recordReads(scope, given.operands.slice(given.has('-e', '-f', '--regexp', '--file') ? 0 : 1), [])
  }),
  jq: ({ args, scope }) => {
    if (!args.some((word) => word.text.startsWith('--arg')))
      recordReads(scope, readArguments(args).operands.slice(1), [])
  },
  curl: ({ args, scope, run }) => {
    const given = readArguments(args, '-o -X -d -H -F -T -u -m -w --output --request')
    const output = given.value('-o', '--output')
    const sends = given.has('-d', '-F', '-T', '--data', '--data-raw', '--data-binary', '--json', '--form')
    const method = given.value('-X', '--request')?.text ?? 'GET'
    recordWrites(scope, [output])
    if (sends || method !== 'GET' || given.has('-O') || (output && output.text !== '/dev/null')) run()
  },
}
