// Another program's settings. They may hold its tokens, so no message quotes them.
import { accessSync, constants, existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { type JsonObject, messageOf, SyncError } from '@agent-sync/contract'
import type { JsonExtra, KeyPath, SettingsFile } from '@agent-sync/contract/host'
import { isObject } from '@agent-sync/contract/parser'
import { removePath } from '@agent-sync/core'
import { writeFileSync as replaceFile } from 'atomically'
import { json, lineWith } from './json-text.ts'
import type { TextFormat } from './text-format.ts'
import { toml } from './toml-text.ts'

/** Nothing reaches the disk before `save`. */
export class EditedFile implements SettingsFile {
  readonly path: string
  readonly backupPath: string
  text: string
  /** The file as it was before `connect`, if that is known. `remove` leaves the lists and objects that it had. */
  beforeConnect: EditedFile | undefined
  readonly #format: TextFormat
  readonly #saved: string | undefined
  readonly #bom: string
  #parsed: { text: string; value: JsonObject } | undefined

  constructor(path: string, saved = readText(path)) {
    this.path = path
    this.backupPath = `${path}.agent-sync-backup`
    this.#format = path.endsWith('.toml') ? toml : json
    this.#saved = saved
    this.#bom = saved?.startsWith('\uFEFF') ? '\uFEFF' : ''
    this.text = saved?.slice(this.#bom.length) ?? ''
  }

  get realPath(): string {
    const folder = dirname(this.path)
    return join(existsSync(folder) ? realpathSync(folder) : folder, basename(this.path))
  }

  get exists(): boolean {
    return this.#saved !== undefined
  }

  get isChanged(): boolean {
    return this.#bom + this.text !== (this.#saved ?? '')
  }

  /** Whether nothing is left, not even a comment. */
  get isBlank(): boolean {
    return /^[\s{}]*$/.test(this.text)
  }

  get value(): JsonObject {
    if (this.#parsed?.text !== this.text) this.#parsed = { text: this.text, value: this.#parse() }
    return this.#parsed.value
  }

  get(path: KeyPath): unknown {
    return path.reduce<unknown>((outer, key) => (outer as JsonObject | undefined)?.[key], this.value)
  }

  set(path: KeyPath, value: unknown): void {
    for (const [depth, key] of path.entries()) {
      const parent = this.get(path.slice(0, depth))
      const [fits, wanted] =
        typeof key === 'number' ? [Array.isArray(parent), 'a list'] : [isObject(parent), 'an object']
      if (parent !== undefined && !fits)
        throw refusal(this.path, `"${path.slice(0, depth).join('.')}" is not ${wanted}`)
    }
    this.text = this.#format.set(this.text, path, value)
    if (JSON.stringify(this.get(path)) !== JSON.stringify(value))
      throw refusal(this.path, `a key of "${path.join('.')}" is there twice`)
  }

  remove(path: KeyPath): void {
    const outer = path.slice(0, -1)
    const isLast = outer.length > 0 && Object.keys(this.get(outer) ?? {}).length === 1
    if (isLast && this.beforeConnect?.get(outer) === undefined) this.remove(outer)
    else this.text = this.#format.remove(this.text, path)
  }

  /** Undefined unless this is a JSON file that has it. */
  lineWith(extra: JsonExtra): number | undefined {
    if (!this.path.endsWith('.json')) return undefined
    if (extra === 'byte order mark') return this.#bom ? 1 : undefined
    return lineWith(extra, this.text)
  }

  readBackup(): EditedFile | undefined {
    const text = readText(this.backupPath)
    return text === undefined ? undefined : new EditedFile(this.path, text)
  }

  /** Goes back to the text from before `connect` if the two differ in white space alone. */
  restore(): boolean {
    const other = this.beforeConnect
    const essence = (file: EditedFile) => (file.isBlank ? '' : file.text.replace(/\s/g, ''))
    if (!other || essence(this) !== essence(other) || !isDeepStrictEqual(this.value, other.value)) return false
    this.text = other.text
    return true
  }

  /** A rename would replace a file that its owner has made read-only. */
  assertWritable(): void {
    try {
      if (this.exists) accessSync(this.path, constants.W_OK)
    } catch (cause) {
      throw refusal(this.path, 'it is read-only', cause)
    }
  }

  backUp(): void {
    if (this.#saved === undefined) removePath(this.backupPath)
    else replaceFile(this.backupPath, this.#saved, { mode: statSync(this.path).mode & 0o600 })
  }

  /** Replaces the file at one stroke. It follows a symbolic link, and keeps the mode and the owner. */
  save(): void {
    mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 })
    replaceFile(this.path, this.#bom + this.text, this.exists ? {} : { mode: 0o600 })
  }

  #parse(): JsonObject {
    let value: unknown
    try {
      value = this.#format.parse(this.text)
    } catch (cause) {
      throw refusal(this.path, `it cannot be parsed (${messageOf(cause)})`)
    }
    if (isObject(value)) return value
    throw refusal(this.path, 'it does not hold an object')
  }
}

function readText(path: string): string | undefined {
  if (!lstatSync(path, { throwIfNoEntry: false })) return undefined
  if (!existsSync(path)) throw refusal(path, 'it is a link to a file that does not exist')
  const bytes = readFileSync(path)
  const text = bytes.toString()
  if (bytes.includes(0) || !bytes.equals(Buffer.from(text))) throw refusal(path, 'it is not saved as UTF-8')
  return text
}

function refusal(path: string, why: string, cause?: unknown): SyncError {
  return new SyncError('bad-setting', `${path} is left as it is: ${why}.`, { cause })
}
