import { lastTime } from '@agent-sync/contract'
import { claimConflicts } from './claims.ts'
import { commandConflicts } from './commands.ts'
import { inputConflicts, writeConflicts } from './files.ts'
import { gitConflicts } from './git.ts'
import type { Conflict, Situation } from './situation.ts'

/** Claims first, then git, commands, inputs and writes, each newest first. One for each peer event and subject. */
export function findConflicts(situation: Situation): Conflict[] {
  const { peers, own, others = [], predecessors = [], disk = {}, processes = {} } = situation
  const context = { ...situation, disk, processes, allEvents: [...peers, ...own, ...others, ...predecessors] }
  const onlyClaims = context.intent.kind === 'claim' && !context.thorough
  const rules = onlyClaims
    ? [claimConflicts]
    : [claimConflicts, gitConflicts, commandConflicts, inputConflicts, writeConflicts]
  const found = new Map<string, Conflict>()
  for (const rule of rules) {
    for (const conflict of rule(context).sort((a, b) => lastTime(b.evidence) - lastTime(a.evidence))) {
      const key = `${conflict.evidence.id}\0${conflict.subject}`
      if (!found.has(key)) found.set(key, conflict)
    }
  }
  return [...found.values()]
}
