import { execFileSync } from 'node:child_process'
import * as fs from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { applyUndo, changesSince, diffOf, look, openStore, planUndo } from '@agent-sync/workspace'
import type { Change, LookOptions, StoreOptions } from '@agent-sync/workspace'
import { onTestFinished } from 'vitest'

export type Files = Record<string, string | Buffer | null>
export type Project = ReturnType<typeof createFolder>

export const isWindows = process.platform === 'win32'

const SETTINGS = [
  'user.name=Test',
  'user.email=test@example.com',
  'protocol.file.allow=always',
  'maintenance.auto=false',
].flatMap((setting) => ['-c', setting])

export function tempFolder(): string {
  const folder = fs.realpathSync.native(fs.mkdtempSync(join(tmpdir(), 'workspace-')))
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true }))
  return folder
}

/** Twenty numbered lines, with some replaced. */
export function lines(replaced: Record<number, string> = {}): string {
  return Array.from({ length: 20 }, (_, index) => `${replaced[index + 1] ?? `line ${index + 1}`}\n`).join('')
}

export function createFolder(files: Files = {}, storeOptions?: StoreOptions, root = tempFolder()) {
  const store = openStore(join(tempFolder(), 'versions'), storeOptions)
  const at = (path: string) => join(root, path)
  const unhurried = () => ({ store, deadline: Date.now() + 50_000 })

  function write(files: Files): void {
    for (const [path, content] of Object.entries(files)) {
      fs.mkdirSync(dirname(at(path)), { recursive: true })
      if (content === null) fs.rmSync(at(path), { recursive: true, force: true })
      else fs.writeFileSync(at(path), content)
    }
  }

  /** The first look passes through JSON, as it does between two hooks. */
  function during(call: Files | (() => unknown), options: LookOptions = {}) {
    const before = JSON.parse(JSON.stringify(look(root, { ...unhurried(), ...options })))
    if (typeof call === 'function') call()
    else write(call)
    return changesSince(before, { ...unhurried(), ...options })
  }

  const git = (command: string) =>
    execFileSync('git', [...SETTINGS, ...command.split(' ')], { cwd: root, encoding: 'utf8', stdio: 'pipe' }).trim()

  write(files)
  return {
    root,
    store,
    at,
    write,
    during,
    git,
    read: (path: string) => (fs.existsSync(at(path)) ? fs.readFileSync(at(path), 'utf8') : null),
    commit(files: Files = {}) {
      write(files)
      git('add -A')
      git('commit -q --allow-empty -m work')
    },
    undo: (changes: Change[]) => applyUndo(planUndo(changes, { store }), store),
    /** Each change as `modified a.txt +1 -1`, or with the reason for having no diff. */
    summary: ({ changes }: { changes: Change[] }) =>
      changes.map((change) => {
        const diff = diffOf(change, store)
        const detail = diff ? `+${diff.added} -${diff.removed}` : (change.after?.notKept ?? change.before?.notKept)
        return `${change.kind} ${change.path} ${detail}`
      }),
    stored: () => (fs.existsSync(store.folder) ? Object.values(contentsOf(store.folder)).join('\n') : ''),
  }
}

export function createRepository(files: Files = {}, initFlags = ''): Project {
  const project = createFolder()
  project.git(`init -q -b main ${initFlags}`.trim())
  project.git('config core.autocrlf false')
  project.commit(files)
  return project
}

/** Every file's mode and bytes. */
export function contentsOf(folder: string): Record<string, string> {
  const files = fs.readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())
  const paths = files.map(({ parentPath, name }) => join(parentPath, name))
  return Object.fromEntries(paths.map((path) => [path, `${fs.statSync(path).mode} ${fs.readFileSync(path, 'latin1')}`]))
}

export const hasReftable = (() => {
  const [major = 0, minor = 0] = execFileSync('git', ['--version'], { encoding: 'utf8' }).match(/\d+/g)!.map(Number)
  return major > 2 || minor >= 45
})()
