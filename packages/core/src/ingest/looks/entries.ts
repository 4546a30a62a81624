import { resolve } from 'node:path'
import type { Entry } from '@agent-sync/bus'
import { type Draft, redact, seal } from '@agent-sync/contract'
import { LIVE_SOURCE } from '@agent-sync/contract/internal'
import { type Change, diffOf, type Move, type Version } from '@agent-sync/workspace'
import { hunksOf, keptVersions, nameVersion, nobodyIn } from '../../model/changes.ts'
import { CHANGE_MARK } from '../../model/marks.ts'
import type { Sync } from '../../model/sync.ts'
import { toEntries } from '../entries.ts'
import type { Found } from './state.ts'

const COMMIT_CHARS = 10

/** What a look found, as the bus takes it. */
export function entryOf(sync: Sync, found: Found): Entry {
  const { key, ts, certain, call } = found
  const { root } = 'change' in found ? found.change : found.move
  const facts = 'change' in found ? describeChange(sync, found) : describeMove(found.move)
  const stamp = { ...(found.author ?? nobodyIn(sync, root)), sourceId: LIVE_SOURCE, cwd: root }
  const [entry] = toEntries(sync, [seal({ ...facts, key, ts, certain, call } as Draft, stamp)]) as [Entry]
  return { ...entry, marks: [...(entry.marks ?? []), CHANGE_MARK] }
}

/** The lines of an uncertain change may be the person's, and those of an undo are another's, so they are not stored. */
function describeChange(sync: Sync, { change, certain, undoes }: Extract<Found, { change: Change }>) {
  const store = keptVersions(sync)
  const path = resolve(change.root, change.path)
  const { added = 0, removed = 0, patch } = (store && diffOf(change, store)) ?? {}
  // The stored path of such a file names another one, which an undo must not write.
  const isRedacted = redact(path) !== path
  const name = (version?: Version) =>
    version && nameVersion(isRedacted ? { ...version, notKept: 'credential' } : version)
  const hunks = certain && !undoes && patch ? hunksOf(patch) : undefined
  const [before, after] = [change.before, change.after].map(name)
  return { kind: 'change', path, added, removed, patch: hunks, before, after, undoes }
}

function describeMove({ kind, from, to, files }: Move) {
  const isSameBranch = from.branch === to.branch
  const name = ({ branch, commit }: Move['to']) => (isSameBranch ? undefined : branch) ?? commit?.slice(0, COMMIT_CHARS)
  return { kind: 'checkout', action: kind, from: name(from), to: name(to), files }
}
