// Undo in two steps: a plan, which writes no file of the project, and then its application.
import {
  chmodSync,
  chownSync,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  statSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { messageOf } from '@agent-sync/contract'
import { attempt } from '@agent-sync/contract/internal'
import { randomName } from './files.ts'
import { merge } from './merge.ts'
import { isUnder, realPath, relativePath, UNDO_SUFFIX } from './paths.ts'
import { whyNotUndoable, type Reason } from './reasons.ts'
import { idOf, type Store } from './store.ts'

import type { Change, Keeping, Place, Version } from './types.ts'
import { changeOf, contentOf, isSame, readContent, refusalOf, stateAt } from './versions.ts'

export interface UndoOptions extends Keeping {
  store: Store
  /** Saves nothing in the store either. Such a plan is only for showing. */
  dryRun?: boolean
}

export interface Undo {
  /** The undo as changes of its own, which can be undone in turn. */
  changes: Change[]
  leftAlone: (Place & { reason: Reason; /** The system's error, for an `unwritable` file. */ cause?: string })[]
  /** Files that are already as the undo would leave them. */
  alreadyUndone: Place[]
}

/** Undefined stands for no file. */
type Content = { bytes: Buffer; mode: number } | undefined

const NO_TEXT = new Set<Version['notKept']>(['large', 'binary', 'link', 'special'])

/** Takes changes oldest first. A file has all of its changes reversed, or is left alone. */
export function planUndo(changes: readonly Change[], options: UndoOptions): Undo {
  const { store, dryRun } = options
  const plan: Undo = { changes: [], leftAlone: [], alreadyUndone: [] }
  const byFile = Map.groupBy(changes, ({ root, path }) => resolve(root, path))
  // Where case is ignored, a file renamed from `a` to `A` has both names. Removing the new one would remove it.
  const aliased = new Set([...byFile.keys()].flatMap((file) => (realPath(file) === file ? [] : realPath(file))))
  const save = (content: Content, flush = false) => !content || store.save(idOf(content.bytes), content.bytes, flush)

  for (const [file, history] of byFile) {
    const place = { root: history[0]!.root, path: history[0]!.path }
    const lacking = history.map((change) => whyNotUndoable(change, store)).find(Boolean)
    const current = lacking ?? refusalOf(place, options) ?? readCurrent(place)
    const wanted = undone(history, current, store)
    if (typeof current === 'string') plan.leftAlone.push({ ...place, reason: current })
    else if (typeof wanted === 'string') plan.leftAlone.push({ ...place, reason: wanted })
    else if (isSame(asVersion(current), asVersion(wanted))) plan.alreadyUndone.push(place)
    else if (!wanted && aliased.has(file)) plan.leftAlone.push({ ...place, reason: 'redirected' })
    else if (!dryRun && !(save(current, true) && save(wanted))) plan.leftAlone.push({ ...place, reason: 'budget' })
    else plan.changes.push(changeOf(place, asVersion(current), asVersion(wanted)))
  }

  const deletions = plan.leftAlone.map(({ root, path }) => byFile.get(resolve(root, path))!.at(-1)!)
  const lost = deletions.flatMap(({ before, after }) => (after ? [] : (before ?? [])))
  const { renames = [], others = [] } = Object.groupBy(plan.changes, (change) =>
    removesOneOf(lost, change) ? 'renames' : 'others',
  )
  for (const { root, path } of renames) plan.leftAlone.push({ root, path, reason: 'renamed' })
  return { ...plan, changes: others }
}

/** Whether the undo may remove what one of these files was renamed to. A text that was never read could be any. */
function removesOneOf(lost: readonly Version[], { before, after }: Change): boolean {
  return !after && lost.some(({ id, notKept }) => (id ? id === before?.id : !NO_TEXT.has(notKept)))
}

/** Each file is replaced in one step, and only while the store has what it holds. Gives what was really done. */
export function applyUndo(plan: Undo, store: Store): Undo {
  const done: Undo = { changes: [], leftAlone: [...plan.leftAlone], alreadyUndone: [...plan.alreadyUndone] }
  const lost: Version[] = []
  for (const change of inOrder(plan.changes)) {
    const { root, path, before, after } = change
    try {
      const reason = removesOneOf(lost, change) ? 'renamed' : apply(change, store)
      if (reason) done.leftAlone.push({ root, path, reason })
      else done.changes.push(change)
    } catch (error) {
      done.leftAlone.push({ root, path, reason: 'unwritable', cause: messageOf(error) })
    }
    if (after && !before && done.changes.at(-1) !== change) lost.push(after)
  }
  return done
}

/** Removals come last, so that a rename undone halfway leaves both names. But those that are in the way come first. */
function inOrder(changes: Change[]): Change[] {
  const pathsOf = (some: Change[]) => new Set(some.map(({ path }) => path))
  const [writes, removals] = [changes.filter(({ after }) => after), changes.filter(({ after }) => !after)]
  const [written, removed] = [pathsOf(writes), pathsOf(removals)]
  const isBlocked =
    writes.some(({ path }) => isUnder(removed, path)) || removals.some(({ path }) => isUnder(written, path))
  return isBlocked ? [...removals, ...writes] : [...writes, ...removals]
}

function undone(history: Change[], current: Content | Reason, store: Store): Content | Reason {
  const undo = (content: Content | Reason) => history.reduceRight((at, change) => reverse(change, at, store), content)
  const result = undo(current)
  if (result !== 'clash' || typeof current === 'string') return result
  // Changes to the same lines clash when they are undone twice. If they can all be redone, that is what happened.
  const redone = history.reduce<Content | Reason>(
    (at, { before, after }) => reverse({ before: after, after: before }, at, store),
    current,
  )
  const again = undo(redone)
  return typeof again !== 'string' && isSame(asVersion(again), asVersion(current)) ? current : result
}

function reverse(
  { before, after }: Pick<Change, 'before' | 'after'>,
  current: Content | Reason,
  store: Store,
): Content | Reason {
  if (typeof current === 'string') return current
  const [old, written] = [before && contentOf(before, store), after && contentOf(after, store)]
  if ((before && !old) || (after && !written)) return 'expired'
  if (!before || !old) return !current || written?.equals(current.bytes) ? undefined : 'clash'
  if (!after || !written)
    return !current ? { bytes: old, mode: before.mode } : old.equals(current.bytes) ? current : 'clash'
  const bytes = current && merge(current.bytes, written, old)
  return bytes ? { bytes, mode: current.mode === after.mode ? before.mode : current.mode } : 'clash'
}

function readCurrent(place: Place): Content | Reason {
  const { root, path } = place
  if (!existsSync(root)) return 'unavailable'
  const state = stateAt(place)
  if (typeof state === 'object' && state.notKept) return state.notKept
  if (relativePath(root, realPath(resolve(root, path))) !== path) return 'redirected'
  if (typeof state === 'string') return state === 'unread' ? 'unavailable' : undefined
  const bytes = readContent(root, state)
  return bytes ? { bytes, mode: state.mode } : 'unavailable'
}

function asVersion(content: Content): Version | undefined {
  return content && { mode: content.mode, size: content.bytes.length, id: idOf(content.bytes) }
}

function apply(change: Change, store: Store): Reason | undefined {
  const { root, path, before, after } = change
  const file = resolve(root, path)
  const bytes = after && contentOf(after, store)
  if ((after && !bytes) || (before && !contentOf(before, store))) return 'expired'

  function obstacle(): Reason | undefined {
    const current = readCurrent(change)
    return typeof current === 'string' ? current : isSame(asVersion(current), before) ? undefined : 'busy'
  }

  let reason = obstacle()
  if (reason) return reason
  if (!after || !bytes) {
    unlinkSync(file)
    return undefined
  }
  if (stateAt(change) === 'folder') removeEmpty(file)
  mkdirSync(dirname(file), { recursive: true })
  const temporary = join(dirname(file), `.${randomName()}${UNDO_SUFFIX}`)
  store.withTemporary(temporary, () => {
    writeFileSync(temporary, bytes, { flag: 'wx', mode: 0o600, flush: true })
    const owner = statSync(before ? file : dirname(file))
    // Only root can keep another user's file theirs, and some disks have neither owners nor modes.
    attempt(() => chownSync(temporary, owner.uid, owner.gid))
    attempt(() => chmodSync(temporary, after.mode))
    // Flushing takes long enough for someone to save the file.
    reason = obstacle()
    if (!reason) renameSync(temporary, file)
  })
  return reason
}

/** Throws if the folder holds anything but empty folders. */
function removeEmpty(folder: string): void {
  const entries = readdirSync(folder, { withFileTypes: true })
  if (entries.every((entry) => entry.isDirectory())) for (const { name } of entries) removeEmpty(join(folder, name))
  rmdirSync(folder)
}
