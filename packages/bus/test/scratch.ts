import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { type Bus, type BusOptions, type Entry, type EventQuery, openBus, searchableText } from '@agent-sync/bus'
import { type Draft, seal } from '@agent-sync/contract'
import type { Cursor, Stamp } from '@agent-sync/contract/internal'
import { hashText } from '@agent-sync/contract/parser'
import { onTestFinished } from 'vitest'

export const T0 = Date.UTC(2026, 0, 1)

/** A data folder that does not exist yet. */
export function scratchFolder(): string {
  const parent = mkdtempSync(join(tmpdir(), 'agent-sync-bus-'))
  onTestFinished(() => rmSync(parent, { recursive: true, force: true }))
  return join(parent, 'data')
}

export function open(folder = scratchFolder(), options?: BusOptions): Bus {
  const bus = openBus(folder, options)
  onTestFinished(() => bus.close())
  return bus
}

/** Of Codex session `a` in `/shop`, unless `stamp` says otherwise. */
export function entry(draft: Draft, stamp: Partial<Stamp> = {}): Entry {
  const envelope = seal(draft, { participant: 'codex', sessionId: 'a', sourceId: 'file', cwd: '/shop', ...stamp })
  const { cwd } = envelope
  return cwd ? { envelope, home: { project: { key: cwd, path: cwd, git: true }, excluded: false } } : { envelope }
}

export function prompt(text: string, ts = T0, stamp?: Partial<Stamp>): Entry {
  return entry({ kind: 'prompt', key: `${ts}:${hashText(text)}`, ts, text }, stamp)
}

export function cursor(changes: Partial<Cursor> = {}): Cursor {
  const counts = { lines: 1, damaged: 0, tooLong: 0, unknown: {} }
  const forward = { checkpoint: { offset: 10, state: { sessionId: 'a' }, counts }, fingerprint: 'f' }
  const file = { participant: 'codex', sourceId: 'file', path: '/a.jsonl', inode: '1', stamp: 's', tailStamp: 's' }
  return { ...file, parserVersion: 1, lastTs: T0, revision: 0, forward, ...changes }
}

export function sessionOf(bus: Bus, sessionId = 'a', participant = 'codex') {
  return bus.sessions.find({ participant, sessionId })!
}

/** The texts of the hits, newest first. */
export function texts(bus: Bus, query: Partial<EventQuery> = {}): string[] {
  const events = bus.events.search({ limit: 100_000, ...query })
  return events.map(({ envelope }) => searchableText(envelope)).filter(Boolean)
}

/** Every byte in the folder, as text. Reading the database drops this process's locks, so do it last. */
export function bytesIn(folder: string): string {
  return readdirSync(folder)
    .map((name) => readFileSync(join(folder, name), 'utf8'))
    .join('\n')
}
