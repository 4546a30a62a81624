import { resolvePath } from './paths.ts'

const HEADER = /(?:^|\n)\*\*\* (Add File|Update File|Delete File|Move to): ([^\r\n]+)/g

/** The files that an `apply_patch` text changes, with both ends of a move, and those of them that it removes. */
export function patchPaths(patch: string, cwd: string): { paths: string[]; removed?: string[] } {
  const paths: string[] = []
  const removed: string[] = []
  for (const [, action, name] of patch.matchAll(HEADER)) {
    const path = resolvePath(cwd, name!.trim())
    const previous = paths.at(-1)
    if (action === 'Delete File') removed.push(path)
    if (action === 'Move to' && previous !== undefined && previous !== path) removed.push(previous)
    paths.push(path)
  }
  return removed.length > 0 ? { paths, removed } : { paths }
}
