// Wires one installation of a program, or unwires it. If one of its files is refused, none is changed.
import { createHash } from 'node:crypto'
import { existsSync, statSync } from 'node:fs'
import { asObject } from '@agent-sync/contract'
import type { Finding, Machine, Part, Place } from '@agent-sync/contract/host'
import { removePath } from '@agent-sync/core'
import type { Program } from '../hosts.ts'
import { launcherAt, type Site } from './launcher.ts'
import { pluginLinkSource } from './plugin-link.ts'
import { type Change, type Report, reporting } from './report.ts'
import { askVersion } from './run.ts'
import { EditedFile } from './settings-file.ts'

export function installed({ host }: Program, machine: Machine): Place[] {
  return host.installations(machine).filter(({ folder }) => existsSync(folder))
}

/** Each part with its file. Parts in one file share it. */
function openParts(
  { participant, host }: Program,
  place: Place,
  site: Site,
  versionOf = askVersion,
): [Part, EditedFile][] {
  const files = new Map<string, EditedFile>()
  const open = (path: string) => files.get(path) ?? files.set(path, new EditedFile(path)).get(path)!
  const sha256 = (text: string) => createHash('sha256').update(text).digest('hex')
  const launcher = launcherAt(site)
  const pluginLink = () => pluginLinkSource({ participant, launcher, folder: site.folder })
  const parts = host.parts(place, {
    participant,
    platform: site.platform,
    launcher,
    open,
    sha256,
    versionOf,
    pluginLink,
  })
  return parts.map((part) => [part, open(part.path)])
}

function holds(part: Part, { path, text }: EditedFile): boolean {
  const copy = new EditedFile(path, text)
  part.uninstall(copy)
  return copy.isChanged
}

const findingCodeOf = ({ what }: Part) => (what === 'MCP server' ? 'mcp' : 'hooks')

/** We read more than some programs do, and what stands in a file that its program rejects does nothing. */
function inspectPart({ host, label }: Program, part: Part, file: EditedFile): Finding[] {
  const findings = part.inspect?.(file) ?? []
  const rejected = (part.install ? (host.rejectsInJson ?? []) : []).flatMap((extra) => {
    const line = file.lineWith(extra)
    return line ? `the ${extra} on line ${line}` : []
  })
  if (rejected.length === 0) return findings
  const message = `${label} cannot read ${file.path}, and so does not load our ${part.what}.`
  const fix = `Save ${file.path} without ${rejected.join(' and ')}, or ${label} cannot read it.`
  return [
    { code: findingCodeOf(part), level: 'problem', message, fix },
    ...findings.filter(({ level }) => level !== 'ok'),
  ]
}

export function wire(program: Program, place: Place, site: Site, { dryRun = false } = {}): Report {
  return reporting(program.participant, place.label, (report) => {
    const parts = openParts(program, place, site)
    const wired = new Set(parts.filter(([part, file]) => holds(part, file)).map(([, file]) => file))
    const { changes, steps } = edit(parts, (part, file) => part.install?.(file) ?? part.uninstall(file))
    const findings = parts.flatMap(([part, file]) => inspectPart(program, part, file))

    const changed = changedFiles(parts)
    // An update keeps the backup from before our first change.
    const backedUp = changed.filter((file) => !wired.has(file) || !existsSync(file.backupPath))
    for (const file of dryRun ? [] : changed) {
      if (backedUp.includes(file)) file.backUp()
      file.save()
    }
    report.changes = withBackups(
      changes,
      backedUp.filter(({ exists }) => exists),
    )
    report.steps = [...new Set([...restart(place, changed), ...findings.flatMap(({ fix }) => fix ?? []), ...steps])]
  })
}

