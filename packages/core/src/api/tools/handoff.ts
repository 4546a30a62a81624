import { plural } from '@agent-sync/contract/internal'
import { renderBrief } from '@agent-sync/handoff'
import * as z from 'zod'
import type { Handoff } from '../../query/handoff.ts'
import { receiptText } from '../../text/receipts.ts'
import { CHOSEN_AS_INTERRUPTED } from '../../text/sessions.ts'
import { handoff } from '../handoff.ts'
import { defineOperation, RECORD_LABEL } from './operation.ts'

export const agentHandoff = defineOperation({
  name: 'agent_handoff',
  description: `Get a brief of another agent's session to carry on from: goal, changed files, commands, failures, what is unfinished. For "Codex is too slow, finish its work", "它太慢了，你接着干", "接手" set takeOver; for "它做到哪了" do not.`,
  input: z.strictObject({
    fileTarget: z
      .string()
      .optional()
      .describe('Session id prefix, title words or program name. Default: the bound one, else the latest'),
    checkDisk: z.boolean().optional().describe('Check the changed files against the disk'),
    takeOver: z
      .boolean()
      .optional()
      .describe('Tell that session, move its claims here, and stop guarding its past edits'),
  }),
  readOnly: false,
  run({ sync, caller }, { fileTarget: session, ...request }) {
    const brief = handoff(sync, caller, { ...request, session })
    const { participant, sessionId, activity, takenOver } = brief
    const parts = [RECORD_LABEL, renderBrief(brief)]
    if (takenOver) parts.push(renderTakeover(takenOver, activity === 'working'))
    if (brief.wasInterrupted) parts.push(`${CHOSEN_AS_INTERRUPTED} Tell the user which it is.`)
    return { data: { participant, sessionId, activity, ...(takenOver && { takenOver }) }, text: parts.join('\n\n') }
  },
})

function renderTakeover({ claims, note }: NonNullable<Handoff['takenOver']>, isWorking: boolean): string {
  return [
    `You have taken over. The note that tells that session so is ${receiptText(note)}.`,
    claims.length > 0 && `You now hold its ${plural(claims.length, 'claim')}.`,
    isWorking && 'Nothing stops it, and it is still at work: ask the user to stop it.',
    'Read its changed files before you edit them.',
  ]
    .filter(Boolean)
    .join(' ')
}
