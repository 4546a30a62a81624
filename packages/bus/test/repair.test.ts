import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { gunzipSync } from 'node:zlib'
import { DATABASE_FILE, repairStore } from '@agent-sync/bus'
import { codeOf } from '@agent-sync/contract'
import { LIVE_SOURCE } from '@agent-sync/contract/internal'
import { expect, it } from 'vitest'
import { cursor, entry, open, prompt, scratchFolder, sessionOf, T0, texts } from './scratch.ts'

const PAGE_BYTES = 4096
const NOTES = Array.from({ length: 200 }, (_, n) => `note-${n}-end ${'text '.repeat(20)}`)

/** A closed store with notes, a private session and, if `forgets`, a forgotten one. Forgetting moves every page. */
function filledStore({ forgets = true } = {}) {
  const folder = scratchFolder()
  const bus = open(folder)
  const live = { participant: 'dsh', sourceId: LIVE_SOURCE }
  bus.append(NOTES.map((text, n) => entry({ kind: 'note', key: `n${n}`, ts: T0 + n, text }, live)))
  bus.commit(cursor(), [prompt('private'), prompt('forgotten', T0, { sessionId: 'b' })])
  bus.privacy.setMode(sessionOf(bus), 'off', T0 + 1)
  if (forgets) bus.privacy.forget({ session: sessionOf(bus, 'b') })
  bus.close()
  const path = join(folder, DATABASE_FILE)
  return { folder, path, sound: readFileSync(path) }
}

function withGarbage(file: Buffer, ...pages: number[]): Buffer {
  const damaged = Buffer.from(file)
  for (const page of pages) damaged.fill('garbage', page * PAGE_BYTES, (page + 1) * PAGE_BYTES)
  return damaged
}

function findings(folder: string): string[] {
  try {
    const bus = open(folder)
    const found = bus.checkIntegrity()
    bus.close()
    return found
  } catch (error) {
    expect(codeOf(error)).toBe('store-damaged')
    return ['it does not open']
  }
}

function repairAndRead(folder: string) {
  const repair = repairStore(folder)
  const bus = open(folder)
  expect(bus.checkIntegrity()).toEqual([])
  const notes = texts(bus, { text: 'note' }).toReversed()
  bus.append([prompt('private'), prompt('forgotten', T0, { sessionId: 'b' })])
  const shown = texts(bus, { kinds: ['prompt'] })
  const cursors = bus.cursors.heads()
  bus.close()
  return { ...repair, notes, shown, cursors }
}

const notesIn = (file: Buffer) => NOTES.filter((note) => file.includes(note))
const pageOf = (file: Buffer, text: string) => Math.floor(file.indexOf(text) / PAGE_BYTES)

it('keeps the damaged file, and every note outside the damaged pages', () => {
  const { folder, path, sound } = filledStore()
  const damaged = withGarbage(sound, pageOf(sound, 'note-40-'), pageOf(sound, 'note-160-'))
  writeFileSync(path, damaged)
  expect(findings(folder)).not.toEqual([])

  const { keptAs, ...result } = repairAndRead(folder)
  expect(result).toMatchObject({ notes: notesIn(damaged), damagedTables: ['events'], lostPrivacy: false })
  expect(result).toMatchObject({ shown: [], cursors: [] })
  expect(readFileSync(keptAs).equals(damaged)).toBe(true)
  expect(readdirSync(folder).toSorted()).toEqual([basename(keptAs), DATABASE_FILE])
})

it.each([true, false])('loses nothing with the first page, in a store that has forgotten something: %s', (forgets) => {
  const { folder, path, sound } = filledStore({ forgets })
  const damaged = withGarbage(sound, 0)
  writeFileSync(path, damaged)
  expect(() => open(folder)).toThrow(/is damaged .* left as it is.*doctor --repair/)

  const result = repairAndRead(folder)
  expect(result).toMatchObject({ notes: NOTES, damagedTables: [], shown: forgets ? [] : ['forgotten'] })
  expect(readFileSync(result.keptAs).equals(damaged)).toBe(true)
})

