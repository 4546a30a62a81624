// Files as a commit has them, in the form that a checkout would give them: with git's filters and line endings applied.
import { dirname } from 'node:path'
import { relativePath } from '../paths.ts'
import { runSync, type Task } from '../task.ts'
import { MAX_FILE_BYTES, toReadable } from '../text.ts'
import { findCheckout } from './checkout.ts'
import { askGit, runGit, type Git } from './run.ts'

export interface Blob {
  path: string
  oid: string
  isLink: boolean
  isExecutable: boolean
  size: number
  /** Absent unless it was wanted, is small, and came in time. */
  bytes?: Buffer
}

/** Windows allows a command line 32,767 characters. */
const MAX_ARGUMENT_CHARS = 24_000
const MAX_BATCH_BYTES = 16 * 1024 * 1024
/** A batch is read by lines, and drops the spaces that start a path. */
const UNFIT_FOR_BATCH = /^\s|[\r\n]/

/** A path that the commit lacks is not in the result. Undefined when git gives no answer. */
export function* readCommitted(
  git: Git,
  commit: string,
  paths: string[],
  isWanted: (path: string) => boolean,
): Task<Map<string, Blob> | undefined> {
  const blobs = new Map<string, Blob>()
  for (const batch of batches(paths, (path) => path.length + 3, MAX_ARGUMENT_CHARS)) {
    const records = yield* askGit(git, ['--literal-pathspecs', 'ls-tree', '-r', '-l', '-z', commit, '--', ...batch])
    if (!records) return undefined
    for (const record of records) {
      const [, mode, oid = '', size, path] = /^(\d+) blob (\w+) +(\d+)\t(.+)$/s.exec(record) ?? []
      if (!path) continue
      blobs.set(path, { path, oid, isLink: mode === '120000', isExecutable: mode === '100755', size: Number(size) })
    }
  }
  const wanted = paths
    .flatMap((path) => blobs.get(path) ?? [])
    .filter((blob) => !blob.isLink && blob.size <= MAX_FILE_BYTES && isWanted(blob.path))
  const fit = wanted.filter(({ path }) => !UNFIT_FOR_BATCH.test(path))
  for (const batch of batches(fit, ({ size }) => size, MAX_BATCH_BYTES)) yield* readBatch(git, batch)
  for (const blob of wanted.filter(({ path }) => UNFIT_FOR_BATCH.test(path))) {
    const { status, stdout } = yield* runGit(git, ['cat-file', '--filters', `--path=${blob.path}`, blob.oid])
    if (status === 0) blob.bytes = stdout
  }
  return blobs
}

/** Git's own header gives the size before filtering, so the contents are told apart by a random line. */
function* readBatch(git: Git, blobs: Blob[]): Task<void> {
  const marker = `next-${Math.random()}-${Math.random()}`
  const input = blobs.map(({ oid, path }) => `${oid} ${path}\n`).join('')
  const { status, stdout } = yield* runGit(git, ['cat-file', `--batch=${marker}`, '--filters'], input)
  const contents: Buffer[] = []
  for (let start = stdout.indexOf(marker); start >= 0;) {
    const next = stdout.indexOf(marker, start + 1)
    if (next >= 0 || status === 0) contents.push(stdout.subarray(start + marker.length + 1, next < 0 ? -1 : next - 1))
    start = next
  }
  contents.forEach((bytes, index) => (blobs[index]!.bytes = bytes))
}

function batches<Item>(items: Item[], weigh: (item: Item) => number, limit: number): Item[][] {
  const all: Item[][] = []
  let weight = Infinity
  for (const item of items) {
    weight += weigh(item)
    if (weight > limit) {
      all.push([])
      weight = weigh(item)
    }
    all.at(-1)!.push(item)
  }
  return all
}

/** The text that HEAD has of a file. Undefined when it has none, or git gives no answer. */
export function committedText(file: string, { deadline }: { deadline: number }): string | undefined {
  const root = findCheckout(dirname(file))?.root
  if (root === undefined) return undefined
  const path = relativePath(root, file)
  const bytes = runSync(readCommitted({ root, deadline }, 'HEAD', [path], () => true))?.get(path)?.bytes
  return bytes && toReadable(bytes)
}
