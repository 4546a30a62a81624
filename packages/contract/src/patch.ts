// The `apply_patch` format, which Codex defined.
import type { FilePatch } from './envelope.ts'
import { filePatch } from './parser/hunks.ts'
import { resolvePath } from './paths.ts'

interface Section {
  action: string
  path: string
  body: string
}

const HEADER = /(?:^|\n)\*\*\* (Add File|Update File|Delete File|Move to): ([^\r\n]+)/g

function sectionsOf(patch: string, cwd: string): Section[] {
  return [...patch.matchAll(HEADER)].map(({ 0: header, 1: action, 2: name, index }, at, all) => ({
    action: action!,
    path: resolvePath(cwd, name!.trim()),
    body: patch.slice(index + header.length, all[at + 1]?.index),
  }))
}

function pathsOf(sections: readonly Section[]): { paths: string[]; removed?: string[] } {
  const removed = new Set<string>()
  for (const [at, { action, path }] of sections.entries()) {
    if (action === 'Move to' && at > 0) removed.add(sections[at - 1]!.path)
    if (action === 'Delete File') removed.add(path)
    else removed.delete(path)
  }
  const paths = sections.map(({ path }) => path)
  return removed.size > 0 ? { paths, removed: [...removed] } : { paths }
}

/** The files that a patch changes, with both ends of a move, and those of them that are gone afterwards. */
export function patchPaths(patch: string, cwd: string): { paths: string[]; removed?: string[] } {
  return pathsOf(sectionsOf(patch, cwd))
}

/** The same with each file's hunks. Adding a file is a `rewrite`, since it overwrites one that exists. */
export function describePatch(patch: string, cwd: string) {
  const sections = sectionsOf(patch, cwd)
  const patches: FilePatch[] = []
  for (const { path, body } of sections) {
    const lines = /^\r?\n([^]*?)(?:\r?\n\*\*\* End Patch|$)/.exec(body)?.[1]?.replaceAll('\n*** End of File', '')
    if (lines && !lines.startsWith('***'))
      patches.push(filePatch(path, lines.startsWith('@@') ? lines : `@@\n${lines}`))
  }
  const rewrite = sections.some(({ action }) => action === 'Add File') || undefined
  return { kind: 'edit', ...pathsOf(sections), rewrite, patches: patches.length > 0 ? patches : undefined } as const
}
