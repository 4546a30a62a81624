// Programs whose arguments say which files they change.
import { fileName, patchPaths } from '@agent-sync/contract'
import { looksLikeFile, readArguments } from './arguments.ts'
import type { LineRange } from './effects.ts'
import { named, type Call, type Program } from './program.ts'
import { joinWords, literal, recordReads, recordWrites, type Scope, unknown, type Word } from './scope.ts'

export const FILE_PROGRAMS: Record<string, Program> = {
  ...named('rm unlink', ({ args, scope }) => recordWrites(scope, readArguments(args).operands)),
  tee: ({ args, scope }) => {
    const given = readArguments(args)
    recordWrites(scope, given.operands, given.has('-a', '--append') ? 'append' : 'replace')
  },
  rsync,
  truncate: ({ args, scope }) => recordWrites(scope, readArguments(args, '-s -r --size').operands),
  // They leave every file's text as it is.
  ...named('mkdir rmdir touch chmod chown mktemp', ({ scope }) => {
    scope.effects.looksOnly = false
  }),
  ...named('cp ln', ({ args, scope }) => transfer(args, scope, 'copy')),
  mv: ({ args, scope }) => transfer(args, scope, 'move'),
  dd: ({ args, scope }) => {
    const output = args.find((word) => word.text.startsWith('of='))
    recordWrites(scope, [output && { ...output, text: output.text.slice(3) }])
  },
  sort: ({ args, scope }) => recordWrites(scope, [readArguments(args, '-o -k -t').value('-o', '--output')]),
  ...named('sed gsed', sed),
  ...named('awk gawk', ({ args, scope }) => {
    const given = readArguments(args, '-F -v -f -i')
    const files = given.operands.slice(given.has('-f') ? 0 : 1).filter((word) => !word.text.includes('='))
    if (/\bprintf?\b[^;}]{0,200}>|\bsystem\(/.test(given.operands[0]?.text ?? '')) scope.effects.looksOnly = false
    if (given.value('-i')?.text === 'inplace') recordWrites(scope, files, 'edit')
    else recordReads(scope, files, [])
  }),
  perl: ({ args, scope, run }) => {
    if (!args.some((word) => /^-[\dalnpw]*i/.test(word.text))) return run()
    recordWrites(scope, readArguments(withoutBackupSuffix(args), '-e -E -M -I').operands, 'edit')
  },
  find,
  ...named('apply_patch applypatch', ({ args, scope, input }) => {
    scope.effects.looksOnly = false
    recordWrites(scope, patchPaths((args[0] ?? input)?.text ?? '', scope.cwd).paths.map(literal), 'edit')
  }),
  patch: ({ args, scope, input }) => {
    const given = readArguments(args, '-p -i -d -o')
    if (given.has('--dry-run')) return
    scope.effects.looksOnly = false
    if (given.has('-d', '-o')) return
    recordWrites(scope, given.operands[0] ? [given.operands[0]] : diffPaths(input, given.value('-p')?.text), 'edit')
  },
}

/** The files that a unified diff names, less their first `strip` folders. */
export function diffPaths(diff: Word | undefined, strip = '1'): Word[] {
  const headers = diff?.text.matchAll(/^--- ([^\t\r\n]+).*\r?\n\+\+\+ ([^\t\r\n]+)/gm) ?? []
  return [...headers]
    .flatMap(([, before, after]) => [before!, after!])
    .filter((path) => path !== '/dev/null')
    .map((path) => literal(path.split('/').slice(Number(strip)).join('/')))
}

export function transfer(args: readonly Word[], scope: Scope, action: 'copy' | 'move'): void {
  const given = readArguments(args, '-t -S --target-directory')
  const folder = given.value('-t', '--target-directory')
  const sources = folder ? given.operands : given.operands.slice(0, -1)
  const destination = folder ?? given.operands.at(-1)
  scope.effects.looksOnly = false
  if (!destination || sources.length === 0) return
  if (action === 'move') recordWrites(scope, sources)
  if (given.has('-n', '--no-clobber')) return
  const intoFolder = folder || (!given.has('-T') && looksLikeFolder(destination.text, sources))
  recordWrites(scope, intoFolder ? sources.map((source) => inside(destination, source)) : [destination])
}

