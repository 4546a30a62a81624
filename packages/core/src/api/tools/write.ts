import { SyncError } from '@agent-sync/contract'
import * as z from 'zod'
import { MAX_CLAIM_MINUTES, release } from '../../coordinate/claims.ts'
import { renderCheck, renderClaim, renderRelease } from '../../text/claims.ts'
import { renderSent } from '../../text/receipts.ts'
import { check, claim } from '../coordinate.ts'
import { note, resolveNote } from '../notes.ts'
import { defineOperation } from './operation.ts'

const MAX_PATHS = 100
const MAX_CONFLICTS = 20

export const agentWrite = defineOperation({
  name: 'agent_write',
  description: `Coordinate with other agents. check: has one changed, claimed or run this? note: tell or ask one, or all ("告诉/问问 Codex…"). resolve: withdraw a note. claim: reserve paths or a command for long work ("别让它们动 src/"). release: end your claims. Edits and commands are checked automatically.`,
  input: z.strictObject({
    action: z.enum(['check', 'note', 'claim', 'release', 'resolve']),
    paths: z.array(z.string().min(1)).max(MAX_PATHS).optional().describe('Files, folders or globs'),
    command: z.string().optional(),
    text: z.string().optional().describe("The note, or the claim's reason"),
    to: z.string().optional().describe('Session id prefix or program name'),
    replyTo: z.string().optional().describe('Id of the note to answer or resolve'),
    pin: z.boolean().optional().describe('Also for later sessions'),
    minutes: z.number().positive().max(MAX_CLAIM_MINUTES).optional().describe('How long a claim lasts. Default 30'),
    force: z.boolean().optional().describe("Take or release a peer's claim. Only if the user says so"),
  }),
  readOnly: false,
  needsNoSettings: ({ action }) => action === 'release',
  run({ sync, caller, freshness }, { action, ...request }) {
    switch (action) {
      case 'check': {
        const result = check(sync, caller, request)
        const data = { ...result, conflicts: result.conflicts.slice(0, MAX_CONFLICTS) }
        return { data, text: renderCheck(result, { isBehind: !freshness.complete || freshness.problems.length > 0 }) }
      }
      case 'note': {
        const data = note(sync, caller, request)
        const asks = data.to && !request.replyTo
        const advice = asks ? ` To wait for a reply: agent_watch {"waitFor":{"reply":"${data.id}"}}` : ''
        return { data, text: renderSent(data) + advice }
      }
      case 'resolve': {
        const id = request.replyTo ?? request.text
        if (!id) throw new SyncError('bad-argument', 'resolve needs the id of the note, as "replyTo".')
        const data = resolveNote(sync, caller, id)
        return { data, text: `Note ${data.resolved} is resolved, and reaches nobody from now on.` }
      }
      case 'claim': {
        const result = claim(sync, caller, request)
        const data = { ...result, conflicts: result.conflicts.slice(0, MAX_CONFLICTS) }
        return { data, text: renderClaim(result, caller.cwd) }
      }
      case 'release': {
        const data = release(sync, caller, request)
        return { data, text: renderRelease(data, caller.cwd) }
      }
    }
  },
})
