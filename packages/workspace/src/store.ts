// Copies of file versions, named by a hash of their content. Any number of processes may share the folder.
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  statSync,
  unlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { attempt, DAY_MS, MINUTE_MS } from '@agent-sync/contract/internal'
import { namesIn, randomName } from './files.ts'
import { UNDO_SUFFIX } from './paths.ts'
import { isText } from './text.ts'
import type { Change, Look } from './types.ts'

export interface StoreOptions {
  maxBytes?: number
  /** Counted from the last time that a look saw the version. */
  maxAgeMs?: number
  /** Keep small files that are not text, too. */
  binaries?: boolean
}

export type Store = ReturnType<typeof openStore>

/** A copy used so lately may belong to a call that still runs, so it does not make room for another. */
const IN_USE_MS = 10 * MINUTE_MS
const BLOCK_BYTES = 4096
const ID = /^[0-9a-f]{32}$/
const PRIVATE = { mode: 0o600 }

export function idOf(bytes: Buffer): string {
  return process.getBuiltinModule('node:crypto').hash('sha256', bytes).slice(0, 32)
}

/** The ids of the copies that these changes and looks rest on. */
export function idsOf(records: Iterable<Change | Look>): string[] {
  const versions = [...records].flatMap((record) => ('files' in record ? record.files : [record.before, record.after]))
  return [...new Set(versions.flatMap((version) => (version?.id && !version.notKept ? version.id : [])))]
}

