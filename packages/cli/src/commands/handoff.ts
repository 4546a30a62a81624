import { existsSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { SyncError } from '@agent-sync/contract'
import { plural } from '@agent-sync/contract/internal'
import { handoff, handoffFile, USER } from '@agent-sync/core'
import { CHOSEN_AS_INTERRUPTED, receiptText, sourceExists } from '@agent-sync/core/internal'
import { renderBrief } from '@agent-sync/handoff'
import type { Command } from '@commander-js/extra-typings'
import { withContext } from '../context.ts'
import { catchUpFor } from '../freshness.ts'
import { jsonOption } from '../options.ts'
import { warn } from '../terminal/output.ts'

interface Options {
  checkDisk?: boolean
  takeOver?: boolean
  json?: boolean
}

export function addHandoff(program: Command): void {
  program
    .command('handoff')
    .description('write a brief from which another agent can carry on')
    .argument('[session-or-file]', "a session, or any session file; by default this project's latest session")
    .option('--check-disk', 'check the changed files against the disk')
    .option('--take-over', 'tell that session, and move its claims to the caller')
    .addOption(jsonOption())
    .action((target, options) =>
      target !== undefined && isFile(target) ? briefFile(resolve(target), options) : briefSession(target, options),
    )
}

function briefSession(session: string | undefined, { json, ...request }: Options): Promise<void> {
  return withContext({ json }, async ({ sync, caller, show }) => {
    await catchUpFor({ sync, caller }, { session })
    const brief = handoff(sync, caller, { ...request, session })
    show(brief, () => renderBrief(brief))
    if (brief.wasInterrupted) warn(CHOSEN_AS_INTERRUPTED)
    if (!brief.takenOver) return
    const { claims, note } = brief.takenOver
    warn(
      `Taken over, with ${plural(claims.length, 'claim')}. The note that tells that session so is ${receiptText(note)}.`,
    )
  })
}

function briefFile(path: string, { json, checkDisk, takeOver }: Options): Promise<void> {
  if (takeOver) throw new SyncError('bad-argument', "--take-over needs a session's id, not its file.")
  return withContext({ json, readOnly: true }, async ({ sync, caller, show }) => {
    const brief = await handoffFile(sync, path, { checkDisk, isForPerson: caller.participant === USER })
    show(brief, () => renderBrief(brief))
    const { damaged = 0, tooLong = 0 } = brief.skipped ?? {}
    if (brief.otherSessions)
      warn(`This is the latest of ${brief.otherSessions + 1} sessions there. For another, give ${join(path, 'ID')}.`)
    if (damaged > 0) warn(`Skipped ${plural(damaged, 'damaged line')}.`)
    if (tooLong > 0) warn(`Skipped ${plural(tooLong, 'line')} over the size limit.`)
  })
}

/** Words of a title may name a folder here by chance. */
function isFile(target: string): boolean {
  if (/\.(?:jsonl|zst|db)$/i.test(target)) return true
  return /[\\/]/.test(target) ? sourceExists(target) : existsSync(target) && !statSync(target).isDirectory()
}
