// How a change lies on the bus, and where its versions are.
import { join } from 'node:path'
import type { StoredEvent } from '@agent-sync/bus'
import type { EnvelopeOf } from '@agent-sync/contract'
import { DAY_MS, type SessionRef } from '@agent-sync/contract/internal'
import {
  type Change,
  changeOf,
  type NotKept,
  openStore,
  relativePath,
  type Store,
  toReadable,
  type Version,
} from '@agent-sync/workspace'
import { identify, USER } from './caller.ts'
import type { Sync } from './sync.ts'

export type ChangeEvent = StoredEvent<'change'>

export const VERSIONS_FOLDER = 'versions'
/** How long a change can be undone. */
export const KEPT_MS = 7 * DAY_MS

const NOBODY = 'unknown-'

const stores = new WeakMap<Sync, Store>()

export function openVersions(sync: Sync): Store {
  if (!stores.has(sync)) stores.set(sync, openStore(join(sync.folder, VERSIONS_FOLDER), { maxAgeMs: KEPT_MS }))
  return stores.get(sync)!
}

/** Undefined while `keepVersions` is off, and while wrong settings may hide such a wish. */
export function keptVersions(sync: Sync): Store | undefined {
  return sync.settings.keepVersions && !sync.settingsFault ? openVersions(sync) : undefined
}

/** The session that holds a project's changes with no author. It lies with the person's, so it is never a peer. */
export function nobodyIn(sync: Sync, root: string): SessionRef {
  return { participant: USER, sessionId: NOBODY + identify(sync, { participant: USER, cwd: root }).sessionId }
}

export function isAuthorless({ participant, sessionId }: SessionRef): boolean {
  return participant === USER && sessionId.startsWith(NOBODY)
}

export function isChange(event: StoredEvent): event is ChangeEvent {
  return event.envelope.kind === 'change'
}

/** The call during which a change was made. */
export function callOf({ bus }: Sync, change: EnvelopeOf<'change'>): StoredEvent | undefined {
  return change.call === undefined ? undefined : bus.events.find({ ...change, id: change.call })
}

/** What `undo` takes. `file` counts the files of an edit that only a transcript tells of. */
export function changeId({ id }: StoredEvent, file = 0): string {
  return id.toString(36) + (file > 0 ? `.${file}` : '')
}

export function parseChangeId(text: string): { event: number; file: number } | undefined {
  const [, event, file = '0'] = /^([0-9a-z]{1,11})(?:\.(\d{1,6}))?$/i.exec(text) ?? []
  return event === undefined ? undefined : { event: Number.parseInt(event, 36), file: Number(file) }
}

/** The changes that wrote this one's lines: itself, or those that an undo reverses. Undefined if one is hidden or gone. */
export function originsOf({ bus }: Sync, event: ChangeEvent): ChangeEvent[] | undefined {
  const { undoes } = event.envelope
  if (!undoes) return [event]
  const origins = bus.events.byIds(undoes.flatMap((id) => parseChangeId(id)?.event ?? [])).filter(isChange)
  return origins.length === undoes.length ? origins : undefined
}

export function nameVersion({ mode, size, id = '', notKept }: Version): string {
  return [mode.toString(8), size, notKept ? '' : id, notKept ?? ''].join(':')
}

function versionNamed(name: string): Version {
  const [mode = '', size, id, notKept] = name.split(':')
  const kept = notKept ? { notKept: notKept as NotKept } : { id }
  return { mode: Number.parseInt(mode, 8), size: Number(size), ...kept }
}

export function changeIn({ cwd: root, path, before, after }: EnvelopeOf<'change'>): Change {
  const [from, to] = [before, after].map((name) => (name ? versionNamed(name) : undefined))
  return changeOf({ root, path: relativePath(root, path) }, from, to)
}

/** A patch without its file header. */
export function hunksOf(patch: string): string {
  return patch.slice(patch.indexOf('\n@@') + 1)
}

/** Decoded as diffs are, with `\n` for each line end. Undefined once the version is no longer kept. */
export function keptText(sync: Sync, version: Pick<Version, 'id'> | undefined): string | undefined {
  const bytes = version?.id === undefined ? undefined : keptVersions(sync)?.read(version.id)
  return bytes && toReadable(bytes).replaceAll('\r\n', '\n')
}

/** The file's lines before a change. Empty once that version is no longer kept. */
export function linesBefore(sync: Sync, { envelope }: ChangeEvent): string[] {
  return keptText(sync, changeIn(envelope).before)?.split('\n') ?? []
}
