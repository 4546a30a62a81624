import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { fileURLToPath } from 'node:url'

/** What a session really did, from the script that drove it. The recordings' README defines each key. */
export interface Truth {
  sessionId: string
  cwd: string
  userMessages: string[]
  filesChanged: string[]
  commands: { command: string; exitCode: number | null }[]
  lastAssistantMessage: string | null
  openPlanItems: string[]
}

export interface Recording {
  /** As in `codex/0.177.4-direct`. */
  name: string
  path: string
  truth?: Truth
}

/** The session files in these folders of `recordings/`, at any depth. With no folder, all of them. */
export function listRecordings(...folders: string[]): Recording[] {
  return recordingsIn(folders, '.jsonl')
}

export function recordingsIn(folders: string[], extension: string): Recording[] {
  const root = fileURLToPath(new URL('../recordings', import.meta.url))
  return (folders.length > 0 ? folders : ['.'])
    .flatMap((folder) => filesIn(join(root, folder), extension))
    .map((path) => {
      const stem = path.slice(0, -extension.length)
      const name = relative(root, stem).replaceAll('\\', '/')
      const truthPath = `${stem}.truth.json`
      if (!existsSync(truthPath)) return { name, path }
      return { name, path, truth: JSON.parse(readFileSync(truthPath, 'utf8')) as Truth }
    })
}

function filesIn(folder: string, extension: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith(extension))
    .sort()
    .map((name) => join(folder, name))
}
