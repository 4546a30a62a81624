import * as z from 'zod'
import { MAX_CLAIM_MINUTES, release } from '../../coordinate/claims.ts'
import { note } from '../../coordinate/notes.ts'
import { renderCheck, renderClaim, renderRelease } from '../../text/claims.ts'
import { check, claim } from '../coordinate.ts'
import { defineOperation } from './operation.ts'

const MAX_PATHS = 100
const MAX_CONFLICTS = 20
const NOTED = 'Noted. Connected agents in this project get it at their next step; the others find it in their inbox.'

export const agentWrite = defineOperation({
  name: 'agent_write',
  description: `Coordinate with other agents. check: has one changed, claimed or run this? note: leave them a message ("告诉 Codex…"). claim: reserve paths or a command for long work ("别让它们动 src/"). release: end your claims. Edits and commands are checked automatically.`,
  input: z.strictObject({
    action: z.enum(['check', 'note', 'claim', 'release']),
    paths: z.array(z.string().min(1)).max(MAX_PATHS).optional().describe('Files, folders or globs'),
    command: z.string().optional(),
    text: z.string().optional().describe("The note, or the claim's reason"),
    minutes: z.number().positive().max(MAX_CLAIM_MINUTES).optional().describe('How long a claim lasts. Default 30'),
    force: z.boolean().optional().describe("Take or release a peer's claim. Only if the user says so"),
  }),
  readOnly: false,
  run({ sync, caller, freshness }, { action, ...request }) {
    switch (action) {
      case 'check': {
        const result = check(sync, caller, request)
        const data = { ...result, conflicts: result.conflicts.slice(0, MAX_CONFLICTS) }
        return { data, text: renderCheck(result, { isBehind: !freshness.complete || freshness.problems.length > 0 }) }
      }
      case 'note':
        return { data: note(sync, caller, request), text: NOTED }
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
