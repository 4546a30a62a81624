// Wires one installation of a program, or unwires it. If one of its files is refused, none is changed.
import { createHash } from 'node:crypto'
import { existsSync, realpathSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import type { Installation, Machine } from '@agent-sync/contract/host'
import { removePath } from '@agent-sync/core'
import type { Program } from '../hosts.ts'
import { hookCommand, mcpCommand, type Site } from './commands.ts'
import {
  addHooks,
  addServer,
  findHooks,
  findServer,
  mcpFileOf,
  openSettings,
  precedesOthers,
  removeHooks,
  removeServer,
} from './entries.ts'
import { type Change, hasChanged, type Report, reporting } from './report.ts'
import type { SettingsFile } from './settings-file.ts'

export function installed({ host }: Program, machine: Machine): Installation[] {
  return host.installations(machine).filter(({ folder }) => existsSync(folder))
}

export function wire(program: Program, installation: Installation, site: Site, { dryRun = false } = {}): Report {
  return reporting(program.participant, installation.label, (report) => {
    const hooks = openSettings(installation.hooksFile)
    const mcp = openSettings(mcpFileOf(installation))
    const edits = [
      { what: 'hooks', file: hooks, wasThere: findHooks(hooks, program).length > 0 },
      { what: 'MCP server', file: mcp, wasThere: findServer(mcp, program) !== undefined },
    ] as const
    addHooks(hooks, program, hookCommand(site, program))
    addServer(mcp, program, mcpCommand(site, program))
    for (const { file } of edits) if (file.isChanged) file.assertWritable()

    for (const { what, file, wasThere } of edits) {
      const action = !file.isChanged ? 'unchanged' : wasThere ? 'updated' : 'added'
      // An update keeps the backup from before our first change.
      const needsBackup = action === 'added' || (action === 'updated' && !existsSync(file.backupPath))
      if (needsBackup && !dryRun) file.backUp()
      if (file.isChanged && !dryRun) file.save()
      report.changes.push({
        what,
        action,
        path: file.path,
        backup: needsBackup && file.exists ? file.backupPath : undefined,
      })
    }

    if (hasChanged(report)) report.steps.push(`Restart ${installation.label} if it is open.`)
    if (!isApproved(program, hooks, mcp)) report.steps.push(program.host.hookApproval!.step)
    if (mcp.isChanged && installation.mcpApproval) report.steps.push(installation.mcpApproval)
  })
}

export function unwire(program: Program, installation: Installation, { dryRun = false } = {}): Report {
  return reporting(program.participant, installation.label, (report) => {
    const hooks = openSettings(installation.hooksFile)
    const movesOthers = precedesOthers(hooks, findHooks(hooks, program))
    const edits = [
      { what: 'hooks', file: hooks, remove: removeHooks } as const,
      ...installation.mcpFiles.map(
        (path) => ({ what: 'MCP server', file: openSettings(path), remove: removeServer }) as const,
      ),
    ].map((edit) => ({ ...edit, backup: originalOf(edit.file, program) }))
    for (const { file, remove, backup } of edits) remove(file, program, backup)
    const changed = edits.filter(({ file }) => file.isChanged)
    for (const { file } of changed) file.assertWritable()

    for (const { what, file, backup } of changed) {
      const change: Change = { what, action: 'removed', path: file.path }
      report.changes.push(dryRun ? change : { ...change, backup: saveUnwired(file, backup) })
    }
    if (hasChanged(report)) report.steps.push(`Restart ${installation.label} if it is open.`)
    if (movesOthers && program.host.hookApproval)
      report.steps.push(`Trust your other hooks again in ${installation.label}: those after ours have moved up.`)
  })
}

/** Whether the program will run our hooks. It may name their file with or without the links in its folder's path. */
export function isApproved(program: Program, hooks: SettingsFile, mcp: SettingsFile): boolean {
  const { hookApproval } = program.host
  if (!hookApproval) return true
  const folder = dirname(hooks.path)
  const spellings = [hooks.path, join(existsSync(folder) ? realpathSync(folder) : folder, basename(hooks.path))]
  const sha256 = (text: string) => createHash('sha256').update(text).digest('hex')
  return findHooks(hooks, program).every((hook) =>
    spellings.some((file) => hookApproval.isGiven({ ...hook, file }, mcp.value, sha256)),
  )
}

/** A backup that holds our entries was made by an update, and is not the file as it was before `connect`. */
function originalOf(file: SettingsFile, program: Program): SettingsFile | undefined {
  const backup = file.readBackup()
  return backup && findHooks(backup, program).length === 0 && !findServer(backup, program) ? backup : undefined
}

/** A file that nobody else has changed becomes what it was, or goes if we made it. Returns the backup, if one stays. */
function saveUnwired(file: SettingsFile, backup: SettingsFile | undefined): string | undefined {
  if (!backup && file.isBlank) {
    for (const path of [file.path, file.backupPath]) removePath(path)
    return undefined
  }
  const isRestored = backup !== undefined && file.restoreFrom(backup)
  if (!isRestored) file.backUp()
  file.save()
  if (!isRestored) return file.backupPath
  removePath(file.backupPath)
  return undefined
}
