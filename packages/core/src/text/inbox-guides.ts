// What leads a reader to its project's page in the inbox.
import { join } from 'node:path'
import type { ProjectActivity } from '@agent-sync/bus'
import { fileName, frame, pathKey } from '@agent-sync/contract'
import { countWithin, inline } from '@agent-sync/contract/internal'
import { hashText } from '@agent-sync/contract/parser'
import { worktreesOf } from '@agent-sync/workspace'
import { isLocal } from '../model/disk.ts'
import { ROUTES_FILE, SIGNATURE, writeOwnFile, writePage } from '../model/inbox-files.ts'
import type { Sync } from '../model/sync.ts'
import { MAX_INBOX_CHARS } from './inbox-page.ts'
import { HOOK_FILES } from './inbox-scripts.ts'

/** A folder that agents work in, and the name of its project's folder in the inbox. */
interface Route {
  folder: string
  name: string
}

/** Writes the index, signposts and scripts that lead a reader to its project's page. */
export function writeGuides(sync: Sync, root: string, readers: string[], projects: ProjectActivity[]): void {
  const routes = projects.flatMap((project) => routesTo(sync, project))
  const table = routes.map(({ folder, name }) => `${pathKey(folder)}\t${name}\n`)
  const hooks = join(sync.folder, 'hooks')
  writeOwnFile(join(root, ROUTES_FILE), `# ${SIGNATURE}\n${table.sort().join('')}`)
  for (const reader of readers) writePage(join(root, `${reader}.md`), signpost(root, hooks, reader, routes))
  for (const [name, text] of Object.entries(HOOK_FILES))
    writeOwnFile(join(hooks, name), text, { executable: name.endsWith('.sh') })
}

/** `routes` come latest first. They are shown sorted, so that not even their order tells of activity. */
function signpost(root: string, hooks: string, reader: string, routes: Route[]): string {
  const lines = routes.map(({ folder, name }) => `- ${inline(folder, 300)} → ${join(name, `${reader}.md`)}`)
  const intro = [
    '# agent-sync inbox',
    'Find the folder that you work in below, or the project that it lies in, and read the file beside it: it says what other agents did there. The other files are about other projects; leave them alone.',
    `The files are under ${root}`,
  ].join('\n\n')
  const cut = `Not all folders are listed. If yours is not, run read-inbox.sh or read-inbox.ps1 from ${hooks} in it, with the argument ${reader}.`
  const whole = 'If your folder is not listed, no agent has worked there lately.'

  const shown = countWithin(lines, MAX_INBOX_CHARS - frame(`${intro}\n\n\n\n${cut}\n`).length)
  const parts = [intro, lines.slice(0, shown).sort().join('\n'), shown < lines.length ? cut : whole]
  return `${frame(parts.filter(Boolean).join('\n\n'))}\n`
}

/** The project's own folder and its linked worktrees. */
function routesTo(sync: Sync, project: ProjectActivity): Route[] {
  return [project.path, ...(project.git && isLocal(project.path) ? worktreesOf(project.path) : [])]
    .filter((folder) => !/[\t\n]/.test(folder) && !sync.isExcluded(folder))
    .map((folder) => ({ folder, name: folderName(project) }))
}

/** In ASCII, so that a link to it survives any code page. */
export function folderName({ path, key }: ProjectActivity): string {
  const name = fileName(path)
    .replace(/[^\w-]+/g, '-')
    .replace(/^-|-$/g, '')
  return `${name.slice(0, 40) || 'project'}-${hashText(key).slice(0, 8)}`
}
