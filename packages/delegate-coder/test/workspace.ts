import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, dirname, join, resolve } from 'node:path'
import { onTestFinished } from 'vitest'
import { resolveScope } from '../src/scope.ts'

/** A real folder with these files, inside a private parent, so that `../` paths are scratch too. */
export function createWorkspace(files: Record<string, string> = {}) {
  const parent = realpathSync.native(mkdtempSync(join(tmpdir(), 'delegate-')))
  onTestFinished(() => rmSync(parent, { recursive: true, force: true }))
  const root = join(parent, 'project')
  mkdirSync(root)
  const at = (path: string) => resolve(root, path)
  const write = (path: string, text: string) => {
    mkdirSync(dirname(at(path)), { recursive: true })
    writeFileSync(at(path), text)
  }
  for (const [path, text] of Object.entries(files)) write(path, text)
  const realPath = async (path: string) => realOf(at(path))
  return { at, write, realPath, scope: (...entries: string[]) => resolveScope(entries, realPath) }
}

function realOf(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : join(realOf(dirname(path)), basename(path))
}