export function unwire(program: Program, place: Place, site: Site, { dryRun = false } = {}): Report {
  return reporting(program.participant, place.label, (report) => {
    const parts = openParts(program, place, site, () => [])
    for (const file of new Set(parts.map(([, each]) => each))) {
      const backup = file.readBackup()
      // A backup that holds ours was made by an update.
      if (backup && !parts.some(([part, each]) => each === file && holds(part, backup))) file.beforeConnect = backup
    }
    const { changes, steps } = edit(parts, (part, file) => part.uninstall(file))

    const changed = changedFiles(parts)
    const removals = changes.filter(({ action }) => action === 'removed')
    if (!dryRun) for (const file of changed) saveUnwired(file, parts)
    report.changes = withBackups(removals, dryRun ? [] : changed.filter(({ backupPath }) => existsSync(backupPath)))
    report.steps = [...restart(place, changed), ...steps]
  })
}

/** `changedAt` is when the files that decide whether our hooks run were last written. */
export function inspect(program: Program, place: Place, site: Site): { findings: Finding[]; changedAt: number } {
  const parts = openParts(program, place, site)
  const findings = parts.flatMap(([part, file]) => {
    const message = `${file.path} holds a second copy of our ${part.what}.`
    const stray = { code: findingCodeOf(part), level: 'problem', message } as const
    return [...inspectPart(program, part, file), ...(!part.install && holds(part, file) ? [stray] : [])]
  })
  const files = parts.filter(([{ what }, file]) => what !== 'MCP server' && file.exists)
  return { findings, changedAt: Math.max(0, ...files.map(([, file]) => statSync(file.path).mtimeMs)) }
}

/** Applies an edit to each part, and tells what it came to. */
function edit(parts: [Part, EditedFile][], apply: (part: Part, file: EditedFile) => string[]) {
  const changes: Change[] = []
  const steps: string[] = []
  for (const [part, file] of parts) {
    const [text, wasThere] = [file.text, holds(part, file)]
    steps.push(...apply(part, file))
    const action = file.text === text ? 'unchanged' : !wasThere ? 'added' : holds(part, file) ? 'updated' : 'removed'
    if (part.install || action !== 'unchanged') changes.push({ what: part.what, action, path: file.path })
  }
  return { changes, steps }
}

function changedFiles(parts: [Part, EditedFile][]): EditedFile[] {
  const files = [...new Set(parts.map(([, file]) => file))].filter(({ isChanged }) => isChanged)
  for (const file of files) file.assertWritable()
  return files
}

/** Names each file's backup once, with its last change. */
function withBackups(changes: Change[], files: EditedFile[]): Change[] {
  return changes.map((change) => {
    const isLast = change === changes.findLast(({ path, action }) => path === change.path && action !== 'unchanged')
    return { ...change, backup: isLast ? files.find(({ path }) => path === change.path)?.backupPath : undefined }
  })
}

function restart({ label }: Place, changed: EditedFile[]): string[] {
  return changed.length > 0 ? [`Restart ${label} if it is open.`] : []
}

/** A file that nobody else has changed becomes what it was, or goes if we made it. Otherwise its first backup stays. */
function saveUnwired(file: EditedFile, parts: [Part, EditedFile][]): void {
  const isGone = !file.beforeConnect && file.isBlank
  const isRestored = isGone ? !hadOwnSettings(file, parts) : file.restore()
  if (!isRestored && !existsSync(file.backupPath)) file.backUp()
  if (isGone) removePath(file.path)
  else file.save()
  if (isRestored) removePath(file.backupPath)
}

/** Whether our entries had a key that `connect` does not write, such as a server's `env`. */
function hadOwnSettings(file: EditedFile, parts: [Part, EditedFile][]): boolean {
  const inFile = parts.flatMap(([part, each]) => (each === file ? part : []))
  if (inFile.some(({ what }) => what === 'plugin')) return false
  const fresh = new EditedFile(file.path, '')
  for (const part of inFile) part.install?.(fresh)
  const ours = keysIn(fresh.value)
  return keysIn((file.readBackup() ?? new EditedFile(file.path)).value).some((key) => !ours.includes(key))
}

function keysIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(keysIn)
  return Object.entries(asObject(value)).flatMap(([key, inner]) => [key, ...keysIn(inner)])
}
