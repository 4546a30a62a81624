import type { Machine, SourceAdapter } from '../adapter.ts'

/** A sub-agent's file appears in its session's own folder, which leaves the project's folder untouched. */
export function withSubagentFolders(
  roots: (machine: Machine) => string[],
  folderOf: (path: string) => string | undefined = (path) => path.replace(/\.jsonl$/, ''),
): SourceAdapter['liveFolders'] {
  return (machine, _nowMs, livePaths) => [...roots(machine), ...livePaths.flatMap((path) => folderOf(path) ?? [])]
}