/** Without the disk, the spelling has to tell `cp a.ts lib` from `cp a.ts b.ts`. */
function looksLikeFolder(destination: string, sources: readonly Word[]): boolean {
  if (sources.length > 1 || /(?:^|[\\/])\.{0,2}$/.test(destination)) return true
  const [from, to] = [fileName(sources[0]!.text), fileName(destination)]
  return /[*?]/.test(from) || (!to.includes('.') && (from.includes('.') || !sources[0]!.known))
}

function inside(folder: Word, source: Word): Word {
  const name = fileName(source.text)
  // Which files `cp -r template/* .` brings is unknown, and they are not all of the folder's.
  if (!source.known || /^[.*]*$/.test(name)) return unknown(folder.text)
  return { ...folder, text: `${folder.text}/${name}` }
}

function withoutBackupSuffix(args: readonly Word[]): Word[] {
  return args.map((word) => (/^-[\dalnpwErsuz]*i/.test(word.text) ? literal(word.text.replace(/i.*/, 'i')) : word))
}

function sed({ args, scope }: Call): void {
  // BSD sed takes its backup suffix as a word of its own: `-i ''`.
  const words = args.filter((word, at) => !(args[at - 1]?.text === '-i' && /^(?:\.\w+)?$/.test(word.text)))
  const given = readArguments(withoutBackupSuffix(words), '-e -f --expression --file')
  const files = given.operands.slice(given.has('-e', '-f', '--expression', '--file') ? 0 : 1)
  if (given.has('-i', '--in-place')) {
    scope.effects.looksOnly = false
    return recordWrites(scope, files, 'edit')
  }
  const script = (given.value('-e', '--expression') ?? given.operands[0])?.text ?? ''
  recordReads(scope, files, linesPrintedBy(script))
}

/** The lines of `sed -n '1,20p;40,$p'`. */
function linesPrintedBy(script: string): LineRange[] {
  return [...script.matchAll(/(?:^|;) ?(\d+)(?:,(\d+|\$))?p/g)].map(([, first, last = first]) => [
    Number(first),
    last === '$' ? Infinity : Number(last),
  ])
}

/** With `--delete`, it may remove any file of the folder that it fills. Else only the files that it names count. */
function rsync({ args, scope, run }: Call): void {
  run()
  const given = readArguments(
    args,
    '-e -f --exclude --include --filter --exclude-from --include-from --files-from --rsh',
  )
  const [sources, destination] = [given.operands.slice(0, -1), given.operands.at(-1)]
  const isRemote = /^[^/\\]{2,}:/.test(destination?.text ?? '')
  if (!destination || isRemote || given.has('-n', '--dry-run', '--list-only')) return
  const deletes = args.some(({ text }) => text.startsWith('--del'))
  for (const source of sources) {
    if (looksLikeFile(source.text)) transfer([source, destination], scope, 'copy')
    else if (deletes)
      recordWrites(scope, [/[\\/]\.?$|^\.$/.test(source.text) ? destination : inside(destination, source)])
  }
}

/** Which files it finds is unknown, so only whether it changes any is followed. */
function find({ args, scope, invoke }: Call): void {
  if (args.some((word) => word.text === '-delete')) scope.effects.looksOnly = false
  const start = args.findIndex((word) => /^-(?:exec|execdir|ok)$/.test(word.text))
  if (start < 0) return
  const end = args.findIndex((word, at) => at > start && (word.text === ';' || word.text === '+'))
  const found = unknown(joinWords(args.slice(0, start), ' ').text)
  invoke(args.slice(start + 1, end < 0 ? undefined : end).map((word) => (word.text.includes('{}') ? found : word)))
}
