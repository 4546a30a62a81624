// The folder and the branch that a session works in.
import { asString } from '../json.ts'
import { isWindowsPath, pathKey } from '../paths.ts'
import { hashText } from '../text.ts'
import type { Entry } from './open-calls.ts'

const SWITCH = /\bgit (?:switch|checkout)\b/
const OTHER_FOLDER = /\b(?:cd|pushd|Set-Location|ssh|docker)\s| -C /
const SWITCHED = /^Switched to (?:a new |and reset )?branch '(.+)'\r?$/gm

/** Emits a move when the folder or the branch changes. Its key does not depend on where the read began. */
export function notePlace({ ts, state, sink }: Entry, cwd: string, branch?: string): void {
  const place = hashText(`${isWindowsPath(cwd) ? pathKey(cwd) : cwd} ${branch ?? ''}`)
  if (state.place !== undefined && state.place !== place)
    sink.emit({ key: `move:${place}`, kind: 'session', ts, cwd, late: true, moved: true, branch })
  state.place = place
  state.cwd = cwd
}

/** Whether a command may switch the branch of the session's own folder, and of no other. */
export function maySwitch({ state }: Entry, command = '', cwd = state.cwd ?? ''): boolean {
  return SWITCH.test(command) && !OTHER_FOLDER.test(command) && pathKey(cwd) === pathKey(state.cwd ?? '')
}

/** Most programs log no branch, but git says which it has switched to. */
export function readSwitch(entry: Entry, output = ''): void {
  const branch = [...output.matchAll(SWITCHED)].at(-1)?.[1]
  if (branch && entry.state.cwd) notePlace(entry, entry.state.cwd, branch)
}

/** A logged branch. A detached checkout is logged as `HEAD`. */
export function asBranch(value: unknown): string | undefined {
  return (value !== 'HEAD' && asString(value)) || undefined
}
