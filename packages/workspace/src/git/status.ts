import { join, posix } from 'node:path'
import { relativePath } from '../paths.ts'
import { runSync, type Task } from '../task.ts'
import type { Head } from '../types.ts'
import { stashesOf, submodulesOf, unfinishedIn, type Checkout } from './checkout.ts'
import { recordsOf, runGit } from './run.ts'

export interface Status {
  heads: Head[]
  modified: string[]
  /** Those of `modified` that are in the index as they are on disk, or that a merge left in conflict. */
  staged: string[]
  untracked: string[]
  /** Untracked folders that are repositories of their own. */
  repositories: string[]
  ignored: string[]
}

export interface Uncommitted {
  /** Absolute. It may be a folder, which stands for all that is in it. */
  path: string
  state: 'modified' | 'untracked' | 'ignored'
}

const STATUS_MS = 2000
const STATUS = ['status', '--porcelain=v2', '-z', '--branch', '--no-ahead-behind', '--no-renames']
const LISTING = ['--untracked-files=all', '--ignored=matching', '--ignore-submodules=all']
/** How many fields come before the path, in the record of a changed file and of an unmerged one. */
const FIELDS: Record<string, number> = { 1: 8, u: 10 }

/** What is not as committed, submodules included, with tracked files first. Undefined when git gives no answer in time. */
export function uncommitted(checkout: Checkout, { deadline = Date.now() + STATUS_MS } = {}): Uncommitted[] | undefined {
  const status = runSync(readStatus(checkout, checkout.root, deadline))
  if (typeof status === 'string') return undefined
  const { modified, untracked, repositories, ignored } = status
  const as = (state: Uncommitted['state'], paths: string[]) =>
    paths.map((path) => ({ path: join(checkout.root, path), state }))
  return [...as('modified', modified), ...as('untracked', [...untracked, ...repositories]), ...as('ignored', ignored)]
}

/** Paths are relative to `root`. Git has `failed` when it is not installed, or will not work in this folder. */
export function* readStatus(checkout: Checkout, root: string, deadline: number): Task<Status | 'slow' | 'failed'> {
  const status: Status = { heads: [], modified: [], staged: [], untracked: [], repositories: [], ignored: [] }
  const checkouts = [checkout]
  for (const current of checkouts) {
    const exit = yield* runGit({ root: current.root, deadline }, [...STATUS, ...LISTING])
    if (exit.stopped) return 'slow'
    const folder = relativePath(root, current.root)
    if (exit.status !== 0) {
      if (current === checkout) return 'failed'
      status.repositories.push(folder)
      continue
    }
    const head: Head = { folder, stashes: yield* stashesOf(current, deadline) }
    const unfinished = unfinishedIn(current)
    status.heads.push(unfinished ? Object.assign(head, { unfinished }) : head)
    const locate = (path: string) => (folder === '' ? path : relativePath(root, posix.join(current.root, path)))
    for (const record of recordsOf(exit.stdout)) {
      addRecord(status, head, record, locate)
      yield
    }
    checkouts.push(...submodulesOf(current))
  }
  return status
}

function addRecord(status: Status, head: Head, record: string, locate: (path: string) => string): void {
  const type = record[0]!
  if (type === '?' || type === '!') {
    const isFolder = record.endsWith('/')
    const list = type === '!' ? status.ignored : isFolder ? status.repositories : status.untracked
    list.push(locate(record.slice(2, isFolder ? -1 : undefined)))
    return
  }
  const fields = record.split(' ')
  const [, name, value] = fields
  if (name === 'branch.oid' && value !== '(initial)') head.commit = value
  if (name === 'branch.head' && value !== '(detached)') head.branch = value
  const isSubmodule = value?.startsWith('S')
  if (!(type in FIELDS) || isSubmodule) return
  const path = locate(fields.slice(FIELDS[type]).join(' '))
  status.modified.push(path)
  if (type === 'u' || name!.endsWith('.')) status.staged.push(path)
}
