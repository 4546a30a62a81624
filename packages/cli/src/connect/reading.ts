// Whose sessions are read. `connect` and `disconnect` have the last word, over the `participants` setting.
import { join } from 'node:path'
import { asArray } from '@agent-sync/contract'
import { DEFAULT_SETTINGS, setConnected, type Sync } from '@agent-sync/core'
import type { Program } from '../hosts.ts'
import { type Report, reporting } from './report.ts'
import { EditedFile } from './settings-file.ts'

/** Switches the reading on or off, and says so in the last of the program's reports. */
export function setReading(sync: Sync, program: Program, isOn: boolean, reports: Report[], dryRun = false): Report[] {
  const { participant, label } = program
  const changes = sync.settings.participants.includes(participant) !== isOn
  const setting = reporting(participant, label, (report) => {
    if (!changes) return
    if (!dryRun) setConnected(sync, participant, isOn)
    const state = `Its sessions ${dryRun ? 'would' : 'will'} ${isOn ? 'be' : 'no longer be'} read.`
    report.note = isOn ? state : `${state} What is stored stays until you forget it.`
  })
  const last = reports.at(-1)
  return last && !setting.error ? reports.with(-1, { ...last, note: setting.note }) : [...reports, setting]
}

/** The programs in the `participants` setting that `disconnect` has switched off. */
export function disconnectedIn(folder: string): unknown[] {
  const read = (name: string) => new EditedFile(join(folder, name)).value
  const connected = read('connected.json')
  if (Object.keys(connected).length === 0) return []
  const included = asArray(read('config.json').participants ?? DEFAULT_SETTINGS.participants)
  return included.filter((name) => connected[name as string] === false)
}