it('gives a sound store whichever page is damaged, and owns up to every loss', () => {
  const { folder, path, sound } = filledStore()
  for (let page = 0; page < sound.length / PAGE_BYTES; page++) {
    writeFileSync(path, withGarbage(sound, page))
    expect(findings(folder), `page ${page}`).not.toEqual([])
    const { notes, shown, damagedTables, lostPrivacy } = repairAndRead(folder)
    if (!damagedTables.includes('events')) expect(notes, `page ${page}`).toEqual(NOTES)
    if (!lostPrivacy) expect(shown, `page ${page}`).toEqual([])
  }
})

it('reads a file that was cut short up to the cut', () => {
  const { folder, path, sound } = filledStore()
  const cut = sound.subarray(0, pageOf(sound, 'note-150-') * PAGE_BYTES)
  writeFileSync(path, cut)
  expect(repairAndRead(folder).notes).toEqual(notesIn(cut))
})

it('finds and drops a garbled row, which SQLite does not notice', () => {
  const { folder, path, sound } = filledStore()
  writeFileSync(path, sound.toString('latin1').replaceAll('note-7-', '"""e-7-'), 'latin1')
  expect(findings(folder)).toEqual(['garbled text in events'])
  const bus = open(folder)
  expect(() => texts(bus)).toThrow(/damaged.*doctor --repair/)
  bus.close()
  expect(repairAndRead(folder)).toMatchObject({ notes: NOTES.toSpliced(7, 1), damagedTables: ['events'] })
})

it('starts anew beside a file of which nothing can be read, and says that modes are lost', () => {
  const { folder, path } = filledStore()
  writeFileSync(path, 'not a database at all')
  const result = repairAndRead(folder)
  expect(result).toMatchObject({ events: 0, lostPrivacy: true })
  expect(readFileSync(result.keptAs, 'utf8')).toBe('not a database at all')
})

it('salvages what a killed process left in the write-ahead log', () => {
  const { folder, path } = filledStore()
  const bus = open(folder)
  bus.append([prompt('note in the log', T0 + 999, { sessionId: 'c' })])
  const [file, log] = [readFileSync(path), readFileSync(`${path}-wal`)]
  bus.close()
  writeFileSync(path, withGarbage(file, 0))
  writeFileSync(`${path}-wal`, log)
  expect(repairAndRead(folder).notes).toEqual([...NOTES, 'note in the log'])
})

it('changes nothing while the store is open elsewhere, or is too new', () => {
  const { folder, path } = filledStore()
  const other = open(folder)
  expect(() => repairStore(folder, { waitMs: 10 })).toThrow(/open in another process. Close DSH/)
  other.close()

  const db = new DatabaseSync(path)
  db.exec("UPDATE meta SET value = '99' WHERE name = 'oldestReader'")
  db.close()
  expect(() => repairStore(folder)).toThrow(/Upgrade/)
  expect(readdirSync(folder)).toEqual([DATABASE_FILE])
})

it('repairs a store of format 1 whichever page is damaged, and owns up to every loss', () => {
  const sound = gunzipSync(readFileSync(join(import.meta.dirname, 'stores/format-1.sqlite.gz')))
  const folder = scratchFolder()
  mkdirSync(folder)
  let whole = 0
  for (let page = 0; page < sound.length / PAGE_BYTES; page++) {
    writeFileSync(join(folder, DATABASE_FILE), withGarbage(sound, page))
    const { damagedTables } = repairStore(folder)
    if (page === 0) expect(damagedTables).toEqual([])
    if (damagedTables.length > 0) continue
    const bus = open(folder)
    expect(texts(bus, { kinds: ['note'] }), `page ${page}`).toEqual(['Leave cart.ts to me'])
    expect(bus.sessions.state(sessionOf(bus, 'chat', 'dsh'), 'participants'), `page ${page}`).toEqual(['codex'])
    expect(bus.privacy.modeOf(sessionOf(bus, 'private', 'dsh')), `page ${page}`).toBe('off')
    bus.close()
    whole++
  }
  expect(whole).toBeGreaterThan(10)
})
