// Another program's settings. They may hold its tokens, so no message quotes them.
import { accessSync, constants, existsSync, lstatSync, mkdirSync, readFileSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { type JsonObject, messageOf, SyncError } from '@agent-sync/contract'
import { isObject } from '@agent-sync/contract/parser'
import { removePath } from '@agent-sync/core'
import { writeFileSync as replaceFile } from 'atomically'
import type { KeyPath, TextFormat } from './text-format.ts'

/** A file's text and its value, kept in step. Nothing reaches the disk before `save`. */
export class SettingsFile {
  readonly path: string
  readonly backupPath: string
  readonly #format: TextFormat
  readonly #original: string | undefined
  readonly #bom: string
  #text: string
  #value: JsonObject

  constructor(path: string, format: TextFormat) {
    this.path = path
    this.backupPath = `${path}.agent-sync-backup`
    this.#format = format
    this.#original = readText(path)
    this.#bom = this.#original?.startsWith('\uFEFF') ? '\uFEFF' : ''
    this.#text = this.#original?.slice(this.#bom.length) ?? ''
    this.#value = this.#parse()
  }

  get value(): JsonObject {
    return this.#value
  }

  get exists(): boolean {
    return this.#original !== undefined
  }

  get isChanged(): boolean {
    return this.#bom + this.#text !== (this.#original ?? '')
  }

  get(path: KeyPath): unknown {
    return path.reduce<unknown>((outer, key) => (outer as JsonObject | undefined)?.[key], this.#value)
  }

  set(path: KeyPath, value: unknown): void {
    for (const [depth, key] of path.entries()) {
      const parent = this.get(path.slice(0, depth))
      if (parent !== undefined && !(typeof key === 'number' ? Array.isArray(parent) : isObject(parent)))
        throw refusal(
          this.path,
          `"${path.slice(0, depth).join('.')}" is not ${typeof key === 'number' ? 'a list' : 'an object'}`,
        )
    }
    this.#take(this.#format.set(this.#text, path, value))
    if (JSON.stringify(this.get(path)) !== JSON.stringify(value))
      throw refusal(this.path, `a key of "${path.join('.')}" is there twice`)
  }

  remove(path: KeyPath): void {
    this.#take(this.#format.remove(this.#text, path))
  }

  /** The file as it was before our first change, if that is known. */
  readBackup(): SettingsFile | undefined {
    return existsSync(this.backupPath) ? new SettingsFile(this.backupPath, this.#format) : undefined
  }

  /** Takes the other's text if the two differ in white space alone. */
  restoreFrom(other: SettingsFile): boolean {
    const essence = (file: SettingsFile) => (file.isBlank ? '' : file.#text.replace(/\s/g, ''))
    const isSame = essence(this) === essence(other) && isDeepStrictEqual(this.value, other.value)
    if (isSame) this.#take(other.#text)
    return isSame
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
    if (this.#original === undefined) removePath(this.backupPath)
    else replaceFile(this.backupPath, this.#original, { mode: statSync(this.path).mode & 0o600 })
  }

  /** Replaces the file at one stroke. It follows a symbolic link, and keeps the mode and the owner. */
  save(): void {
    mkdirSync(dirname(this.path), { recursive: true })
    replaceFile(this.path, this.#bom + this.#text, this.exists ? {} : { mode: 0o600 })
  }

  /** Whether nothing is left, not even a comment. */
  get isBlank(): boolean {
    return /^[\s{}]*$/.test(this.#text)
  }

  #take(text: string): void {
    this.#text = text
    this.#value = this.#parse()
  }

  #parse(): JsonObject {
    let value: unknown
    try {
      value = this.#format.parse(this.#text)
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