/** Touches the disk only when it is used. */
export function openStore(folder: string, options: StoreOptions = {}) {
  const { maxBytes = 500_000_000, maxAgeMs = 7 * DAY_MS, binaries = false } = options
  const [copies, stamps, pending] = [join(folder, 'copies'), join(folder, 'stamps'), join(folder, 'pending')]
  /** One byte for each block in use. Appending is atomic, so processes keep the count together without a lock. */
  const usage = join(folder, 'usage')
  const pruned = join(folder, 'pruned')
  const maxBlocks = Math.floor(maxBytes / BLOCK_BYTES)
  let fullUntilMs = 0

  const copyOf = (id: string) => join(copies, ID.test(id) ? id : 'invalid')
  const pendingName = () => join(pending, `${process.pid}-${randomName()}`)

  function write(file: string, content: Buffer | string, flush = false): void {
    const temporary = pendingName()
    try {
      for (const parent of [pending, dirname(file)]) mkdirSync(parent, { recursive: true, mode: 0o700 })
      writeFileSync(temporary, content, { ...PRIVATE, flush })
      renameSync(temporary, file)
    } catch (error) {
      remove(temporary)
      throw error
    }
  }

  /** Removes what killed processes left half written, here and beside the files that they were restoring. */
  function removeLeftovers(): void {
    for (const name of namesIn(pending)) {
      const file = join(pending, name)
      if (isRunning(Number.parseInt(name)) && ageOf(file) < IN_USE_MS) continue
      const restoring = name.endsWith(UNDO_SUFFIX) && attempt(() => readFileSync(file, 'utf8'))
      if (restoring && restoring.endsWith(UNDO_SUFFIX)) remove(restoring)
      remove(file)
    }
  }

  /** Removes the unwanted and the expired, and then the least lately used until `blocks` are left. */
  function sweep(blocks: number, isUnwanted?: (id: string) => boolean): void {
    if (!existsSync(folder)) return
    removeLeftovers()
    for (const name of namesIn(stamps))
      if (isUnwanted || ageOf(join(stamps, name)) > maxAgeMs) remove(join(stamps, name))
    const all = namesIn(copies).map((id) => ({ id, stats: stat(join(copies, id)) }))
    let used = 0
    let isFull = false
    for (const { id, stats } of all.sort((a, b) => (b.stats?.mtimeMs ?? 0) - (a.stats?.mtimeMs ?? 0))) {
      const [ageMs, size] = [Date.now() - (stats?.mtimeMs ?? 0), blocksOf(stats?.size ?? 0)]
      isFull ||= used + size > (ageMs < IN_USE_MS ? maxBlocks : blocks)
      // Erasing is a promise to the user, so there a failure is thrown.
      if (stats && isUnwanted?.(id)) unlinkSync(join(copies, id))
      else if (isFull || ageMs > maxAgeMs) remove(join(copies, id))
      else used += size
    }
    attempt(() => write(usage, Buffer.alloc(used)))
    attempt(() => write(pruned, ''))
  }

  function makeRoom(blocks: number): boolean {
    const fits = () => (stat(usage)?.size ?? 0) + blocks <= maxBlocks
    if (fits() && ageOf(pruned) < DAY_MS) return true
    if (Date.now() < fullUntilMs) return false
    sweep(fits() ? maxBlocks : maxBlocks * 0.8 - blocks)
    if (!fits()) fullUntilMs = Date.now() + MINUTE_MS
    return fits()
  }

  function renew(id: string): boolean {
    const ageMs = ageOf(copyOf(id))
    if (ageMs > MINUTE_MS) attempt(() => utimesSync(copyOf(id), new Date(), new Date()))
    return ageMs < Infinity
  }

  function read(id: string): Buffer | undefined {
    const bytes = attempt(() => readFileSync(copyOf(id)))
    return bytes && idOf(bytes) === id ? bytes : undefined
  }

  return {
    folder,
    has: (id: string): boolean => existsSync(copyOf(id)),
    /** Undefined when the copy is gone, or was damaged. */
    read,
    erase(ids: Iterable<string>): void {
      const unwanted = new Set(ids)
      sweep(maxBlocks, (id) => unwanted.has(id))
    },
    keepOnly(ids: Iterable<string>): void {
      const wanted = new Set(ids)
      sweep(maxBlocks, (id) => !wanted.has(id))
    },
    /** Applies the limits of age and size. Saving does so too, once a day and when the store is full. */
    prune: (): void => sweep(maxBlocks),

    /** @internal */
    accepts: (bytes: Buffer): boolean => binaries || isText(bytes),
    /** @internal False when there is no room. With `flush`, the copy outlasts a power cut. */
    save(id: string, bytes: Buffer, flush = false): boolean {
      const isThere = stat(copyOf(id))?.size === bytes.length
      if (isThere && !flush) return renew(id)
      const saved = attempt(() => {
        mkdirSync(folder, { recursive: true, mode: 0o700 })
        const blocks = isThere ? 0 : blocksOf(bytes.length)
        if (!makeRoom(blocks)) return false
        appendFileSync(usage, Buffer.alloc(blocks), PRIVATE)
        write(copyOf(id), bytes, flush)
        return true
      })
      return saved ?? false
    },
    /** @internal Whether the copy exists. Its age starts again. */
    renew,
    /** @internal What earlier looks at a folder found behind each stamp, so that it is not read again. */
    readStamps(key: string): Map<string, string> {
      const parse = () => new Map(JSON.parse(readFileSync(join(stamps, key), 'utf8')) as [string, string][])
      return attempt(parse) ?? new Map()
    },
    /** @internal */
    writeStamps(key: string, known: Map<string, string>): void {
      attempt(() => write(join(stamps, key), JSON.stringify([...known])))
    },
    /** @internal Runs `work`, which may create `temporary`. That is removed afterwards, or by a later run after a kill. */
    withTemporary(temporary: string, work: () => void): void {
      removeLeftovers()
      const note = pendingName() + UNDO_SUFFIX
      write(note, temporary)
      try {
        work()
      } finally {
        remove(temporary)
        remove(note)
      }
    },
  }
}

const blocksOf = (bytes: number) => Math.max(1, Math.ceil(bytes / BLOCK_BYTES))
const stat = (file: string) => attempt(() => statSync(file, { throwIfNoEntry: false }))
const ageOf = (file: string) => Date.now() - (stat(file)?.mtimeMs ?? -Infinity)
const remove = (file: string) => attempt(() => unlinkSync(file))
const isRunning = (pid: number) => attempt(() => process.kill(pid, 0)) ?? false
