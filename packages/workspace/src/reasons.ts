import type { Store } from './store.ts'
import type { Change, NotKept } from './types.ts'

/** Why a change cannot be undone, or a file was left alone. */
export type Reason = NotKept | 'expired' | 'clash' | 'redirected' | 'renamed' | 'busy' | 'unwritable'

const EXPLANATIONS: Record<Reason, string> = {
  large: 'the file is larger than 1 MB',
  binary: 'the file is not text',
  ignored: 'ignored files are not copied',
  credential: 'files named like credentials are not copied',
  refused: 'the file is private or excluded',
  outside: 'the file is not in a project folder',
  link: 'it is a symbolic link',
  special: 'it is not a plain file',
  budget: 'there was no time or room to copy the file',
  off: 'keeping versions is turned off',
  committed: 'its version was not fetched from git',
  unavailable: 'the file could not be read',
  expired: 'its copy has expired or was erased',
  clash: 'later changes to the file clash with the undo',
  redirected: 'its path now leads somewhere else',
  renamed: 'it may be the new name of a file that cannot be brought back',
  busy: 'the file changed while the undo was being prepared',
  unwritable: 'the file could not be written',
}

/** A clause that can follow "because". */
export function explain(reason: Reason): string {
  return EXPLANATIONS[reason]
}

/** Judged by the kept versions alone. Only a plan can tell whether later work clashes. */
export function whyNotUndoable({ before, after }: Change, store: Store | undefined): Reason | undefined {
  const versions = [before, after].filter((version) => version !== undefined)
  const notKept = versions.find((version) => version.notKept)?.notKept
  if (notKept || !store) return notKept ?? 'off'
  return versions.every(({ id }) => id && store.has(id)) ? undefined : 'expired'
}
